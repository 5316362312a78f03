package history

import (
	"iter"
	"slices"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
)

// parents yields each release with those that it builds on directly, oldest first.
func (h History) parents(branches bool) iter.Seq2[*changelog.Release, []*changelog.Release] {
	return func(yield func(*changelog.Release, []*changelog.Release) bool) {
		h.timeline.periods = slices.Clone(h.timeline.periods) // guesses narrow them
		var lower []*changelog.Release                        // what a series may start from, oldest first
		for _, series := range slices.Backward(bySeries(h.releases)) {
			started := false
			for i, release := range slices.Backward(series) {
				var parents []*changelog.Release
				if j := slices.IndexFunc(series[i+1:], func(r *changelog.Release) bool { return !h.isLateRespin(r, release) }); j >= 0 {
					parents = append(parents, series[i+1+j])
				}
				if !started {
					points, passed := h.startingPoints(release, lower)
					if parents, started = append(parents, points...), isFinal(release); started {
						lower = append(lower[:passed], slices.DeleteFunc(lower[passed:], isPatch)...) // those stay on their branch
					}
				}
				if h.timeline.follow(release, parents); !yield(release, parents) {
					return
				}
			}
			for _, release := range slices.Backward(series) {
				if !branches || !isPatch(release) {
					lower = append(lower, release)
				}
			}
		}
	}
}

// isLateRespin is true of 8.0.2.1 if it came out after 8.0.3. Any other date that contradicts the order of
// versions in a series is taken for a mistake.
func (h History) isLateRespin(lower, release *changelog.Release) bool {
	return lower.Version.Depth() > 3 && lower.IsPublished() && h.CameAfter(lower, release)
}

// startingPoints returns the releases in lower that release builds on: the newest final one that was out, and any
// pre-release that is newer still. Those in lower[passed:] came out after release.
func (h History) startingPoints(release *changelog.Release, lower []*changelog.Release) (points []*changelog.Release, passed int) {
	for i, other := range slices.Backward(lower) {
		switch {
		case !h.wasOutBefore(other, release):
		case isFinal(other):
			return append(points, other), max(passed, i+1)
		case len(points) == 0:
			points, passed = append(points, other), i+1
		}
	}
	return points, passed
}

// wasOutBefore reports whether other, of a lower series, was there for release to build on.
func (h History) wasOutBefore(other, release *changelog.Release) bool {
	t := h.timeline
	switch {
	case !other.IsPublished() && !other.Version.IsPatch() && other.Version.Major() == release.Version.Major():
		return true // only its notes are a draft, if the next series is out
	case t.surelyAfter(other, release):
		return false
	case isAfterSince(other, release):
		return false
	case t.surelyBefore(other, release):
		return true
	case isListedAbove(other, release) && t.newestFirst:
		return false
	}
	return !other.Version.IsPatch() || !t.parallel && !t.backported[other.Index]
}

// isAfterSince is true of 1.0.2, if 1.1.0 is headed "Changelog since 1.0.1".
func isAfterSince(other, release *changelog.Release) bool {
	since := release.Since
	return since.IsPatch() && since.SameSeries(other.Version) && version.Compare(other.Version, since) > 0
}

func isListedAbove(a, b *changelog.Release) bool { return a.File == b.File && a.Line < b.Line }

func isPatch(release *changelog.Release) bool { return release.Version.IsPatch() }

func isFinal(release *changelog.Release) bool { return !release.Version.IsPrerelease() }

// bySeries cuts the releases into series. Both run from newest to oldest.
func bySeries(releases []*changelog.Release) [][]*changelog.Release {
	var all [][]*changelog.Release
	start := 0
	for i, release := range releases {
		if i+1 == len(releases) || !releases[i+1].Version.SameSeries(release.Version) {
			all, start = append(all, releases[start:i+1]), i+1
		}
	}
	return all
}
