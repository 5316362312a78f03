package source

import (
	"cmp"
	"context"
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"changesite/internal/diag"
	"changesite/internal/format/fragments"
	"changesite/internal/format/tag"
	"changesite/internal/source/git"
)

// FragmentsPrefix goes before a project's folder or git URL to ask for the notes in its fragments.
const FragmentsPrefix = "fragments:"

// Fragments is the notes that a project keeps in a file each.
type Fragments struct {
	Set
	// Folders are where they lie, as messages name them. They are empty if the project uses no such tool.
	Folders []string
}

// Holds reports whether a file, as messages name it, is one of the tools' own.
func (f Fragments) Holds(name string) bool {
	return slices.ContainsFunc(f.Folders, func(folder string) bool {
		return strings.HasPrefix(filepath.ToSlash(filepath.Clean(name))+"/", filepath.ToSlash(filepath.Clean(folder))+"/")
	})
}

// loadFragments reads spec, whose location is without its prefix.
func loadFragments(ctx context.Context, spec Spec, options Options) (Set, diag.List) {
	at := diag.Position{File: FragmentsPrefix + git.WithoutCredentials(spec.Location)}
	if len(spec.Paths) > 0 {
		return Set{}, diag.List{diag.Errorf(at, "paths does not apply to fragments").
			WithHint("Remove it. The tool's own config says where they are.")}
	}
	var project Set
	if spec.Location = cmp.Or(spec.Location, "."); isReadThroughGit(spec) {
		var problems diag.List
		if project, problems = loadRemote(ctx, spec, options); project.Tree == nil {
			return Set{}, problems
		}
	}
	found, problems := FindFragments(ctx, spec.Location, project)
	if len(found.Folders) == 0 {
		problems = append(problems, diag.Errorf(at, "found no fragments of towncrier, Changesets, reno or changie").
			WithHint("Name the folder that holds the tool's config, as in fragments:., and not that of the fragments."))
	}
	return found.Set, problems
}

// FindFragments reads the fragments of the project in a folder, or of the one that loaded was fetched from.
func FindFragments(ctx context.Context, location string, loaded Set) (Fragments, diag.List) {
	f := Fragments{Set: loaded}
	project := fragments.Project{Dir: ".", Fetched: loaded.Fetched}
	if f.Files = nil; loaded.Fetched {
		project.Name = func(file string) string { return path.Join(git.RepositoryName(location), file) }
	} else {
		dir := realPath(location)
		if dir == "" {
			return Fragments{}, nil
		}
		f.Set = Set{Tree: newFolderFS(ctx, dir)}
		if top, prefix, ok := findCheckout(dir); ok && (prefix == "." || isTracked(ctx, top, prefix)) {
			f.Clone, f.Tree, project.Dir = &Clone{checkout: top}, newFolderFS(ctx, top), prefix
		}
		project.Name = func(file string) string {
			way, _ := filepath.Rel(filepath.FromSlash(project.Dir), filepath.FromSlash(file)) // both are relative
			return filepath.Join(location, way)
		}
	}
	project.Tree = f.Tree
	project.Tagged = func(folder string) ([]fragments.Snapshot, error) { return f.Clone.snapshots(ctx, folder) }

	found := fragments.Find(project).WithLoose(project)
	f.Documents = found.Documents
	for _, folder := range found.Folders {
		f.Folders = append(f.Folders, project.Name(folder))
	}
	if len(f.Folders) > 0 && !f.Fetched {
		f.Local, _ = filepath.Abs(f.Folders[0])
	}
	if len(f.Documents) > 0 && !f.Fetched && f.Clone != nil {
		found.Problems = append(found.Problems, f.readCheckout(ctx)...)
	}
	return f, found.Problems
}

func isTracked(ctx context.Context, top, folder string) bool {
	return git.Repository{Dir: top, Offline: true}.Run(ctx, "cat-file", "-e", "HEAD:"+folder) == nil
}

// snapshots returns what a folder held at each of the project's version tags that lead to the commit at hand.
func (c *Clone) snapshots(ctx context.Context, folder string) (snapshots []fragments.Snapshot, err error) {
	if c == nil {
		return nil, errNoRepository
	}
	repo, head := git.Repository{Dir: c.checkout, Offline: true}, "HEAD"
	if c.checkout == "" {
		if repo, err = c.history(ctx, treesRepo, noBlobs); err != nil {
			return nil, err
		}
		head = cachedRef(c.ref)
	}
	if shallow, err := repo.IsShallow(ctx); err != nil || shallow {
		return nil, cmp.Or(err, errors.New("the clone is shallow"))
	}
	names, err := repo.Output(ctx, "", "tag", "--merged", head)
	families, _ := tag.Group(strings.Fields(names), func(name string) string { return name }, "")
	if err != nil || len(families) == 0 {
		return nil, err
	}
	for _, member := range families[0].Members {
		ref := "refs/tags/" + member.Item
		listing, err := repo.Output(ctx, "", "--literal-pathspecs", "ls-tree", "-z", "--name-only", ref, "--", folder+"/")
		if err != nil {
			return nil, err
		}
		files := strings.FieldsFunc(listing, func(r rune) bool { return r == 0 })
		snapshots = append(snapshots, fragments.Snapshot{Tag: member.Item, Version: member.Version, Files: files})
	}
	return snapshots, nil
}
