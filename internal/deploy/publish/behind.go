package publish

import (
	"cmp"
	"context"
	"strings"

	"changesite/internal/diag"
)

// refuseOlder fails if publishing would set the site back. An author may delete a
// release, so that alone is no reason to stop. Nor is a rebase, or a colleague's push.
func refuseOlder(ctx context.Context, r *remote, base *branch, withdrawn []string) error {
	if r.AllowOlder {
		return nil
	}
	cause, err := r.whyOlder(ctx, base, len(withdrawn) > 0)
	if err != nil {
		return err
	}
	loss := "put older notes on the site"
	if len(withdrawn) > 0 {
		loss = "take " + List(withdrawn) + " off the site"
	}
	switch {
	case cause != "":
		return diag.Errorf(base.at, "%s, and publishing would %s", cause, loss).
			WithHint("Check out the branch that the site is published from, and run `git pull`. If you mean to do this, add --allow-older.")
	case 2*len(withdrawn) > len(base.Releases):
		return diag.Errorf(base.at, "the sources lack most of the published releases, and publishing would %s", loss).
			WithHint("Check the sources, or publish another site with --branch. If you mean to do this, add --allow-older.")
	}
	return nil
}

// whyOlder returns what shows the checkout to be older than the site, or "".
func (r *remote) whyOlder(ctx context.Context, base *branch, withdraws bool) (string, error) {
	if hasCommits := r.repo.Run(ctx, "rev-parse", "--verify", "HEAD") == nil; !hasCommits {
		return "", nil
	}
	hasSource := base.builtFrom != "" && r.contains(ctx, base.builtFrom)
	lacksSource := !hasSource && base.builtFrom != "" && !r.shallow // a shallow clone lacks old commits anyway
	switch {
	case lacksSource && withdraws:
		return "the site was built from the commit " + base.builtFrom + ", which is not in this checkout's history", nil
	case !lacksSource && !withdraws:
		return "", nil
	}
	current, followed, ref := r.tracking(ctx)
	from, refs := cmp.Or(followed, "origin"), []string{cmp.Or(ref, "refs/heads/"+current), "HEAD"}
	if !hasSource && !lacksSource {
		refs = []string{"HEAD"} // it may be a maintenance branch, which lacks the newer series
	}
	name, tip, err := r.firstTip(ctx, from, refs)
	if err != nil || tip == "" || tip == base.tip || r.contains(ctx, tip) {
		return "", err
	}
	return "this clone is behind " + name, nil
}

// List names the first few of some releases or files, and counts the rest.
func List(names []string) string { return diag.Some(names, diag.Printable) }

// contains reports whether the checked-out commit is commit, or descends from it.
func (r *remote) contains(ctx context.Context, commit string) bool {
	repo := r.repo
	repo.Attended, repo.Offline = false, true // a partial clone would try to fetch a commit that it lacks
	return repo.Run(ctx, "merge-base", "--is-ancestor", commit, "HEAD") == nil
}

// firstTip returns the first of refs that a remote has, with its commit, or "" if it has none.
func (r *remote) firstTip(ctx context.Context, from string, refs []string) (name, tip string, err error) {
	if r.repo.Run(ctx, "remote", "get-url", "--", from) != nil {
		return "", "", nil //nolint:nilerr // without that remote there is nothing to be behind
	}
	for _, ref := range refs {
		switch tip, err = r.tipAt(ctx, from, ref); {
		case err != nil:
			return "", "", r.failure("tell whether this clone is up to date", err, "Check that `git fetch` works, or add --allow-older.")
		case tip != "" && ref == "HEAD":
			return "the default branch of " + from, tip, nil
		case tip != "":
			return from + "/" + strings.TrimPrefix(ref, "refs/heads/"), tip, nil
		}
	}
	return "", "", nil
}
