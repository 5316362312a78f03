package history

import (
	"math/big"
	"slices"

	"changesite/internal/changelog"
	"changesite/internal/source/ancestry"
)

// WithTags returns the history according to the ancestry of the releases' tags. The
// changelogs still place the releases that have no tag, and the config overrules both.
func (h History) WithTags(graph *ancestry.Graph) History {
	if h.basis == byConfig {
		return h
	}
	t := tagRules{graph: graph, guess: h, History: h}
	t.findTags()
	t.findAdditions()
	mergedLate := map[*changelog.Release]bool{}
	t.contents = make([]big.Int, len(h.releases))
	for release, parents := range h.parents(h.Branches || t.leavesPatches()) {
		if !t.tagged[release] {
			t.add(release, append(parents, t.trunkPatches(release)...)...)
			continue
		}
		t.add(release)
		for _, other := range h.releases[release.Index+1:] {
			if t.Contains(release, other) || mergedLate[other] || t.isLeftOnBranch(release, other) || !t.buildsOn(release, other, parents) {
				continue
			}
			if mergedLate[other] = t.isMergedLate(release, other, parents); !mergedLate[other] {
				t.add(release, other)
			}
		}
	}
	return t.History
}

// trunkPatches returns, for an x.y.0 with no tag and no date, the patches of the series
// before it that lead to the next tagged release. They were made on the trunk, and not on a branch.
func (t *tagRules) trunkPatches(release *changelog.Release) (patches []*changelog.Release) {
	if isPatch(release) || !isFinal(release) || !release.Date.IsZero() {
		return nil
	}
	for _, next := range slices.Backward(t.releases[:release.Index]) {
		if !t.tagged[next] {
			continue
		}
		for _, other := range t.releases[release.Index+1:] {
			isBefore := release.Version.FollowsSeries(other.Version) && isPatch(other) && !t.CameAfter(other, release)
			if isBefore && t.tagged[other] && t.tag(next).Descends(t.tag(other)) {
				patches = append(patches, other)
			}
		}
		break
	}
	return patches
}

// MayHaveBranches reports whether git could tell more of a product than its versions
// do: a lower series has a patch, or a lower major version a second series.
func MayHaveBranches(product *changelog.Product) bool {
	all := bySeries(product.Releases)
	for i := 1; i < len(all); i++ {
		newest := all[i][0].Version
		hasSecondSeries := i+1 < len(all) && newest.Major() == all[i+1][0].Version.Major()
		if newest.IsPatch() || hasSecondSeries && newest.Major() < all[i-1][0].Version.Major() {
			return true
		}
	}
	return false
}

// tagRules builds a History from the tags, and from the changelogs where tags are missing.
type tagRules struct {
	History
	guess History
	graph *ancestry.Graph
	marks []mark // by a release's Index
}

// mark is what git says of a release. It is worked out once, as every pair of releases needs it.
type mark struct {
	tag      *ancestry.Tag      // nil if it has none
	previous *changelog.Release // the nearest lower final one with a tag
	added    ancestry.Additions // the commits that it adds to previous
	// seriesTop is the Index of its series' highest release, if it is a tagged patch, or 0.
	seriesTop int
}

func (t *tagRules) tag(release *changelog.Release) *ancestry.Tag { return t.marks[release.Index].tag }

// findTags ignores a tag that has a higher final version among its
// ancestors. It was set afterwards, on a commit that is not the release's.
func (t *tagRules) findTags() {
	t.tagged, t.marks = map[*changelog.Release]bool{}, make([]mark, len(t.releases))
	var finals []*ancestry.Tag
	for _, series := range bySeries(t.releases) {
		for _, release := range series {
			tag, m := t.graph.Tag(release.Tag), &t.marks[release.Index]
			if tag == nil || slices.ContainsFunc(finals, tag.Descends) {
				continue
			}
			if t.tagged[release], m.tag = true, tag; isFinal(release) {
				finals = append(finals, tag)
			}
			if isPatch(release) {
				m.seriesTop = series[0].Index
			}
		}
	}
}

func (t *tagRules) findAdditions() {
	var last *changelog.Release
	for _, release := range slices.Backward(t.releases) {
		m := &t.marks[release.Index]
		if last != nil && m.tag != nil {
			m.added = t.graph.Added(m.tag, t.tag(last))
		}
		if m.previous = last; m.tag != nil && isFinal(release) {
			last = release
		}
	}
}

// isLeftOnBranch reports whether other is a patch of a lower series, whose commits
// release lacks. That is most pairs, where there are branches.
func (t *tagRules) isLeftOnBranch(release, other *changelog.Release) bool {
	return release.Index < t.marks[other.Index].seriesTop && !t.hasAllOf(release, other)
}

// isMergedLate reports whether a patch is the first to have an old series' release
// that was out long before its own series began. Such a merge only closes the old branch.
func (t *tagRules) isMergedLate(patch, other *changelog.Release, parents []*changelog.Release) bool {
	if !isPatch(patch) || other.Version.SameSeries(patch.Version) || !continuesSeries(patch, parents) || t.Contains(parents[0], other) {
		return false
	}
	first := parents[0]
	for _, earlier := range t.releases[first.Index+1:] {
		if earlier.Version.SameSeries(patch.Version) && isFinal(earlier) {
			first = earlier
		}
	}
	const months = 6
	return !other.Date.IsZero() && other.Date.AddDate(0, months, 0).Before(first.Date)
}

// continuesSeries reports whether a release's first parent is in its own series.
func continuesSeries(release *changelog.Release, parents []*changelog.Release) bool {
	return len(parents) > 0 && parents[0].Version.SameSeries(release.Version)
}

// leavesPatches reports whether most series lack the first patch of the series before, although it was out. If so,
// an untagged release is also taken to lack earlier series' patches.
func (t *tagRules) leavesPatches() bool {
	votes := 0
	all := bySeries(t.releases)
	for i := 1; i < len(all); i++ {
		next := firstFinal(all[i-1])
		for _, patch := range slices.Backward(all[i]) {
			if !patch.Version.IsPatch() || !t.tagged[patch] || !t.tagged[next] || t.CameAfter(patch, next) {
				continue
			}
			if votes++; t.hasAllOf(next, patch) {
				votes -= 2
			}
			break
		}
	}
	return votes > 0
}

// buildsOn reports whether a tagged release contains a lower one. parents are
// those that it would have without a tag.
func (t *tagRules) buildsOn(release, other *changelog.Release, parents []*changelog.Release) bool {
	if t.tagged[other] && t.tag(release).Descends(t.tag(other)) {
		return true
	}
	if other.Version.SameSeries(release.Version) {
		return t.guess.Contains(release, other)
	}
	if continuesSeries(release, parents) && isFinal(parents[0]) || t.CameAfter(other, release) && other.Version.IsPatch() {
		return false // only a merge brings another series into a patch
	}
	previous := t.marks[other.Index].previous
	switch {
	case other.Version.IsPatch() && t.tagged[other]:
		return t.hasAllOf(release, other)
	case !t.guess.Contains(release, other):
		return false
	case other.Version.IsPatch():
		// Without a tag, it is on the branch of the patch before it, if there is one.
		if previous != nil && previous.Version.IsPatch() && previous.Version.SameSeries(other.Version) {
			return t.hasAllOf(release, previous)
		}
		return slices.ContainsFunc(parents, func(parent *changelog.Release) bool { return t.guess.Contains(parent, other) })
	}
	return t.buildsOnMinor(release, other)
}

// buildsOnMinor reports whether a tagged release contains a lower x.y.0 whose tag does not lead to it.
func (t *tagRules) buildsOnMinor(release, other *changelog.Release) bool {
	previous := t.marks[other.Index].previous
	if other.Version.Major() == release.Version.Major() || previous == nil || previous.Version.Major() != other.Version.Major() {
		return true // an x.y.0 is often tagged on its branch, after the trunk has moved on
	}
	// It may have been made on the branch of an older major version.
	if !t.tagged[other] {
		return previous.Version.IsPatch() || t.marks[previous.Index].added.MostlyIn(t.tag(release))
	}
	return t.marks[other.Index].added.MostlyIn(t.tag(release))
}

// hasAllOf reports whether release has the commits of a patch. The patch's tag may
// still be off to the side, on a commit that only makes the release.
func (t *tagRules) hasAllOf(release, patch *changelog.Release) bool {
	return t.tag(release).Descends(t.tag(patch)) || t.marks[patch.Index].added.AllIn(t.tag(release))
}
