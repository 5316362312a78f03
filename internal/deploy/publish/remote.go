package publish

import (
	"context"
	"errors"
	"slices"
	"strings"

	"changesite/internal/diag"
	"changesite/internal/source/git"
)

// remote is the branch to publish to, as the user's repository reaches it.
type remote struct {
	Options
	repo    git.Repository
	ref     string
	shallow bool // whether the user's clone is shallow
	named   bool // Remote is a name, and not a URL
	// source is what to fetch from: the remote, unless pushes go elsewhere.
	source string
	// urls is where pushes go, as the config has it and as git rewrites that.
	urls []string
}

func openRemote(ctx context.Context, options Options) (*remote, error) {
	r := &remote{Options: options, repo: git.Repository{Dir: options.Dir, Attended: true}, ref: "refs/heads/" + options.Branch}
	var err error
	if r.shallow, err = r.repo.IsShallow(ctx); err != nil {
		return nil, r.failure("publish", err, "Run this in a clone of the repository that the site is published from.")
	}
	if r.repo.Run(ctx, "check-ref-format", r.ref) != nil {
		return nil, diag.Errorf(diag.Position{}, "%q cannot be the name of a branch", r.Branch).WithHint("Correct --branch.")
	}
	if _, followed, ref := r.tracking(ctx); followed == r.Remote && ref == r.ref {
		return nil, diag.Errorf(r.position(), "this is the branch that you are working on").WithHint(ownBranchHint)
	}
	return r, r.findURLs(ctx)
}

// tracking returns the current branch, and the remote and ref that it follows. Each may be "".
func (r *remote) tracking(ctx context.Context) (current, followed, ref string) {
	current, _ = r.repo.Line(ctx, "symbolic-ref", "--quiet", "--short", "HEAD")
	followed, _ = r.repo.Line(ctx, "config", "--get", "branch."+current+".remote")
	ref, _ = r.repo.Line(ctx, "config", "--get", "branch."+current+".merge")
	return current, followed, ref
}

// holdsSources reports whether the branch, which is at tip, is a main line of the
// project. A site's branch may have been forked from one, so shared commits alone do not tell.
func (r *remote) holdsSources(ctx context.Context, tip string) bool {
	if r.repo.Run(ctx, "merge-base", "HEAD", tip) != nil {
		return false
	}
	current, _ := r.repo.Line(ctx, "symbolic-ref", "--quiet", "HEAD")
	head, _ := r.repo.Line(ctx, "ls-remote", "--symref", "--", r.source, "HEAD")
	return current == r.ref || strings.HasPrefix(head, "ref: "+r.ref+"\t")
}

func (r *remote) findURLs(ctx context.Context) error {
	r.source = r.Remote
	listing, err := r.repo.Output(ctx, "", "remote")
	if err != nil {
		return err
	}
	names := strings.Fields(listing)
	if r.named = slices.Contains(names, r.Remote); !r.named {
		if r.urls = []string{r.Remote}; strings.ContainsAny(r.Remote, `/\:`) {
			return nil
		}
		problem := diag.Errorf(diag.Position{}, "this repository has no remote %q", r.Remote)
		if len(names) == 0 {
			return problem.WithHint("Add one with `git remote add origin URL`.")
		}
		return problem.WithHint("Choose one with --remote: %s.", strings.Join(names, ", "))
	}
	written, err := r.repo.Line(ctx, "config", "--get", "remote."+r.Remote+".pushurl")
	if err == nil {
		r.source = written
	} else {
		written, _ = r.repo.Line(ctx, "config", "--get", "remote."+r.Remote+".url")
	}
	rewritten, err := r.repo.Line(ctx, "remote", "get-url", "--push", "--", r.Remote)
	r.urls = []string{written, rewritten}
	return err
}

const (
	reachHint     = "Check that `git fetch` and `git push` work with this remote."
	pushHint      = "Check that you may push to this branch, and that no hook refuses it. In a workflow, grant `contents: write`."
	ownBranchHint = "Give the site a branch of its own, as with --branch gh-pages."
)

// tip returns the commit at which the branch stands now, or "" if there is no such branch.
func (r *remote) tip(ctx context.Context) (string, error) {
	tip, err := r.tipAt(ctx, r.source, r.ref)
	if err != nil {
		return "", r.failure("read the branch", err, reachHint)
	}
	return tip, nil
}

// tipAt asks a remote for the commit of a ref, which is "" if it has no such ref.
func (r *remote) tipAt(ctx context.Context, from, ref string) (string, error) {
	listing, err := r.repo.Output(ctx, "", "ls-remote", "--", from, ref)
	for line := range strings.Lines(listing) {
		if commit, name, _ := strings.Cut(strings.TrimSpace(line), "\t"); name == ref {
			return commit, nil
		}
	}
	return "", err
}

// fetch brings in the branch's objects, and moves no ref.
func (r *remote) fetch(ctx context.Context) error {
	args := []string{"fetch", "--quiet", "--no-tags", "--no-prune", "--refmap=", "--no-write-fetch-head", "--recurse-submodules=no"}
	if r.shallow {
		args = append(args, "--depth=1") // a CI job has no use for every earlier site
	}
	if err := r.repo.Run(ctx, append(args, "--", r.source, r.ref)...); err != nil {
		return r.failure("fetch the branch", err, reachHint)
	}
	return nil
}

// prefetch gets blobs into a partial clone with one request. Git would make a
// request for each as it is read, and still does if this fails.
func (r *remote) prefetch(ctx context.Context, blobs []string) {
	if partial, _ := r.repo.Line(ctx, "config", "--type=bool", "--get", "remote."+r.source+".promisor"); partial == "true" && blobs != nil {
		_, _ = r.repo.Output(ctx, strings.Join(blobs, "\n")+"\n", "-c", "fetch.negotiationAlgorithm=noop", "fetch", "--quiet",
			"--no-tags", "--no-write-fetch-head", "--recurse-submodules=no", "--filter=blob:none", "--stdin", "--", r.source)
	}
}

// push moves the branch to commit, if that is a step forward.
func (r *remote) push(ctx context.Context, commit string) error {
	err := r.repo.Run(ctx, "-c", "advice.pushUpdateRejected=false", "push", "--quiet", "--no-follow-tags", "--recurse-submodules=no",
		"--", r.Remote, commit+":"+r.ref)
	if err != nil {
		return r.failure("push", err, pushHint)
	}
	return nil
}

// track sets the remote-tracking branch, from which `build` reads the link history.
// A push does so too, but not in a clone of a single branch. A remote that is a URL has none.
func (r *remote) track(ctx context.Context, commit string) {
	if r.named {
		_ = r.repo.Run(ctx, "update-ref", "refs/remotes/"+r.Remote+"/"+r.Branch, commit) // the site is published either way
	}
}

func (r *remote) position() diag.Position { return diag.Position{File: r.String()} }

func (r *remote) failure(action string, err error, hint string) error {
	if errors.Is(err, context.Canceled) {
		return err
	}
	if git.IsMissing(err) {
		hint = "Install git 2.29 or later."
	}
	return diag.Errorf(r.position(), "cannot %s: %v", action, err).WithHint("%s", hint)
}
