package build

import (
	"context"
	"errors"

	"changesite/internal/assemble/gather"
	"changesite/internal/changelog"
	"changesite/internal/diag"
	"changesite/internal/infer/history"
	"changesite/internal/source"
	"changesite/internal/source/ancestry"
)

// commitGraphs has the commits of some products.
type commitGraphs = map[*changelog.Product]*ancestry.Graph

// readCommits returns the commits of each product that has a repository and may
// have release branches. If they cannot be read, the changelogs alone are used.
func (b *Build) readCommits(ctx context.Context, products []*changelog.Product, origins gather.Origins) (commitGraphs, error) {
	byProduct, byClone, byFolder := commitGraphs{}, map[*source.Clone]*ancestry.Graph{}, map[string]*ancestry.Graph{}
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
		clone := origins.CloneOf(product)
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
		byProduct[product] = byClone[clone]
	}
	return byProduct, nil
}

func (b *Build) reportUnreadCommits(product *changelog.Product, err error) {
	const loss = "so only the changelogs are used to work out backports and what each release contains"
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
