package previous

import (
	"context"
	"slices"
	"strings"

	"changesite/internal/links/manifest"
	"changesite/internal/source/git"
)

// The place where sites are published unless the user names another.
const (
	DefaultRemote = "origin"
	DefaultBranch = "gh-pages"
)

// Published returns the history on the first of origin's branches that holds a
// site for which isSameSite is true, or the zero History. The default branch for
// sites comes first, and then the newest.
//
// It reads what the clone at dir has fetched or pushed, and uses no network.
// Nobody asked for these branches, so one that cannot be read is passed over.
func Published(ctx context.Context, dir string, isSameSite func(*manifest.Manifest) bool) History {
	repo := git.Repository{Dir: dir, Offline: true}
	for _, branch := range branchesWithManifest(ctx, repo) {
		data, err := repo.Output(ctx, "", "cat-file", "blob", manifestOn(branch))
		if err != nil {
			continue
		}
		if h, err := Parse(branch, []byte(data), nil); err == nil && isSameSite(h.Manifest) {
			return h
		}
	}
	return History{}
}

func manifestOn(branch string) string { return "refs/remotes/" + branch + ":" + manifest.FileName }

func branchesWithManifest(ctx context.Context, repo git.Repository) (found []string) {
	const refs = "refs/remotes/" + DefaultRemote
	listing, _ := repo.Output(ctx, "", "for-each-ref", "--sort=-committerdate", "--format=%(refname:strip=2)", refs)
	branches := strings.Fields(listing)
	if len(branches) == 0 {
		return nil
	}
	if i := slices.Index(branches, DefaultRemote+"/"+DefaultBranch); i > 0 {
		branches = slices.Concat(branches[i:i+1], branches[:i], branches[i+1:])
	}
	var questions strings.Builder
	for _, branch := range branches {
		questions.WriteString(manifestOn(branch) + " " + branch + "\n")
	}
	answers, _ := repo.Output(ctx, questions.String(), "cat-file", "--batch-check=%(objecttype) %(rest)")
	for answer := range strings.Lines(answers) {
		if branch, ok := strings.CutPrefix(strings.TrimSpace(answer), "blob "); ok {
			found = append(found, branch)
		}
	}
	return found
}
