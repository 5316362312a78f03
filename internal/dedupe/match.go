package dedupe

import (
	"cmp"
	"math/bits"
	"runtime"
	"slices"
	"sync"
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

func (v *vocabulary) compare(a, b *wording, cover float64) likeness {
	if a.weight > b.weight {
		a, b = b, a
	}
	l := likeness{identical: a == b, short: a, long: b}
	if !v.mayCover(a, b, cover) {
		return l
	}
	common := 0
	for i, j := 0, 0; i < len(a.words) && j < len(b.words); {
		switch order := cmp.Compare(a.words[i], b.words[j]); {
		case order < 0:
			i++
		case order > 0:
			j++
		default:
			common += v.weights[a.words[i]]
			l.shared, i, j = l.shared+1, i+1, j+1
		}
	}
	if common > 0 {
		l.overlap, l.cover = 2*float64(common)/float64(a.weight+b.weight), float64(common)/float64(a.weight)
		l.contradicts = l.cover >= cover && a.contradicts(b)
	}
	return l
}

// mayCover rules out most pairs by their signatures, which is far quicker than comparing words.
func (v *vocabulary) mayCover(short, long *wording, cover float64) bool {
	common := 0
	for i, part := range short.signature {
		common += bits.OnesCount64(part & long.signature[i])
	}
	if float64(common) < cover/2*float64(min(len(short.words), 64)) {
		return false // a few rare words may weigh much, but not that much
	}
	atMost := 0
	for _, n := range short.words {
		atMost += v.weights[n] * int(long.signature[n%256/64]>>(n%64)&1)
	}
	return float64(atMost) >= cover*float64(short.weight)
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

// compareEntries returns the likeness of the two entries' closest wordings, among
// those that have at least the given cover.
func (v *vocabulary) compareEntries(a, b *entry, cover float64) likeness {
	var best likeness
	for _, x := range a.wordings {
		for _, y := range b.wordings {
			if l := v.compare(x, y, cover); l.cover >= cover && (best.cover == 0 || l.score() > best.score()) {
				best = l
			}
		}
	}
	return best
}

const (
	// minMatchCover is the least that a merge or a relation asks for.
	minMatchCover = 0.7
	// minMemberCover is what any two entries of one change must have.
	minMemberCover = 0.4
	// A wording is looked up by its rarest words, among the entries nearest to
	// it in PR number. Both bounds keep the work linear.
	lookupWords = 4
	neighbours  = 10
	// Text that stands this often on one branch is boilerplate.
	boilerplateUses = 3
)

// index lists the entries that have each word and each wording, in order.
type index struct {
	byWord    [][]*entry
	byWording map[*wording][]*entry
}

// findMatches returns the pairs of entries that read alike, best first.
func findMatches(all []*entry, v *vocabulary) []match {
	x := index{make([][]*entry, len(v.uses)), make(map[*wording][]*entry, len(v.byKey))}
	for _, e := range all {
		for _, w := range e.wordings {
			x.byWording[w] = append(x.byWording[w], e)
			for _, n := range w.words {
				if list := x.byWord[n]; len(list) == 0 || list[len(list)-1] != e {
					x.byWord[n] = append(list, e)
				}
			}
		}
	}
	parts := make([][]match, runtime.GOMAXPROCS(0))
	var work sync.WaitGroup
	for i := range parts {
		work.Go(func() {
			lastSeenBy := make([]*entry, len(all))
			for _, e := range all[i*len(all)/len(parts) : (i+1)*len(all)/len(parts)] {
				parts[i] = x.appendMatches(parts[i], e, v, lastSeenBy)
			}
		})
	}
	work.Wait()
	matches := slices.Concat(parts...)
	slices.SortFunc(matches, func(x, y match) int {
		if order := cmp.Compare(y.score(), x.score()); order != 0 {
			return order
		}
		return cmp.Or(x.gap()-y.gap(), x.a.id-y.a.id, x.b.id-y.b.id)
	})
	return slices.CompactFunc(matches, func(x, y match) bool { return x.a == y.a && x.b == y.b })
}

// appendMatches compares e with each of its candidates once.
func (x index) appendMatches(matches []match, e *entry, v *vocabulary, lastSeenBy []*entry) []match {
	lastSeenBy[e.id] = e
	try := func(list []*entry) {
		for _, other := range around(e, list) {
			if lastSeenBy[other.id] == e {
				continue
			}
			lastSeenBy[other.id] = e
			m := match{a: e, b: other}
			if m.a.id > m.b.id {
				m.a, m.b = m.b, m.a
			}
			if m.likeness = v.compareEntries(m.a, m.b, minMatchCover); m.shared >= 2 {
				matches = append(matches, m)
			}
		}
	}
	for _, w := range e.wordings {
		try(x.byWording[w])
		for _, n := range rarest(w, x.byWord) {
			try(x.byWord[n])
		}
	}
	return matches
}

// gap is how far apart the two PRs are.
func (m match) gap() int { return m.b.near - m.a.near }

// dropBoilerplate takes from each entry the wordings that must match nothing.
// Uses further apart than reach PRs could not be confused, and do not count.
func dropBoilerplate(all []*entry, reach int) {
	type use struct {
		text   *wording
		branch string
	}
	type occasion struct {
		use
		release string
	}
	uses, seen := make(map[use][]int, len(all)), map[occasion]bool{}
	boilerplate := map[*wording]bool{}
	for _, e := range all {
		o := occasion{}
		if e.trunk == nil {
			o.branch = e.notes[0].Release.Version.Series()
		}
		if e.pr == 0 { // pre-releases repeat such a note, which counts once
			o.release = e.notes[0].Release.Version.Base()
		}
		for _, o.text = range e.wordings {
			if e.pr != 0 || !seen[o] {
				uses[o.use] = append(uses[o.use], e.near)
			}
			if e.pr == 0 {
				seen[o] = true
			}
			at := uses[o.use]
			if n := len(at); n >= boilerplateUses && at[n-1]-at[n-boilerplateUses] <= reach || o.text.isPlaceholder() {
				boilerplate[o.text] = true
			}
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
	words := make([]word, 0, lookupWords+1)
	for _, n := range w.words {
		if uses := len(byWord[n]); uses >= 2 {
			i := len(words)
			for i > 0 && len(byWord[words[i-1]]) > uses {
				i--
			}
			words = slices.Insert(words, i, n)
			words = words[:min(len(words), lookupWords)]
		}
	}
	return words
}
