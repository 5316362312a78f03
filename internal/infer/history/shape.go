package history

import (
	"slices"

	"changesite/internal/changelog"
)

// basis is what tells whether a series builds on the patches of the one before.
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
// skips patches speaks for branches, and one that names a patch against.
func (h History) sinceVotes() int {
	named := map[string][]*changelog.Release{}
	for _, series := range bySeries(h.releases) {
		named[series[0].Version.Series()] = series
	}
	votes := 0
	for _, release := range h.releases {
		switch since := release.Since; {
		case since.IsZero() || release.Version.IsPatch() || since.SameSeries(release.Version) || since.IsPrerelease():
		case since.IsPatch():
			votes--
		case slices.ContainsFunc(named[since.Series()], func(r *changelog.Release) bool { return r.Version.IsPatch() && !h.CameAfter(r, release) }):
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

func (h History) repeatsPatches() bool {
	routine := routineTexts(h.releases)
	type identity struct {
		pr   int
		text string
	}
	later := map[identity]bool{}
	var next *changelog.Release // the oldest x.y.0 so far
	patchNotes, repeated := 0, 0
	for _, release := range h.releases {
		patch := release.Version.IsPatch()
		if patch && (next == nil || h.CameAfter(release, next)) {
			continue // a linear history explains it as well
		}
		for _, note := range release.Notes {
			var ids []identity
			if text := tellingText(note, minRepeatedWords); text != "" && !routine[text] {
				ids = append(ids, identity{text: text})
			}
			if len(note.PRs) == 1 {
				ids = append(ids, identity{pr: note.PRs[0].Number})
			}
			seen := false
			for _, id := range ids {
				seen = seen || later[id]
				later[id] = later[id] || !patch
			}
			if patch {
				patchNotes++
			}
			if patch && seen {
				repeated++
			}
		}
		if !patch && isFinal(release) && !release.Version.IsUnreleased() {
			next = release
		}
	}
	return repeated > 0 && float64(repeated) >= minRepeated*float64(patchNotes)
}

// routineTexts returns the texts that two patches of a series have, or two x.y.0
// releases, such as "update all dependencies". That they return says nothing.
func routineTexts(releases []*changelog.Release) map[string]bool {
	type use struct{ text, branch string }
	first, routine := map[use]*changelog.Release{}, map[string]bool{}
	for _, release := range releases {
		u := use{}
		if release.Version.IsPatch() {
			u.branch = release.Version.Series()
		}
		for _, note := range release.Notes {
			u.text = tellingText(note, minRepeatedWords)
			if other := first[u]; other == nil {
				first[u] = release
			} else if !other.Version.SameBase(release.Version) {
				routine[u.text] = true
			}
		}
	}
	return routine
}
