package build

import (
	"context"
	"errors"

	"changesite/internal/assemble"
	"changesite/internal/changelog"
	"changesite/internal/diag"
	"changesite/internal/infer/history"
	"changesite/internal/source"
	"changesite/internal/source/ancestry"
)

// readCommits returns the commits of each product that has a repository at hand
// and a question for it. Without them a build goes on, by the changelogs alone.
func (b *Build) readCommits(ctx context.Context, products []*changelog.Product, sources []origin) (map[*changelog.Product]*ancestry.Graph, error) {
	graphs, byClone, byFolder := map[*changelog.Product]*ancestry.Graph{}, map[*source.Clone]*ancestry.Graph{}, map[string]*ancestry.Graph{}
	read := func(clone *source.Clone) (graph *ancestry.Graph, err error) {
		repo, _, err := clone.Commits(ctx)
		graph, known := byFolder[repo.Dir] // several sources may share a checkout
		if err == nil && !known {
			graph, err = ancestry.Read(ctx, repo)
			byFolder[repo.Dir] = graph
		}
		return graph, err
	}
	for _, product := range products {
		clone := cloneOf(product, sources)
		if clone == nil || !history.MayHaveBranches(product) {
			continue
		}
		if _, tried := byClone[clone]; !tried {
			var err error
			if byClone[clone], err = read(clone); ctx.Err() != nil {
				return nil, ctx.Err()
			}
			b.reportUnreadCommits(product, err)
		}
		graphs[product] = byClone[clone]
	}
	return graphs, nil
}

func (b *Build) reportUnreadCommits(product *changelog.Product, err error) {
	const loss = "so the changelogs alone tell what a release contains and what is a backport"
	at := diag.Position{File: product.Releases[0].File.Name}
	if problem, ok := errors.AsType[diag.Problem](err); ok {
		b.Problems = append(b.Problems, diag.Noticef(problem.Position, "%s, %s", problem.Message, loss).WithHint("%s", problem.Hint))
	} else if errors.Is(err, ancestry.ErrShallow) {
		b.Doubts = append(b.Doubts, diag.Noticef(at, "%v, %s", err, loss).
			WithHint("Run `git fetch --unshallow --tags`, or check out with `fetch-depth: 0`."))
	} else if err != nil {
		b.Problems = append(b.Problems, diag.Noticef(at, "cannot read its repository's commits (%v), %s", err, loss).
			WithHint("Make sure that `git log --all` works there."))
	}
}

// origin is a source that has a repository, without the texts.
type origin struct {
	source.Set
	documents map[string]bool // by name
}

func originsOf(sources []assemble.Source) []origin {
	var origins []origin
	for _, s := range sources {
		if s.Clone == nil {
			continue
		}
		o := origin{source.Set{Clone: s.Clone, Repository: s.Repository, TagDates: s.TagDates}, map[string]bool{}}
		for _, name := range s.Names() {
			o.documents[name] = true
		}
		origins = append(origins, o)
	}
	return origins
}

// cloneOf returns the product's own repository, or nil: of those that hold its
// changelogs, the one with most of its tags. The PR numbers of another mean nothing.
func cloneOf(product *changelog.Product, sources []origin) *source.Clone {
	var best *source.Clone
	most := -1
	for _, s := range sources {
		holds, tags := false, 0
		for _, release := range product.Releases {
			holds = holds || s.documents[release.File.Name]
			if _, ok := s.TagDates[release.Tag]; ok {
				tags++
			}
		}
		if holds && tags > most && (tags > 0 || s.Repository == "" || product.Repository.Owns(s.Repository)) {
			best, most = s.Clone, tags
		}
	}
	return best
}
