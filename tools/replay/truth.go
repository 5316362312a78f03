package main

import (
	"cmp"
	"slices"

	"changesite/internal/links/manifest"
)

// edition is the site at one commit.
type edition struct {
	notes    []*note
	pages    map[string][]*note
	manifest *manifest.Manifest
}

type note struct {
	url, page, text string
	prs             []int
}

func (n *note) sharesPR(other *note) bool {
	return slices.ContainsFunc(n.prs, func(pr int) bool { return slices.Contains(other.prs, pr) })
}

// lightEdit is the least [likeness] of a text and a light edit of it.
const lightEdit = 0.8

// heirsOf tells what each note has become, by other means than the build has:
// it sees whole texts, and compares them letter by letter. A note that was
// removed or rewritten has no heir.
func heirsOf(before, after []*note) map[*note]*note {
	heirs, taken := map[*note]*note{}, map[*note]bool{}
	for _, key := range []func(*note) string{
		func(n *note) string { return n.page + " " + n.text },
		func(n *note) string { return n.text },
	} {
		waiting := map[string][]*note{}
		for _, n := range after {
			if !taken[n] {
				waiting[key(n)] = append(waiting[key(n)], n)
			}
		}
		for _, old := range before {
			if same := waiting[key(old)]; heirs[old] == nil && len(same) > 0 {
				heirs[old], taken[same[0]], waiting[key(old)] = same[0], true, same[1:]
			}
		}
	}

	type pair struct {
		old, now *note
		likeness float64
	}
	var pairs []pair
	fresh := slices.DeleteFunc(slices.Clone(after), func(n *note) bool { return taken[n] })
	for _, old := range slices.DeleteFunc(slices.Clone(before), func(n *note) bool { return heirs[n] != nil }) {
		for _, now := range fresh {
			// With another PR and other words, it is another note.
			if len(old.prs) == 0 || len(now.prs) == 0 || old.sharesPR(now) {
				pairs = append(pairs, pair{old, now, likeness(old.text, now.text)})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(b.likeness, a.likeness) })
	for _, p := range pairs {
		if p.likeness >= lightEdit && heirs[p.old] == nil && !taken[p.now] {
			heirs[p.old], taken[p.now] = p.now, true
		}
	}
	return heirs
}

// likeness returns the share of two texts' letters that are in their longest common subsequence.
func likeness(one, other string) float64 {
	a, b := []rune(one), []rune(other)
	common := make([]int, len(b)+1)
	for i := range a {
		diagonal := 0
		for j := range b {
			if a[i] == b[j] {
				diagonal++
			}
			diagonal, common[j+1] = common[j+1], max(diagonal, common[j], common[j+1])
		}
	}
	return 2 * float64(common[len(b)]) / float64(max(1, len(a)+len(b)))
}
