// Package history says which releases a release contains.
package history

import (
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/config"
)

// History is the shape of a product's past.
type History struct {
	// Branches is set if patches are made on a branch for each series, as in
	// Kubernetes, so that the next series does not contain them.
	Branches bool
}

// Of returns a product's history: as the config says, or else as its changelogs show.
func Of(product *changelog.Product, configured string) History {
	if configured != "" {
		return History{Branches: configured == config.HistoryBranches}
	}
	if votes := sinceVotes(product.Releases); votes != 0 {
		return History{Branches: votes > 0}
	}
	return History{Branches: repeatsPatches(product.Releases)}
}

// Contains reports whether release has all that other has.
//
// assets/js/compare/upgrade.js has the same rule for the browser.
func (h History) Contains(release, other *changelog.Release) bool {
	a, b := release.Version, other.Version
	switch {
	case other.Index < release.Index:
		return false
	case a.SameSeries(b):
		return true
	case h.Branches && b.IsPatch():
		return false
	case h.Branches && a.Major() == b.Major():
		return true // an alpha may be tagged before the previous series is out
	}
	return !cameLater(other, release)
}

func cameLater(a, b *changelog.Release) bool {
	return !a.Date.IsZero() && !b.Date.IsZero() && a.Date.After(b.Date)
}

// sinceVotes reads the "Changelog since" lines of x.y.0 releases. One that
// skips patches speaks for branches, and one that names a patch against.
func sinceVotes(releases []*changelog.Release) int {
	votes := 0
	for i, release := range releases {
		since := release.Since
		if since.IsZero() || release.Version.IsPatch() || since.SameSeries(release.Version) || since.IsPrerelease() {
			continue
		}
		if since.IsPatch() {
			votes--
			continue
		}
		for _, older := range releases[i+1:] {
			if older.Version.SameSeries(since) && older.Version.IsPatch() && !cameLater(older, release) {
				votes++
				break
			}
		}
	}
	return votes
}

// minRepeated is the share of patch notes that a later x.y.0 has to list again
// to show that it does not build on the patches.
const minRepeated = 0.3

func repeatsPatches(releases []*changelog.Release) bool {
	type identity struct {
		pr   int
		text string
	}
	later := map[identity]bool{}
	var next *changelog.Release // the oldest x.y.0 so far
	patchNotes, repeated := 0, 0
	for _, release := range releases {
		isPatch := release.Version.IsPatch()
		if isPatch && (next == nil || cameLater(release, next)) {
			continue // a linear history explains it as well
		}
		for _, note := range release.Notes {
			var ids []identity
			if text := strings.ToLower(strings.TrimRight(note.Body.Plain, ".")); strings.Count(text, " ") >= 2 {
				ids = append(ids, identity{text: text})
			}
			if len(note.PRs) == 1 {
				ids = append(ids, identity{pr: note.PRs[0].Number})
			}
			seen := false
			for _, id := range ids {
				seen = seen || later[id]
				later[id] = later[id] || !isPatch
			}
			if isPatch {
				patchNotes++
			}
			if isPatch && seen {
				repeated++
			}
		}
		if !isPatch && !release.Version.IsPrerelease() && !release.Version.IsUnreleased() {
			next = release
		}
	}
	return repeated > 0 && float64(repeated) >= minRepeated*float64(patchNotes)
}
