package source

import (
	"cmp"
	"context"
	"strings"

	"changesite/internal/source/git"
)

// How much history a fetch brings.
const (
	tipsOnly     = "--depth=1"
	wholeHistory = "--update-shallow" // all that the remote has, which may itself be shallow
)

// What a fetch leaves out.
const (
	noBlobs = "blob:none"
	noTrees = "tree:0"
)

// fetchRef brings [cachedRef] up to date. The ref "" is the default branch.
func fetchRef(ctx context.Context, repo git.Repository, ref, depth, filter string) error {
	if !repo.Offline {
		return fetchRefspec(ctx, repo, "+"+cmp.Or(ref, "HEAD")+":"+cachedRef(ref), depth, filter)
	}
	found, err := repo.Line(ctx, "for-each-ref", cachedRef(ref))
	if found == "" && err == nil {
		return errNotCached
	}
	return err
}

func fetchTags(ctx context.Context, repo git.Repository, depth, filter string) error {
	if repo.Offline {
		return nil
	}
	err := fetchRefspec(ctx, repo, "+refs/tags/*:refs/tags/*", depth, filter)
	if err != nil { // as a shallow fetch does if there is no tag at all
		if first, listErr := repo.Line(ctx, "ls-remote", "--tags", "origin"); listErr == nil && first == "" {
			return nil
		}
	}
	return err
}

func fetchRefspec(ctx context.Context, repo git.Repository, refspec, depth, filter string) error {
	// Git prunes by the refspec as it is written: for "main:x" it finds no ref
	// called just "main", and deletes x. The user's config may ask for it too.
	prune := "--no-prune"
	if strings.Contains(refspec, "*") {
		prune = "--prune"
	}
	err := repo.Run(ctx, "fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--recurse-submodules=no",
		prune, depth, "--filter="+filter, "--", "origin", refspec)
	if err != nil && filter == noTrees { // some servers allow only the other filter
		return fetchRefspec(ctx, repo, refspec, depth, noBlobs)
	}
	return err
}

// defaultBranch returns the name of the remote's default branch, and keeps it
// for builds that are offline.
func defaultBranch(ctx context.Context, repo git.Repository) (string, error) {
	const setting = "changesite.defaultBranch"
	if repo.Offline {
		return repo.Line(ctx, "config", "--default=", "--get", setting)
	}
	answer, err := repo.Line(ctx, "ls-remote", "--symref", "origin", "HEAD")
	branch, ok := strings.CutPrefix(strings.TrimSuffix(answer, "\tHEAD"), "ref: refs/heads/")
	if !ok {
		return "", err
	}
	return branch, repo.Run(ctx, "config", "--", setting, branch)
}
