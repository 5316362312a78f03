package gather

import (
	"context"
	"slices"

	"changesite/internal/assemble"
	"changesite/internal/changelog"
	"changesite/internal/config"
	"changesite/internal/diag"
	"changesite/internal/format"
	"changesite/internal/format/post"
	"changesite/internal/source"
)

// addAnnouncements adds the owner's pages that name a release, and leaves out those that are drafts.
func (g *gatherer) addAnnouncements(ctx context.Context) (problems diag.List) {
	g.Extras.Pages = slices.DeleteFunc(g.Extras.Pages, func(page config.File) bool { return post.IsDraft(string(page.Data)) })
	if len(g.Extras.Pages) == 0 || len(g.Sources) == 0 {
		return nil
	}
	folder := source.OpenFolder(ctx, g.Config.Resolve(g.Config.Pages))
	for _, page := range g.Extras.Pages {
		file := &changelog.File{Name: page.Name, Path: page.Path}
		announcement, found := post.OfPage(format.Document{File: file, Text: string(page.Data), Tree: folder, TreePath: page.Path})
		if problems = append(problems, found...); announcement != nil {
			g.Sources[0].Posts = append(g.Sources[0].Posts, *announcement)
		}
	}
	return problems
}

// findPosts returns a source with the posts of a project, if it has any.
// It keeps them, and all drafts, from being taken for changelogs.
func (g *gatherer) findPosts(ctx context.Context, p *project) []assemble.Source {
	p.files.Files = slices.DeleteFunc(p.files.Files, func(file source.File) bool { return post.IsDraft(file.Text) })
	set, posts, problems := source.FindPosts(ctx, p.spec.Location, p.files.Set, g.options)
	if len(posts) == 0 {
		return nil
	}
	for _, found := range posts {
		if !set.Fetched {
			g.addLocal(found.File.Name)
		}
		p.files.Files = slices.DeleteFunc(p.files.Files, func(file source.File) bool {
			return found.InBlog && file.TreePath == found.TreePath
		})
	}
	if p.files.Finding == source.Guessed && !p.files.HasChangelog() {
		p.files.Files = nil
	}
	lacksNotes := func(problem diag.Problem) bool { return problem.Severity == diag.Error && !source.IsFailure(problem) }
	p.problems = append(slices.DeleteFunc(p.problems, lacksNotes), problems...)
	return []assemble.Source{{Set: set, Posts: posts, Product: p.files.Product}}
}
