package source

import (
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"changesite/internal/diag"
	"changesite/internal/format/post"
	"changesite/internal/source/git"
)

// FindPosts returns the posts about releases of the project in a folder, or of the one that
// loaded was fetched from. The set describes that project, and has no notes of its own.
func FindPosts(ctx context.Context, location string, loaded Set, options Options) (Set, []post.Post, diag.List) {
	set, project := openProject(ctx, location, loaded)
	if set.Tree == nil {
		return set, nil, nil
	}
	posts := slices.DeleteFunc(post.Find(project), func(p post.Post) bool {
		return !set.Fetched && slices.ContainsFunc(options.Skip, func(folder string) bool {
			folder = realPath(folder)
			return folder != "" && strings.HasPrefix(realPath(p.File.Name), folder+string(filepath.Separator))
		})
	})
	var problems diag.List
	if len(posts) > 0 && !set.Fetched && set.Clone != nil {
		problems = set.readCheckout(ctx)
	}
	return set, posts, problems
}

// openProject returns the files around a project, and where it is among them.
func openProject(ctx context.Context, location string, loaded Set) (Set, post.Project) {
	if loaded.Fetched {
		loaded.Files, loaded.Documents = nil, nil
		return loaded, post.Project{Tree: loaded.Tree, Dir: ".", Name: func(file string) string {
			return path.Join(git.RepositoryName(location), file)
		}}
	}
	dir := realPath(location)
	if dir == "" {
		return Set{}, post.Project{}
	}
	set, folder := Set{Tree: newFolderFS(ctx, dir), Finding: Found, Local: dir}, "."
	if top, prefix, ok := findCheckout(dir); ok && (prefix == "." || isTracked(ctx, top, prefix)) {
		set.Clone, set.Tree, folder = &Clone{checkout: top}, newFolderFS(ctx, top), prefix
	}
	return set, post.Project{Tree: set.Tree, Dir: folder, Name: func(file string) string {
		way, _ := filepath.Rel(filepath.FromSlash(folder), filepath.FromSlash(file)) // both are relative
		return filepath.Join(location, way)
	}}
}

// OpenAround returns the files around a local folder of a project, and the folder's path among them.
// A folder that is hidden, ignored or elsewhere stands alone, as none of its files could be read from there.
func OpenAround(ctx context.Context, dir, project string) (Set, string) {
	set, _ := openProject(ctx, project, Set{})
	if tree, ok := set.Tree.(*folderFS); ok {
		way, err := filepath.Rel(tree.dir, realPath(dir))
		if way = filepath.ToSlash(way); err == nil && checkName(way) == nil && !tree.rules.ignores(way) {
			if set.Clone != nil {
				set.Repository, set.Ref = originOf(ctx, git.Repository{Dir: set.Clone.checkout, Offline: true})
			}
			return set, way
		}
	}
	return Set{Tree: newFolderFS(ctx, dir)}, "."
}

// IsBelow reports whether a local file lies in a folder, at any depth.
func (f File) IsBelow(dir string) bool {
	way, err := filepath.Rel(realPath(dir), filepath.FromSlash(f.Dir))
	return err == nil && filepath.IsLocal(way)
}

// ProjectOf returns the folder of the project that a named local file belongs to, spelled as the
// user would. That is the config's folder or else the top of the checkout; without git, it is home.
func (s Set) ProjectOf(file File, home, ofConfig string) string {
	dir := filepath.FromSlash(home)
	if s.Clone != nil {
		dir = s.Clone.checkout
		if top, _, _ := findCheckout(realPath(ofConfig)); top == dir && file.IsBelow(ofConfig) {
			return ofConfig
		}
	}
	if way, err := filepath.Rel(realPath("."), dir); err == nil && !filepath.IsAbs(file.Name) {
		return way
	}
	return dir
}
