package gather

import (
	"context"
	"path/filepath"
	"slices"

	"changesite/internal/assemble"
	"changesite/internal/assemble/evidence"
	"changesite/internal/diag"
	"changesite/internal/format/post"
	"changesite/internal/source"
)

// findPosts returns a source with the posts of a project, if it has any.
// It keeps them, and all drafts, from being taken for changelogs.
func (g *gatherer) findPosts(ctx context.Context, p *project) []assemble.Source {
	p.files.Files = slices.DeleteFunc(p.files.Files, func(file source.File) bool { return post.IsDraft(file.Text) })
	set, posts, problems := source.FindPosts(ctx, p.spec.Location, p.files.Set, g.options)
	if len(posts) == 0 {
		return nil
	}
	g.watchPosts(set, posts)
	for _, found := range posts {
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

// addPostsOfListed adds the posts of the projects whose changelogs the config lists.
func (g *gatherer) addPostsOfListed(ctx context.Context) (problems diag.List) {
	searched := map[string]bool{}
	for _, p := range g.listed {
		location, file := p.spec.Location, p.files.Files[0]
		if !p.files.Fetched {
			location = p.files.ProjectOf(file, evidence.Home(file.Dir), filepath.Dir(g.Config.File))
		}
		if searched[location] {
			continue
		}
		searched[location] = true
		set, posts, found := source.FindPosts(ctx, location, p.files.Set, g.options)
		if posts = slices.DeleteFunc(posts, g.hasPost); len(posts) > 0 {
			g.watchPosts(set, posts)
			set.Finding = source.Named
			g.Sources, problems = append(g.Sources, assemble.Source{Set: set, Posts: posts}), append(problems, found...)
		}
	}
	return problems
}

func (g *gatherer) hasPost(p post.Post) bool {
	return slices.ContainsFunc(g.Sources, func(s assemble.Source) bool {
		return slices.ContainsFunc(s.Posts, func(known post.Post) bool { return known.File.Name == p.File.Name })
	})
}

func (g *gatherer) watchPosts(set source.Set, posts []post.Post) {
	for _, found := range posts {
		if !set.Fetched {
			g.addLocal(found.File.Name)
		}
	}
}
