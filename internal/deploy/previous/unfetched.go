package previous

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"changesite/internal/links/manifest"
	"changesite/internal/source/git"
)

const (
	siteBranch   = DefaultRemote + "/" + DefaultBranch
	fetchTimeout = time.Minute

	// FetchCommand gives a shallow or single-branch clone the branch that a build reads the history from.
	FetchCommand = "git fetch " + DefaultRemote + " " + DefaultBranch + ":refs/remotes/" + siteBranch
)

// Unfetched returns the history on origin's default branch for sites, if the clone at dir
// has left that branch out, so that no build there could read it. Otherwise it returns nil.
// It moves no ref, and never prompts.
func Unfetched(ctx context.Context, dir string, offline bool) (*manifest.Manifest, error) {
	repo := git.Repository{Dir: dir, Offline: offline}
	shallow, _ := repo.IsShallow(ctx) // outside a repository, there is no origin either
	if !mayLackBranch(ctx, repo, shallow) {
		return nil, nil
	}
	if offline {
		return nil, fmt.Errorf("this clone lacks %s, and --offline forbids fetching it", siteBranch)
	}
	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	data, err := fetchManifest(ctx, repo, shallow)
	if errors.Is(err, context.DeadlineExceeded) {
		err = errors.New("it took too long")
	}
	if err != nil {
		return nil, fmt.Errorf("this clone lacks %s, and fetching it failed: %w", siteBranch, err)
	}
	if data == "" {
		return nil, nil
	}
	return manifest.Parse(siteBranch, []byte(data))
}

// mayLackBranch is false for a clone that has the branch, or would have it if it existed.
// CI jobs often fetch one commit, whatever the config says.
func mayLackBranch(ctx context.Context, repo git.Repository, shallow bool) bool {
	if repo.Run(ctx, "config", "remote."+DefaultRemote+".url") != nil ||
		repo.Run(ctx, "show-ref", "--verify", "refs/remotes/"+siteBranch) == nil {
		return false
	}
	fetched, _ := repo.Output(ctx, "", "config", "--get-all", "remote."+DefaultRemote+".fetch")
	return shallow || !strings.Contains(fetched, "refs/heads/*:")
}

// fetchManifest returns "" if there is no such branch, or no site on it.
func fetchManifest(ctx context.Context, repo git.Repository, shallow bool) (string, error) {
	const ref = "refs/heads/" + DefaultBranch
	listed, err := repo.Line(ctx, "ls-remote", DefaultRemote, ref)
	tip, _, _ := strings.Cut(listed, "\t")
	if err != nil || tip == "" {
		return "", err
	}
	fetch := []string{
		"fetch", "--quiet", "--no-tags", "--no-prune", "--refmap=", "--no-write-fetch-head", "--recurse-submodules=no", "--no-auto-gc",
	}
	if shallow {
		fetch = append(fetch, "--depth=1") // this would make any other clone shallow
	}
	if err := repo.Run(ctx, append(fetch, DefaultRemote, ref)...); err != nil {
		return "", err
	}
	if entry, err := repo.Line(ctx, "ls-tree", "--full-tree", tip, manifest.FileName); entry == "" {
		return "", err
	}
	return repo.Output(ctx, "", "cat-file", "blob", tip+":"+manifest.FileName)
}
