package ancestry

import (
	"cmp"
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

// prPair is a PR that cherry-picks commits, and the PR that they come from.
type prPair struct{ backport, original int }

// pickFinder collects what the commits say of cherry-picks.
type pickFinder struct {
	size     map[int]int                 // how many commits each PR has
	picking  map[int]int                 // how many of them are cherry-picks
	picked   map[prPair]map[*commit]bool // the original's commits that the backport picks
	evidence map[prPair]string           // the hash of a commit that picks one
}

func (g *Graph) findPicks() []Pick {
	f := pickFinder{map[int]int{}, map[int]int{}, map[prPair]map[*commit]bool{}, map[prPair]string{}}
	for _, c := range g.commits {
		if !c.isMerge() && !g.repeatsOriginal(c) {
			f.size[c.pr]++
		}
		if !c.isMerge() && len(c.pickedFrom) > 0 {
			f.picking[c.pr]++
		}
	}
	var picks []Pick
	for _, c := range g.commits {
		for _, pr := range pickedPRs(c.subject) {
			picks = append(picks, Pick{Work{c.pr, c.hash}, Work{PR: pr}, c.hash})
		}
		for _, hash := range c.pickedFrom {
			from := Work{Commit: hash}
			if original := g.byHash[hash]; original != nil {
				from = f.work(original)
				f.add(c, original)
			}
			picks = append(picks, Pick{f.work(c), from, c.hash})
		}
	}
	return append(picks, f.wholePRs()...)
}

// work returns the commit, with its PR if it stands for all of that PR.
func (f pickFinder) work(c *commit) Work {
	if c.isMerge() || f.size[c.pr] == 1 {
		return Work{c.pr, c.hash}
	}
	return Work{Commit: c.hash}
}

// add records that c is a cherry-pick of original.
func (f pickFinder) add(c, original *commit) {
	if c.pr == 0 || original.pr == 0 {
		return
	}
	prs := prPair{c.pr, original.pr}
	if f.picked[prs] == nil {
		f.picked[prs] = map[*commit]bool{}
	}
	f.picked[prs][original], f.evidence[prs] = true, c.hash
}

// wholePRs returns the PRs that are backports of others. A PR does not count if it picks only part of the other,
// or if most of its commits are not cherry-picks.
func (f pickFinder) wholePRs() (picks []Pick) {
	inOrder := func(a, b prPair) int { return cmp.Or(a.backport-b.backport, a.original-b.original) }
	for _, prs := range slices.SortedFunc(maps.Keys(f.picked), inOrder) {
		originals := slices.Collect(maps.Keys(f.picked[prs]))
		whole := len(originals) >= f.size[prs.original] || slices.ContainsFunc(originals, (*commit).isMerge)
		if whole && 2*f.picking[prs.backport] >= f.size[prs.backport] {
			picks = append(picks, Pick{Work{PR: prs.backport}, Work{PR: prs.original}, f.evidence[prs]})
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
// GitHub names a revert's branch "revert-12-" and the name of the reverted branch, so that is skipped.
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
