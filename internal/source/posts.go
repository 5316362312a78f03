package source

import (
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"changesite/internal/diag"
	"changesite/internal/format"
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
	set, folder := Set{Tree: newFolderFS(ctx, dir), Finding: Found}, "."
	if top, prefix, ok := findCheckout(dir); ok && (prefix == "." || isTracked(ctx, top, prefix)) {
		set.Clone, set.Tree, folder = &Clone{checkout: top}, newFolderFS(ctx, top), prefix
	}
	return set, post.Project{Tree: set.Tree, Dir: folder, Name: func(file string) string {
		way, _ := filepath.Rel(filepath.FromSlash(folder), filepath.FromSlash(file)) // both are relative
		return filepath.Join(location, way)
	}}
}

// OpenFolder returns a local folder, for the files that its documents pull in.
func OpenFolder(ctx context.Context, dir string) format.Tree { return newFolderFS(ctx, dir) }
