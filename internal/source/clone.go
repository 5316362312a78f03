package source

import (
	"context"

	"changesite/internal/source/git"
)

// Clone is the local git repository of a source: the checkout that
// tracks its files, or the cache of a remote.
type Clone struct {
	checkout      string // the top folder, or "" for a remote
	location, ref string
	options       Options
}

// Commits returns a repository with the tags and branches, the commits that they lead to,
// and the name there of the commit that the source was read from. It may lack
// all trees and blobs, and never fetches any. A checkout may be shallow.
//
// The history of a remote is fetched on this call, as most builds do without.
func (c *Clone) Commits(ctx context.Context) (repo git.Repository, head string, err error) {
	if c.checkout != "" {
		return git.Repository{Dir: c.checkout, Offline: true}, "HEAD", nil
	}
	repo, err = c.history(ctx, commitsRepo, noTrees)
	return repo, cachedRef(c.ref), err
}

// history fetches all commits into one of the cache's repositories, without what filter leaves out.
func (c *Clone) history(ctx context.Context, name, filter string) (git.Repository, error) {
	cache, err := openCache(ctx, c.location, c.options)
	if err != nil {
		return git.Repository{}, err
	}
	defer cache.close()
	err = cache.use(ctx, name, func(repo git.Repository) error {
		if err := fetchTags(ctx, repo, wholeHistory, filter); err != nil {
			return err
		}
		if !repo.Offline { // a backport may be on a branch that has no tag yet
			if err := fetchRefspec(ctx, repo, "+refs/heads/*:refs/heads/*", wholeHistory, filter); err != nil {
				return err
			}
		}
		// This comes last, so that an offline build can tell by it that all is there.
		return fetchRef(ctx, repo, c.ref, wholeHistory, filter)
	})
	if err != nil {
		return git.Repository{}, fetchProblem(c.location, err)
	}
	repo := cache.repository(name)
	repo.Offline = true
	return repo, nil
}
