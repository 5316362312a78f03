package dedupe

import (
	"cmp"
	"slices"
	"strconv"
)

// match is two entries whose texts are alike.
type match struct {
	a, b *entry // a has the lower id
	likeness
}

// likeness compares two wordings by the weight of their words.
type likeness struct {
	identical   bool
	contradicts bool
	shared      int     // how many words
	overlap     float64 // the share of both wordings that they have in common
	cover       float64 // the share of the shorter one
	short, long *wording
}

func (v *vocabulary) compare(a, b *wording) likeness {
	if a.weight > b.weight {
		a, b = b, a
	}
	l := likeness{identical: a == b, short: a, long: b}
	common := 0
	for i, j := 0, 0; i < len(a.words) && j < len(b.words); {
		switch order := cmp.Compare(a.words[i], b.words[j]); {
		case order < 0:
			i++
		case order > 0:
			j++
		default:
			common += v.weightOf(a.words[i])
			l.shared, i, j = l.shared+1, i+1, j+1
		}
	}
	if common > 0 {
		l.overlap, l.cover = 2*float64(common)/float64(a.weight+b.weight), float64(common)/float64(a.weight)
		l.contradicts = l.cover >= minCover && a.contradicts(b)
	}
	return l
}

// score orders likenesses: identical, then in agreement, then by words in common.
func (l likeness) score() float64 {
	score := l.overlap + l.cover
	if l.identical {
		score += 4
	}
	if !l.contradicts {
		score += 2
	}
	return score
}

// compareEntries returns the likeness of the two entries' closest wordings.
func (v *vocabulary) compareEntries(a, b *entry) likeness {
	var best likeness
	for _, x := range a.wordings {
		for _, y := range b.wordings {
			if l := v.compare(x, y); l.cover >= minCover && (best.cover == 0 || l.score() > best.score()) {
				best = l
			}
		}
	}
	return best
}

const (
	// minCover is the least likeness worth a second look.
	minCover = 0.4
	// A wording is looked up by its rarest words, among the entries nearest to
	// it in PR number. Both bounds keep the work linear.
	lookupWords = 4
	neighbours  = 10
	// Text that stands this often on the trunk is boilerplate.
	boilerplateUses = 3
)

// findMatches returns the pairs of entries that read alike, best first.
func findMatches(all []*entry, v *vocabulary) []match {
	dropBoilerplate(all)
	byWord, byWording := make([][]*entry, len(v.uses)), map[*wording][]*entry{}
	for _, e := range all {
		for _, w := range e.wordings {
			byWording[w] = append(byWording[w], e)
			for _, n := range w.words {
				if list := byWord[n]; len(list) == 0 || list[len(list)-1] != e {
					byWord[n] = append(list, e)
				}
			}
		}
	}
	var matches []match
	var candidates []*entry
	for _, e := range all {
		candidates = candidates[:0]
		for _, w := range e.wordings {
			candidates = append(candidates, around(e, byWording[w])...)
			for _, n := range rarest(w, byWord) {
				candidates = append(candidates, around(e, byWord[n])...)
			}
		}
		slices.SortFunc(candidates, func(a, b *entry) int { return a.id - b.id })
		for _, other := range slices.Compact(candidates) {
			a, b := e, other
			if a.id > b.id {
				a, b = b, a
			}
			if a == b {
				continue
			}
			if l := v.compareEntries(a, b); l.cover >= minCover && l.shared >= 2 {
				matches = append(matches, match{a, b, l})
			}
		}
	}
	slices.SortFunc(matches, func(x, y match) int {
		return cmp.Or(cmp.Compare(y.score(), x.score()), x.gap()-y.gap(), x.a.id-y.a.id, x.b.id-y.b.id)
	})
	return slices.CompactFunc(matches, func(x, y match) bool { return x.a == y.a && x.b == y.b })
}

// gap is how far apart the two PRs are.
func (m match) gap() int { return m.b.near - m.a.near }

// dropBoilerplate takes from each entry the wordings that must match nothing.
func dropBoilerplate(all []*entry) {
	type use struct {
		text   *wording
		branch string
	}
	uses := map[use]map[string]bool{}
	boilerplate := map[*wording]bool{}
	for _, e := range all {
		u, version := use{}, e.notes[0].Release.Version
		if e.trunk == nil {
			u.branch = version.Series()
		}
		// Pre-releases repeat a note without a PR, so those count once for their release.
		occasion := version.Base() + "#" + strconv.Itoa(e.pr)
		for _, u.text = range e.wordings {
			if uses[u] == nil {
				uses[u] = map[string]bool{}
			}
			uses[u][occasion] = true
			boilerplate[u.text] = boilerplate[u.text] || len(uses[u]) >= boilerplateUses || u.text.isPlaceholder()
		}
	}
	for _, e := range all {
		e.wordings = slices.DeleteFunc(e.wordings, func(w *wording) bool { return boilerplate[w] })
	}
}

// around returns the entries of a list that are nearest to e, which is in it.
func around(e *entry, list []*entry) []*entry {
	i, _ := slices.BinarySearchFunc(list, e.id, func(e *entry, id int) int { return e.id - id })
	return list[max(0, i-neighbours):min(len(list), i+neighbours+1)]
}

// rarest returns the rarest words of w that some other entry has too.
func rarest(w *wording, byWord [][]*entry) []word {
	words := slices.DeleteFunc(slices.Clone(w.words), func(n word) bool { return len(byWord[n]) < 2 })
	slices.SortStableFunc(words, func(a, b word) int { return len(byWord[a]) - len(byWord[b]) })
	return words[:min(len(words), lookupWords)]
}
