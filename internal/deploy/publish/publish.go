// Package publish commits a site to a branch of a remote, with the user's git.
//
// Nothing is checked out. Files go from memory into the object store, so the
// work tree, the index and the local branches stay as they are, and no ignore
// rule, attribute or line-end setting touches a byte of the site.
package publish

import (
	"context"

	"changesite/internal/deploy/output"
	"changesite/internal/deploy/previous"
	"changesite/internal/diag"
	"changesite/internal/source/git"
)

// Options says where a site goes.
type Options struct {
	Dir    string // a folder of the user's repository
	Remote string // a remote's name, or a URL
	Branch string
	DryRun bool

	ShareBranch  bool // a first site may join the other files on the branch
	AllowOlder   bool // the clone may be older than the site
	DiscardEdits bool // files that were edited by hand may be replaced or removed
}

// String returns the remote and the branch, as in "origin/gh-pages".
func (o Options) String() string { return git.WithoutCredentials(o.Remote) + "/" + o.Branch }

// Last is what a build must know of the branch.
type Last struct {
	History  previous.History
	Releases Releases
	Address  string // where the branch is served, or "" if nothing tells
}

// BuildFunc builds a site that follows the last one. It may call write from
// several goroutines.
type BuildFunc func(ctx context.Context, last Last, write func(path string, data []byte) error) error

// Result is what was published.
type Result struct {
	output.Stats
	Commit           string   // "" in a dry run, or if nothing changed
	Added, Withdrawn []string // releases
	Created          bool     // the remote had no such branch
}

// Changed reports whether the site differs from the one on the branch.
func (r Result) Changed() bool { return r.Written+r.Removed > 0 }

// attempts is how often a site is built while others keep moving the branch.
const attempts = 5

// Publish builds a site and pushes it on top of the branch. If someone else
// pushes first, it builds again on what they pushed.
func Publish(ctx context.Context, options Options, build BuildFunc) (Result, error) {
	remote, err := openRemote(ctx, options)
	if err != nil {
		return Result{}, err
	}
	tip, err := remote.tip(ctx)
	if err != nil {
		return Result{}, err
	}
	for range attempts {
		result, err := commitOn(ctx, remote, tip, build)
		if err != nil || options.DryRun {
			return result, err
		}
		if result.Commit == "" {
			remote.track(ctx, tip)
			return result, nil
		}
		refusal := remote.push(ctx, result.Commit)
		now := result.Commit
		if refusal != nil {
			if now, err = remote.tip(ctx); err != nil || now == tip {
				return Result{}, refusal
			}
		}
		if now == result.Commit { // a push can succeed and still lose its answer
			remote.track(ctx, now)
			return result, nil
		}
		tip = now
	}
	return Result{}, diag.Errorf(remote.position(), "someone else pushed to the branch during each of %d attempts", attempts).
		WithHint("Publish again when the others have finished.")
}

// commitOn builds the site, and commits it on tip unless there is no need.
func commitOn(ctx context.Context, remote *remote, tip string, build BuildFunc) (Result, error) {
	base, err := fetchBranch(ctx, remote, tip)
	if err != nil {
		return Result{}, err
	}
	next := newSite(base)
	if !remote.DryRun {
		if next.store, err = startImport(ctx, remote.repo); err != nil {
			return Result{}, err
		}
		defer next.store.close()
	}
	if err := build(ctx, base.Last, next.write); err != nil {
		return Result{}, err
	}
	stale, err := next.finish()
	result := Result{Stats: next.stats, Created: tip == ""}
	if err != nil || !result.Changed() {
		return result, err
	}
	result.Added, result.Withdrawn = base.Releases.compare(releasesIn(next.lists))
	if err := refuseOlder(ctx, remote, base, result.Withdrawn); err != nil {
		return result, err
	}
	if err := base.refuseEdits(ctx, remote, append(next.replaced, stale...)); err != nil || remote.DryRun {
		return result, err
	}
	tree, err := next.store.tree(tip, stale)
	if err == nil {
		result.Commit, err = commit(ctx, remote.repo, tree, tip, result.Stats)
	}
	return result, err
}
