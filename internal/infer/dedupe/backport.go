package dedupe

import (
	"slices"
	"time"

	"changesite/internal/changelog"
	"changesite/internal/infer/history"
)

// judge holds the rules for what may be one change.
type judge struct {
	history history.History
	words   *vocabulary
	span    int // how far PR numbers advance in one series
}

// A match is one change if its texts are identical, or reach one of these bars.
// The bar is higher for PRs that are far apart, and for different authors.
var bars = []struct {
	sameAuthor     bool
	spans          float64 // the most that the PRs may lie apart, in series
	shared         int
	overlap, cover float64
}{
	{false, 1.5, 4, 0.85, 0.85}, // reworded a little
	{false, 1.5, 8, 0.72, 0.8},  // reworded more, but long
	{false, 2, 6, 0.45, 0.95},   // one adds to the other
	{false, 0.25, 3, 0.85, 0.95},
	{false, 0.25, 2, 0.95, 0.95},
	{true, 1, 3, 0.7, 0.8},
	{true, 1, 4, 0.3, 0.9},
	{true, 0.1, 2, 0.5, 0.75},
}

const (
	maxSpansIdentical = 5
	minPartOverlap    = 0.6
	maxTimeApart      = 550 * 24 * time.Hour
)

// readsAsOne reports whether the texts, authors and PR numbers suggest one change.
func (j judge) readsAsOne(m match) bool {
	spans := float64(m.gap()) / float64(j.span)
	if spans > maxSpansIdentical || m.contradicts || linkElsewhere(m.a.links, m.b.links) || m.isFarApartInTime() {
		return false
	}
	if m.identical {
		return m.shared >= 3 || spans <= 1
	}
	if m.a.pr == 0 || m.b.pr == 0 {
		return m.shared >= 5 && m.overlap >= 0.9 && spans <= 1.5 // there is little else to go by
	}
	if m.overlap < minPartOverlap && (m.a.isLongerOnTrunk(m) || m.b.isLongerOnTrunk(m)) {
		return false // the backport may have only one of the original's fixes
	}
	return m.reachesBar(spans)
}

func (m match) isFarApartInTime() bool {
	first, second := m.a.notes[0].Release.Date, m.b.notes[0].Release.Date
	return !first.IsZero() && !second.IsZero() && first.Sub(second).Abs() > maxTimeApart
}

func (m match) reachesBar(spans float64) bool {
	theirs := m.b.notes[0].Authors
	sameAuthor := slices.ContainsFunc(m.a.notes[0].Authors, func(author string) bool { return slices.Contains(theirs, author) })
	for _, bar := range bars {
		applies := (sameAuthor || !bar.sameAuthor) && spans <= bar.spans
		if applies && m.shared >= bar.shared && m.overlap >= bar.overlap && m.cover >= bar.cover {
			return true
		}
	}
	return false
}

func (s *strand) readsExactlyLike(other *strand) bool {
	return slices.ContainsFunc(s.wordings, func(w *wording) bool { return slices.Contains(other.wordings, w) })
}

func (s *strand) isLongerOnTrunk(m match) bool {
	return s.trunk != nil && s.pr != 0 && slices.Contains(s.wordings, m.long)
}

// canCoexist reports whether one change can have both strands: each must be on
// a branch that does not have the change already.
func (j judge) canCoexist(a, b *strand) bool {
	if isRelisting(a, b) {
		return true
	}
	if a.trunk != nil && b.trunk != nil && (j.history.Contains(a.trunk, b.trunk) || j.history.Contains(b.trunk, a.trunk)) &&
		!j.isPickedBeforeRelease(a, b) && !j.isPickedBeforeRelease(b, a) {
		return false
	}
	return !j.patchesHave(a, b) && !j.patchesHave(b, a)
}

// isRelisting reports whether a note without a PR is listed again on the way
// from a pre-release to its release.
func isRelisting(a, b *strand) bool {
	if a.pr != 0 && b.pr != 0 {
		return false
	}
	related := false
	for _, x := range a.notes {
		for _, y := range b.notes {
			if x.Release == y.Release {
				return false
			}
			related = related || x.Release.Version.SameBase(y.Release.Version)
		}
	}
	return related
}

// isPickedBeforeRelease reports whether pick went to a release branch after it
// was cut but before its x.y.0, at about the time that original went to the trunk.
// Neighbours on the trunk often read alike, so only identical text counts.
func (j judge) isPickedBeforeRelease(pick, original *strand) bool {
	gap := pick.pr - original.pr
	isClose := pick.pr != 0 && original.pr != 0 && gap >= -j.span/50 && gap <= j.span/5
	return isClose && j.history.Branches && pick.readsExactlyLike(original) &&
		!pick.trunk.Version.SameSeries(original.trunk.Version) && j.history.Contains(original.trunk, pick.trunk)
}

// patchesHave reports whether one of a's patches shares a line of history with b.
func (j judge) patchesHave(a, b *strand) bool {
	for _, patch := range a.patches {
		inLine := func(r *changelog.Release) bool {
			return r != nil && (j.history.Contains(patch, r) || j.history.Contains(r, patch))
		}
		// An x.y.0 sometimes announces a change that only its first patches bring.
		announced := j.history.Branches && b.trunk != nil && b.trunk.Version.SameSeries(patch.Version) &&
			a.pr != 0 && b.pr != 0 && a.pr-b.pr <= j.span/2 && a.readsExactlyLike(b)
		if inLine(b.trunk) && !announced || slices.ContainsFunc(b.patches, inLine) {
			return true
		}
	}
	return false
}
