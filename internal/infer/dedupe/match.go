package dedupe

import (
	"cmp"
	"math/bits"
)

// match is two strands whose texts are alike.
type match struct {
	a, b *strand // a has the lower id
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

// compare takes the wording of less weight first.
func (v *vocabulary) compare(a, b *wording, cover float64) likeness {
	l := likeness{identical: a == b, short: a, long: b}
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

// closest returns the likeness of two strands' closest wordings, among those
// that have at least the given cover.
func (v *vocabulary) closest(a, b []*wording, cover float64) likeness {
	var best likeness
	for _, x := range a {
		for _, y := range b {
			short, long := x, y
			if x.weight > y.weight {
				short, long = y, x
			}
			if !v.mayCover(short, long, cover) {
				continue
			}
			if l := v.compare(short, long, cover); l.cover >= cover && (best.cover == 0 || l.score() > best.score()) {
				best = l
			}
		}
	}
	return best
}

const (
	// minMatchCover is the least that a merge or a relation asks for.
	minMatchCover = 0.7
	// minMemberCover is what any two strands of one change must have.
	minMemberCover = 0.4
)

// gap is how far apart the two PRs are.
func (m match) gap() int { return m.b.near - m.a.near }
