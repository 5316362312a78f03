package history

import (
	"slices"

	"changesite/internal/changelog"
)

// basis is the evidence for whether a series builds on the patches of the one before.
type basis int

const (
	byDefault basis = iota
	byRepeats
	bySinceLines
	byConfig
)

func (h History) detectBranches() (bool, basis) {
	if votes := h.sinceVotes(); votes != 0 {
		return votes > 0, bySinceLines
	}
	if h.repeatsPatches() {
		return true, byRepeats
	}
	return false, byDefault
}

// sinceVotes reads the "Changelog since" lines of x.y.0 releases. One that
// skips patches is a vote for branches, and one that names a patch is a vote against.
func (h History) sinceVotes() int {
	named := map[string][]*changelog.Release{}
	for _, series := range bySeries(h.releases) {
		named[series[0].Version.Series()] = series
	}
	votes := 0
	for _, release := range h.releases {
		isEarlierPatch := func(r *changelog.Release) bool { return r.Version.IsPatch() && !h.CameAfter(r, release) }
		switch since := release.Since; {
		case since.IsZero() || release.Version.IsPatch() || since.SameSeries(release.Version) || since.IsPrerelease():
		case since.IsPatch():
			votes--
		case slices.ContainsFunc(named[since.Series()], isEarlierPatch):
			votes++
		}
	}
	return votes
}

const (
	// minRepeated is the share of patch notes that a later x.y.0 has to list again
	// to show that it does not build on the patches.
	minRepeated      = 0.3
	minRepeatedWords = 3
)

// repeatsPatches reports whether later x.y.0 releases list many of the patches' notes again, which suggests a
// branch for each series. A patch that came out after the next x.y.0 is not counted: it is a backport, so its
// notes recur in a later series even where each series builds on the earlier patches.
func (h History) repeatsPatches() bool {
	routine := routineTexts(h.releases)
	later := map[noteKey]bool{}
	var next *changelog.Release // the oldest x.y.0 so far
	patchNotes, repeated := 0, 0
	for _, release := range h.releases {
		switch {
		case !release.Version.IsPatch():
			addKeys(later, release, routine)
			if isFinal(release) && !release.Version.IsUnreleased() {
				next = release
			}
		case next != nil && !h.CameAfter(release, next):
			patchNotes += len(release.Notes)
			for _, note := range release.Notes {
				if text, pr := keysOf(note, routine); later[text] || later[pr] {
					repeated++
				}
			}
		}
	}
	return repeated > 0 && float64(repeated) >= minRepeated*float64(patchNotes)
}

// noteKey identifies a note across releases, by its PR or by its text.
type noteKey struct {
	pr   int
	text string
}

// keysOf returns a note's two keys. Either is zero if it would not identify the note.
func keysOf(note *changelog.Note, routine map[string]bool) (text, pr noteKey) {
	if words := comparableText(note, minRepeatedWords); !routine[words] {
		text.text = words
	}
	if len(note.PRs) == 1 {
		pr.pr = note.PRs[0].Number
	}
	return text, pr
}

func addKeys(keys map[noteKey]bool, release *changelog.Release, routine map[string]bool) {
	for _, note := range release.Notes {
		text, pr := keysOf(note, routine)
		keys[text], keys[pr] = true, true
	}
	delete(keys, noteKey{})
}

// routineTexts returns the texts that two patches of a series have, or two x.y.0
// releases, such as "update all dependencies". Repeats of these prove nothing.
func routineTexts(releases []*changelog.Release) map[string]bool {
	type use struct{ text, branch string }
	first, routine := map[use]*changelog.Release{}, map[string]bool{}
	for _, release := range releases {
		u := use{}
		if release.Version.IsPatch() {
			u.branch = release.Version.Series()
		}
		for _, note := range release.Notes {
			u.text = comparableText(note, minRepeatedWords)
			if other := first[u]; other == nil {
				first[u] = release
			} else if !other.Version.SameBase(release.Version) {
				routine[u.text] = true
			}
		}
	}
	return routine
}
