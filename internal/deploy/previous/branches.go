package previous

import (
	"context"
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
// It reads the branches as the clone at dir last fetched or pushed them. Only a
// partial clone uses the network, to get the manifest of the default branch.
// The user did not name these branches, so one that cannot be read is skipped.
func Published(ctx context.Context, dir string, offline bool, isSameSite func(*manifest.Manifest) bool) History {
	repo := git.Repository{Dir: dir, Offline: offline}
	for _, branch := range candidates(ctx, dir) {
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

// candidates returns the default branch for sites, if it exists, and the others that have a manifest.
func candidates(ctx context.Context, dir string) (found []string) {
	const refs = "refs/remotes/" + DefaultRemote
	repo := git.Repository{Dir: dir, Offline: true} // a partial clone would make a request for each branch
	listing, _ := repo.Output(ctx, "", "for-each-ref", "--sort=-committerdate", "--format=%(refname:strip=2)", refs)
	var questions strings.Builder
	for branch := range strings.FieldsSeq(listing) {
		if branch == siteBranch {
			found = append(found, branch)
		} else {
			questions.WriteString(manifestOn(branch) + " " + branch + "\n")
		}
	}
	if questions.Len() == 0 {
		return found
	}
	answers, _ := repo.Output(ctx, questions.String(), "cat-file", "--batch-check=%(objecttype) %(rest)")
	for answer := range strings.Lines(answers) {
		if branch, ok := strings.CutPrefix(strings.TrimSpace(answer), "blob "); ok {
			found = append(found, branch)
		}
	}
	return found
}
