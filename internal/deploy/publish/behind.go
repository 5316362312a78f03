package publish

import (
	"cmp"
	"context"
	"strings"

	"changesite/internal/diag"
)

// refuseOlder fails if the clone seems to be older than the published site.
// That takes two of three signs, as each one alone is harmless:
//
//   - Releases would be withdrawn. Alone, the author has deleted them.
//   - The clone lacks the commit that the site was built from. Alone, that commit was rebased.
//   - The clone lacks commits of its upstream branch. Alone, those are not published yet.
func refuseOlder(ctx context.Context, r *remote, base *branch, withdrawn []string) error {
	if hasCommits := r.repo.Run(ctx, "rev-parse", "--verify", "HEAD") == nil; r.AllowOlder || !hasCommits {
		return nil
	}
	builtFrom := base.builtFrom
	lacksSource := builtFrom != "" && !r.shallow && !r.contains(ctx, builtFrom) // a shallow clone lacks old commits anyway
	if !lacksSource && len(withdrawn) == 0 {
		return nil
	}
	cause := "lacks the commit " + builtFrom + ", which the site was built from"
	if !lacksSource || len(withdrawn) == 0 {
		upstream, tip, err := r.upstream(ctx)
		if err != nil || tip == "" || tip == base.tip || r.contains(ctx, tip) {
			return err
		}
		cause = "is behind " + upstream
	}
	loss := "put older notes on the site"
	if len(withdrawn) > 0 {
		loss = "take " + List(withdrawn) + " off the site"
	}
	return diag.Errorf(base.at, "this clone %s, and publishing would %s", cause, loss).
		WithHint("Run `git pull`, and publish again. To go back on purpose, add --allow-older.")
}

// List names the first few of some releases or files, and counts the rest.
func List(names []string) string { return diag.Some(names, diag.Printable) }

// contains reports whether the checked-out commit is commit, or descends from it.
func (r *remote) contains(ctx context.Context, commit string) bool {
	repo := r.repo
	repo.Attended, repo.Offline = false, true // a partial clone would try to fetch a commit that it lacks
	return repo.Run(ctx, "merge-base", "--is-ancestor", commit, "HEAD") == nil
}

// upstream asks where the branch stands that the checkout follows. If it follows
// none, that is origin's branch of the same name, or else origin's default branch.
// The tip is "" if there is no such branch.
func (r *remote) upstream(ctx context.Context) (name, tip string, err error) {
	current, followed, ref := r.tracking(ctx)
	from := cmp.Or(followed, "origin")
	if r.repo.Run(ctx, "remote", "get-url", "--", from) != nil {
		return "", "", nil //nolint:nilerr // without that remote there is nothing to be behind
	}
	for _, ref := range []string{cmp.Or(ref, "refs/heads/"+current), "HEAD"} {
		if tip, err = r.tipAt(ctx, from, ref); err != nil {
			return "", "", r.failure("tell whether this clone is up to date", err, "Check that `git fetch` works, or add --allow-older.")
		} else if tip != "" {
			return from + "/" + strings.TrimPrefix(ref, "refs/heads/"), tip, nil
		}
	}
	return "", "", nil
}
