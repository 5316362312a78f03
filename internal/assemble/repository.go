package assemble

import (
	"cmp"
	"io/fs"
	"path"
	"sync"

	"changesite/internal/changelog"
	"changesite/internal/config"
	"changesite/internal/diag"
	"changesite/internal/format"
)

// findRepository prefers the config's address, then a fetched source's, then
// the links in the notes, and last the origin of a local checkout, which may be a fork.
func (b *bundle) findRepository(cfg *config.Config) {
	from := b.inputs[0].from
	known := changelog.NewRepository(from.Repository, "")
	configured := cfg.Repository != "" && (!from.Fetched || from.Product == "")
	switch {
	case configured:
		b.repository = changelog.NewRepository(cfg.Repository, "")
	case from.Fetched && known.URL != "":
		b.repository = known
	default:
		b.repository = inferRepository(b.texts(), b.name, known)
	}
	b.findForge(cfg.Forge, configured)
	// With no address, git's repository is the project's only if something says so.
	b.placeFiles(b.repository.IsNamesake(known.URL) || known.URL == "" && (configured || b.hasTaggedRelease(from)))
}

// findForge settles which kind of forge has the repository. configured says whether the config gave its address.
func (b *bundle) findForge(named string, configured bool) {
	for _, in := range b.inputs { // a forge that lists the releases knows best
		if in.Authority == format.ReleasePage && in.from.Fetched && (!configured || b.repository.URL == in.from.Repository) {
			b.repository = changelog.NewRepository(in.from.Repository, "")
			b.repository.Forge = cmp.Or(in.from.Forge, b.repository.Forge)
			break
		}
	}
	if named != "" && (configured || b.repository.Forge == "") {
		b.repository.Forge = changelog.ForgeNamed(named)
	}
	if b.repository.Forge == "" {
		b.repository.Forge = inferForge(b.texts(), b.repository)
	}
}

// placeFiles finds each file's path in the repository. inPlace means that the files
// are in a checkout of it or of a fork. Otherwise only their own links can tell.
func (b *bundle) placeFiles(inPlace bool) {
	// A fork's branch need not exist in the repository.
	if from := b.inputs[0].from; inPlace && (from.Repository == "" || b.repository.Owns(from.Repository)) {
		b.repository.Ref = from.Ref
		_, b.repository.RefIsTag = from.TagDates[from.Ref]
	}
	inferredFolder := sync.OnceValues(func() (string, bool) { return inferFolder(b.repository, b.inputs) })
	for _, in := range b.inputs {
		switch {
		case inPlace && in.onDisk.RepoPath != "":
			in.File.RepoPath, in.File.Beside = in.onDisk.RepoPath, namesBeside(in.from.Tree, in.onDisk.TreePath)
		case inPlace && !in.isFile() && in.from.Clone != nil:
			in.File.RepoPath = in.TreePath // that of a folder of fragments, or none
		case in.isFile() && in.isChangelog():
			if folder, ok := inferredFolder(); ok {
				in.File.RepoPath = path.Join(folder, in.baseName())
			}
		}
	}
}

func namesBeside(tree fs.FS, file string) (names []string) {
	if folder := path.Dir(file); folder != "." && tree != nil {
		entries, _ := fs.ReadDir(tree, folder) // without them, links are taken from the top
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
	}
	return names
}

// checkForge returns a notice if the kind of forge is unknown, since links may then be wrong.
func (b *bundle) checkForge() diag.List {
	if b.repository.URL == "" || b.repository.Forge != "" {
		return nil
	}
	notice := diag.Noticef(diag.Position{}, "cannot tell which forge hosts %s, so its links are made as on GitHub", b.repository.URL)
	return diag.List{notice.WithHint("Set `forge` in the config to github, gitlab, gitea or bitbucket.")}
}

func (b *bundle) texts() []string {
	texts := make([]string, len(b.inputs))
	for i, in := range b.inputs {
		texts[i] = in.Text
	}
	return texts
}
