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
	m := matching{before: before, after: after, heirs: map[*note]*note{}, taken: map[*note]bool{}}
	m.pairEqual(func(n *note) string { return n.page + " " + n.text })
	m.pairEqual(func(n *note) string { return n.text })
	m.pairEdited()
	return m.heirs
}

// matching is the state of one [heirsOf].
type matching struct {
	before, after []*note
	heirs         map[*note]*note
	taken         map[*note]bool
}

// pairEqual matches the remaining notes that have the same key, in order.
func (m matching) pairEqual(key func(*note) string) {
	waiting := map[string][]*note{}
	for _, n := range m.after {
		if !m.taken[n] {
			waiting[key(n)] = append(waiting[key(n)], n)
		}
	}
	for _, old := range m.before {
		if same := waiting[key(old)]; m.heirs[old] == nil && len(same) > 0 {
			m.heirs[old], m.taken[same[0]], waiting[key(old)] = same[0], true, same[1:]
		}
	}
}

// pairEdited matches the remaining notes with light edits of them, the closest first.
func (m matching) pairEdited() {
	type pair struct {
		old, now *note
		likeness float64
	}
	var pairs []pair
	fresh := slices.DeleteFunc(slices.Clone(m.after), func(n *note) bool { return m.taken[n] })
	for _, old := range slices.DeleteFunc(slices.Clone(m.before), func(n *note) bool { return m.heirs[n] != nil }) {
		for _, now := range fresh {
			// With another PR and other words, it is another note.
			if len(old.prs) == 0 || len(now.prs) == 0 || old.sharesPR(now) {
				pairs = append(pairs, pair{old, now, likeness(old.text, now.text)})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(b.likeness, a.likeness) })
	for _, p := range pairs {
		if p.likeness >= lightEdit && m.heirs[p.old] == nil && !m.taken[p.now] {
			m.heirs[p.old], m.taken[p.now] = p.now, true
		}
	}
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
