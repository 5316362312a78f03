package ancestry

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Work is a PR, a commit, or a PR with its only commit.
type Work struct {
	PR     int
	Commit string
}

// Pick says that Backport holds all of Original. A backport may have several.
type Pick struct {
	Backport, Original Work
	Evidence           string // the hash of a commit whose message says so
}

// Picks returns the backports that branch names and commit messages tell of.
func (g *Graph) Picks() []Pick { return g.picks }

func (g *Graph) findPicks() []Pick {
	size := map[int]int{} // of each PR, in commits
	for _, c := range g.commits {
		if !c.isMerge() && !g.repeatsOriginal(c) {
			size[c.pr]++
		}
	}
	work := func(c *commit) Work {
		if c.isMerge() || size[c.pr] == 1 {
			return Work{c.pr, c.hash}
		}
		return Work{Commit: c.hash}
	}
	var picks []Pick
	picked := map[[2]int]map[*commit]bool{} // by backport and original PR
	evidence := map[[2]int]string{}         // likewise
	picking := map[int]int{}                // how many of a PR's commits are cherry-picks
	for _, c := range g.commits {
		for _, pr := range pickedPRs(c.subject) {
			picks = append(picks, Pick{Work{c.pr, c.hash}, Work{PR: pr}, c.hash})
		}
		if len(c.pickedFrom) > 0 && !c.isMerge() {
			picking[c.pr]++
		}
		for _, hash := range c.pickedFrom {
			original := g.byHash[hash]
			if original == nil {
				picks = append(picks, Pick{work(c), Work{Commit: hash}, c.hash})
				continue
			}
			picks = append(picks, Pick{work(c), work(original), c.hash})
			if prs := [2]int{c.pr, original.pr}; c.pr != 0 && original.pr != 0 {
				if picked[prs] == nil {
					picked[prs] = map[*commit]bool{}
				}
				picked[prs][original], evidence[prs] = true, c.hash
			}
		}
	}
	// A PR is no backport if it takes only part of another, or is mostly work of its own.
	for _, prs := range slices.SortedFunc(maps.Keys(picked), func(a, b [2]int) int { return slices.Compare(a[:], b[:]) }) {
		backport, original := prs[0], prs[1]
		whole := len(picked[prs]) >= size[original] || slices.ContainsFunc(slices.Collect(maps.Keys(picked[prs])), (*commit).isMerge)
		if whole && 2*picking[backport] >= size[backport] {
			picks = append(picks, Pick{Work{PR: backport}, Work{PR: original}, evidence[prs]})
		}
	}
	return picks
}

// repeatsOriginal reports whether c is a cherry-pick that kept its original's
// subject, and with it the number of that one's PR.
func (g *Graph) repeatsOriginal(c *commit) bool {
	return namedPR(c.subject, "", false) == c.pr && slices.ContainsFunc(c.pickedFrom, func(hash string) bool {
		return g.byHash[hash] != nil && g.byHash[hash].subject == c.subject
	})
}

var pickTrailer = regexp.MustCompile(`(?m)^\s*\(cherry picked from commit ([0-9a-f]{40,64})\)`)

// pickTrailers returns the hashes that `git cherry-pick -x` left in a message's body.
func pickTrailers(body string) []string {
	var hashes []string
	if before, _, ok := strings.Cut(body, "(cherry picked"); ok { // few have one, and the regexp would take most of the time
		for _, match := range pickTrailer.FindAllStringSubmatch(body[strings.LastIndex(before, "\n")+1:], -1) {
			hashes = append(hashes, strings.Clone(match[1]))
		}
	}
	return hashes
}

// pickBranch matches the branches of Kubernetes' script, "cherry-pick-of-#1-#2-…",
// and those of the common bots, "cherry-pick-1-to-…" and "backport-1-to-…".
var pickBranch = regexp.MustCompile(`cherry-pick-of((?:-#\d+)+)|(?:cherry-pick|backport)(-\d+)-to-`)

// pickedPRs returns the PRs that the branch in a merge's subject is named after.
// The branch of a revert has the name of the one that it reverts in its own.
func pickedPRs(subject string) []int {
	if !strings.HasPrefix(subject, "Merge ") || !strings.Contains(subject, "pick-") && !strings.Contains(subject, "backport-") {
		return nil
	}
	merged, _, _ := strings.Cut(subject, " into ")
	match := pickBranch.FindStringSubmatch(merged)
	if match == nil || strings.Contains(strings.ToLower(merged), "revert-") {
		return nil
	}
	var prs []int
	for number := range strings.FieldsFuncSeq(match[1]+match[2], func(r rune) bool { return r == '-' || r == '#' }) {
		if pr, err := strconv.Atoi(number); err == nil {
			prs = append(prs, pr)
		}
	}
	return prs
}
