package publish

import (
	"cmp"
	"context"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"changesite/internal/deploy/output"
	"changesite/internal/deploy/previous"
	"changesite/internal/diag"
	"changesite/internal/links/manifest"
)

// branch is what the branch holds at one commit.
type branch struct {
	Last
	at      diag.Position
	tip     string            // "" if there is no such branch yet
	objects map[string]string // the id of each file, link and submodule, by path
	built   map[string]bool   // those of them that a build wrote
	// foreign maps each other file to itself, and each folder above one to such a file.
	foreign   map[string]string
	record    output.Record
	builtFrom string // the commit of the sources that the site was built from, or ""
}

// fetchBranch reads the remote's branch at tip. It fails if the site must not go there.
func fetchBranch(ctx context.Context, r *remote, tip string) (*branch, error) {
	if tip != "" {
		if err := r.fetch(ctx); err != nil {
			return nil, err
		}
		if r.holdsSources(ctx, tip) {
			return nil, diag.Errorf(r.position(), "this branch holds the project's sources").WithHint(ownBranchHint)
		}
	}
	b, err := readBranch(ctx, r, tip)
	if err != nil {
		return nil, err
	}
	if b.objects[manifest.FileName] != "" && b.objects[output.RecordName] == "" {
		return nil, diag.Errorf(b.at, "the site lacks %s, which lists the files that builds wrote", output.RecordName).
			WithHint("Restore it from the branch's history, or from the folder that the site was built in. "+
				"Keep %s, which holds the link history.", manifest.FileName)
	}
	if others := b.otherContent(); len(others) > 0 && !r.ShareBranch {
		return nil, diag.Errorf(b.at, "changesite has never published to this branch, and it holds %s", List(others)).
			WithHint("Choose a new branch with --branch. To add the site to these files, add --share-branch; " +
				"GitHub Pages then no longer runs Jekyll on them.")
	}
	return b, nil
}

// readBranch reads a commit that the clone has.
func readBranch(ctx context.Context, r *remote, tip string) (*branch, error) {
	b := &branch{at: r.position(), tip: tip, objects: map[string]string{}, built: map[string]bool{}, foreign: map[string]string{}}
	files, err := b.read(ctx, r)
	if err != nil {
		return nil, r.failure("read the branch", err, reachHint)
	}
	if err := b.sortByOwner(files[output.RecordName]); err != nil {
		return nil, err
	}
	if b.History, err = previous.Parse(b.at.File, files[manifest.FileName], files[output.RecordName]); err != nil {
		return nil, err
	}
	b.Address = cmp.Or(customAddress(string(files[domainFile])), pagesAddress(r.urls), b.History.BaseURL)
	maps.DeleteFunc(files, func(name string, _ []byte) bool { return !b.built[name] })
	b.Releases = releasesIn(files)
	return b, nil
}

// read lists the commit, and returns the few files whose contents matter.
func (b *branch) read(ctx context.Context, r *remote) (map[string][]byte, error) {
	files := map[string][]byte{}
	if b.tip == "" {
		return files, nil
	}
	listing, err := r.repo.Output(ctx, "", "ls-tree", "-r", "-z", "--full-tree", b.tip)
	if err != nil {
		return nil, err
	}
	var wanted []string
	for entry := range strings.SplitSeq(listing, "\x00") { // "mode type id\tpath"
		if description, name, ok := strings.Cut(entry, "\t"); ok {
			b.objects[name] = description[strings.LastIndexByte(description, ' ')+1:]
			if name == output.RecordName || name == manifest.FileName || name == domainFile || listsReleases(name) {
				wanted = append(wanted, name)
			}
		}
	}
	if b.builtFrom, err = lastBuiltFrom(ctx, r.repo, b.tip); err != nil {
		return nil, err
	}
	return files, b.eachFile(ctx, r, wanted, func(name string, data []byte) { files[name] = data })
}

func (b *branch) eachFile(ctx context.Context, r *remote, names []string, visit func(name string, data []byte)) error {
	var ids []string
	for _, name := range names {
		ids = append(ids, b.objects[name])
	}
	r.prefetch(ctx, ids)
	return r.repo.EachBlob(ctx, ids, func(i int, data []byte) { visit(names[i], data) })
}

// starterFile matches the files that people put on a branch to set it up for a site.
var starterFile = regexp.MustCompile(`(?i)^(?:CNAME|\.nojekyll|\.git(?:ignore|attributes|keep)|robots\.txt|` +
	`(?:README|LICEN[CS]E)(?:\.md|\.txt)?)$`)

// otherContent returns what a branch that was never published to has at its top,
// apart from starter files. That may be sources, or someone's site.
func (b *branch) otherContent() []string {
	if b.objects[output.RecordName] != "" {
		return nil
	}
	found := map[string]bool{}
	for name := range b.objects {
		if !starterFile.MatchString(name) {
			found[strings.SplitAfter(name, "/")[0]] = true
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// sortByOwner sorts the files into built and foreign, by the last build's record.
func (b *branch) sortByOwner(record []byte) (err error) {
	if record != nil {
		if b.record, err = output.ParseRecord(b.at.File+"/"+output.RecordName, record); err != nil {
			return err
		}
		for _, name := range append(b.record.Paths(), output.RecordName) {
			if b.objects[name] != "" {
				b.built[name] = true
			}
		}
	}
	for name := range b.objects {
		for place := name; !b.built[name] && place != "."; place = path.Dir(place) {
			b.foreign[place] = min(cmp.Or(b.foreign[place], name), name)
		}
	}
	return nil
}

// requireFree fails if a file at name would displace one that no build wrote.
func (b *branch) requireFree(name string) error {
	obstacle := b.foreign[name]
	for folder := path.Dir(name); obstacle == "" && folder != "."; folder = path.Dir(folder) {
		if b.foreign[folder] == folder {
			obstacle = folder
		}
	}
	if obstacle == "" {
		return nil
	}
	return diag.Errorf(b.at, "the site would replace %s, which changesite did not write", obstacle).
		WithHint("Remove that file from the branch, or publish to another with --branch.")
}

// refuseEdits fails if one of the files, which are about to be replaced or removed, was edited by hand.
func (b *branch) refuseEdits(ctx context.Context, r *remote, names []string) error {
	if r.DiscardEdits {
		return nil
	}
	var edited []string
	err := b.eachFile(ctx, r, names, func(name string, data []byte) {
		if b.record.IsEdited(name, data) {
			edited = append(edited, name)
		}
	})
	if err != nil {
		return r.failure("read the branch", err, reachHint)
	}
	return output.RefuseEdits(b.at.File, edited)
}
