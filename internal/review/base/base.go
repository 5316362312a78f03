// Package base gives a review the project as it was before the change: it finds
// the commit that the change starts from, and checks it out in a temporary folder.
package base

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"changesite/internal/diag"
	"changesite/internal/source/git"
)

// Base is the commit that the work in a checkout starts from.
type Base struct {
	Ref    string // as the user wrote it
	Commit string
	// MayBeAhead is set if the clone is too shallow to show where the work left Ref. Commit is then Ref's
	// own, and may have changes that the work never had.
	MayBeAhead bool
	top        string // the checkout's top folder
	prefix     string // the working folder's slash path in the checkout: "" or "docs/"

	repo   git.Repository
	gitDir string
}

// Find returns the last commit that the working folder's checkout shares with ref.
func Find(ctx context.Context, ref string, offline bool) (*Base, error) {
	b := &Base{Ref: ref, repo: git.Repository{Dir: ".", Offline: offline}}
	out, err := b.repo.Output(ctx, "", "rev-parse", "--show-toplevel", "--git-common-dir", "--show-prefix")
	if err != nil {
		return nil, diag.Errorf(diag.Position{}, "--base needs a git checkout: %v", err).WithHint("Run it in the project's folder.")
	}
	paths := strings.Split(out, "\n")
	b.top, b.prefix = filepath.FromSlash(paths[0]), paths[2]
	if b.gitDir, err = filepath.Abs(paths[1]); err != nil {
		return nil, err
	}
	shallow, err := b.repo.IsShallow(ctx)
	if err != nil {
		return nil, err
	}
	tip, _ := b.repo.Line(ctx, "rev-parse", "--quiet", "--verify", "--end-of-options", ref+"^{commit}")
	if tip == "" {
		return nil, diag.Errorf(diag.Position{}, "this clone has no commit named %s", ref).WithHint("%s", b.howToFetch(ctx, shallow))
	}
	if b.Commit, _ = b.repo.Line(ctx, "merge-base", tip, "HEAD"); b.Commit == "" {
		// A forge checks out a pull request as a merge onto its base. The merge names its parents even in a shallow clone.
		head, _ := b.repo.Output(ctx, "", "cat-file", "commit", "HEAD")
		header, _, _ := strings.Cut(head, "\n\n")
		b.Commit, b.MayBeAhead = tip, shallow && !strings.Contains(header, "\nparent "+tip)
	}
	return b, ctx.Err()
}

// howToFetch returns the cure for a ref that the clone lacks.
func (b *Base) howToFetch(ctx context.Context, shallow bool) string {
	fetch := "git fetch "
	if shallow {
		fetch += "--depth=1 "
	}
	remotes, _ := b.repo.Output(ctx, "", "remote")
	remote, branch, _ := strings.Cut(b.Ref, "/")
	switch {
	case strings.ContainsAny(b.Ref, "~^") && shallow:
		return "The clone is shallow. Run `git fetch --unshallow`, or check out with `fetch-depth: 0`."
	case strings.ContainsAny(b.Ref, "~^") || remotes == "":
		return "Name a branch, a tag or a commit."
	case slices.Contains(strings.Fields(remotes), remote):
		return "Run `" + fetch + remote + " " + branch + ":refs/remotes/" + b.Ref + "`, and check again."
	}
	return "Run `" + fetch + "origin " + b.Ref + "`, and check again with `--base FETCH_HEAD`."
}

// TooShallow is the error for a review that cannot tell the work's changes from those of [Base.Ref].
func (b *Base) TooShallow() error {
	return diag.Errorf(diag.Position{},
		"%s has notes that this checkout lacks, and the clone is too shallow to show which side changed", b.Ref).
		WithHint("Run `git fetch --unshallow`, or check out with `fetch-depth: 0` on GitHub and `GIT_DEPTH: 0` on GitLab.")
}

// LaterTags returns the tags of what was released after the base, or on a branch that the change merges.
func (b *Base) LaterTags(ctx context.Context) ([]string, error) {
	later, err := b.repo.Output(ctx, "", "tag", "--contains", b.Commit, "--no-merged", b.Commit)
	if err != nil {
		return nil, err
	}
	merged, err := b.repo.Output(ctx, "", "tag", "--merged", "HEAD", "--no-merged", b.Commit)
	return strings.Fields(later + merged), err
}

// Visit calls read with the base's files as the working folder. It passes a function that
// translates a path of the real checkout to one that means the same there.
//
// The working folder belongs to the whole process, so nothing else may use it meanwhile.
func (b *Base) Visit(ctx context.Context, read func(translate func(path string) string)) error {
	home, err := os.Getwd()
	if err != nil {
		return err
	}
	temporary, err := os.MkdirTemp("", "changesite-base-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(temporary)
	top := filepath.Join(temporary, filepath.Base(b.top)) // a product may be named after its folder
	if err := b.checkOut(ctx, top); err != nil {
		return diag.Errorf(diag.Position{}, "cannot check out %s: %v", b.Ref, err).
			WithHint("A partial clone must be able to fetch its files. Leave out --offline, or clone without a filter.")
	}
	work := filepath.Join(top, filepath.FromSlash(b.prefix))
	if err := errors.Join(os.MkdirAll(work, 0o777), os.Chdir(work)); err != nil {
		return err
	}
	read(func(path string) string { return b.translate(home, path) })
	return os.Chdir(home)
}

// translate makes a path relative if it is in the checkout, and absolute if it is outside.
func (b *Base) translate(home, path string) string {
	absolute := path
	if !filepath.IsAbs(path) {
		absolute = filepath.Join(home, path)
	}
	resolved, err := filepath.EvalSymlinks(absolute)
	if err != nil {
		return path
	}
	if inTop, err := filepath.Rel(b.top, resolved); err != nil || !filepath.IsLocal(inTop) {
		return absolute
	}
	relative, _ := filepath.Rel(filepath.Join(b.top, b.prefix), resolved) // both are in the checkout
	return relative
}

// checkOut makes a work tree that shares the repository's objects, tags and settings, as gitrepository-layout describes.
// `git worktree add` would do the same, but it writes to the repository and runs its hooks.
func (b *Base) checkOut(ctx context.Context, top string) error {
	own := filepath.Join(top, ".git")
	if err := errors.Join(
		os.MkdirAll(own, 0o777),
		os.WriteFile(filepath.Join(own, "commondir"), []byte(b.gitDir+"\n"), 0o666),
		os.WriteFile(filepath.Join(own, "HEAD"), []byte(b.Commit+"\n"), 0o666),
	); err != nil {
		return err
	}
	return git.Repository{Dir: top, Offline: b.repo.Offline}.Run(ctx,
		"-c", "core.hooksPath="+os.DevNull, "-c", "core.sparseCheckout=false",
		"-c", "filter.lfs.process=", "-c", "filter.lfs.smudge=", "-c", "filter.lfs.required=false", // large files hold no notes
		"read-tree", "-u", "--reset", "--no-recurse-submodules", "HEAD")
}

// TopFolder returns the top of the checkout that holds the working folder, or "".
func TopFolder(ctx context.Context) string {
	top, _ := git.Repository{Dir: ".", Offline: true}.Line(ctx, "rev-parse", "--show-toplevel")
	return filepath.FromSlash(top)
}
