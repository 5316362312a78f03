package advisory

import (
	"slices"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/infer/history"
)

// byRecords judges a version by the ranges of an advisory's records. They outrank the notes,
// but a version that the notes call affected is never cleared in silence: it may be affected.
func byRecords(h history.History, a *changelog.Advisory, t Target) Exposure {
	if a.Lists(t.Version) {
		return Affected
	}
	noted := byNotesOf(h, a, t)
	switch {
	case isDisputed(h, a, t, noted), isFixedLaterByNotes(a, t.Version, noted):
		return Unstated
	case hasFixOfSeries(a, t.Version), noted == Fixed:
		return Fixed
	case a.Incomplete, a.MayStartEarlier && isBeforeRanges(a, t.Version), t.Version.IsPrerelease() && mayLackFix(h, a, t):
		return Unstated
	case isPastLastFix(a, t.Version):
		return Fixed
	}
	return Outside
}

// byNotesOf returns where a version would stand without the advisory's records.
func byNotesOf(h history.History, a *changelog.Advisory, t Target) Exposure {
	if a.Noted == nil {
		return Unrelated
	}
	return ExposureOf(h, a.Noted, t)
}

// isDisputed reports whether the notes say outright that a version is affected, or has lost the fix.
// Their "2.0 and later" says nothing of the versions after a record's fix.
func isDisputed(h history.History, a *changelog.Advisory, t Target, noted Exposure) bool {
	if !noted.IsOpen() {
		return false
	}
	isNamed := slices.ContainsFunc(a.Noted.Affected, func(r changelog.Range) bool { return !r.To.IsOpen() && r.Covers(t.Version) })
	isFixed := hasFixOfSeries(a, t.Version) || isPastLastFix(a, t.Version)
	return noted == Affected && (isNamed || !isFixed) || latestClaim(h, a.Noted, t).Claim == changelog.RevertsFix
}

// isFixedLaterByNotes reports whether a version has a record's fix, while the notes put the fix in a later patch of its series.
func isFixedLaterByNotes(a *changelog.Advisory, v version.Version, noted Exposure) bool {
	return noted == Unfixed && hasFixOfSeries(a, v) && FixInSeries(a.Noted, v) >= 0 && !hasFixOfSeries(a.Noted, v)
}

func hasFixOfSeries(a *changelog.Advisory, v version.Version) bool {
	own := FixInSeries(a, v)
	return own >= 0 && version.Compare(v, a.Fixed[own].Version) >= 0
}

func isBeforeRanges(a *changelog.Advisory, v version.Version) bool {
	return !slices.ContainsFunc(a.Affected, func(r changelog.Range) bool { return changelog.Range{From: r.From}.Covers(v) })
}

func isPastLastFix(a *changelog.Advisory, v version.Version) bool {
	return len(a.Fixed) > 0 && version.Compare(v, a.Fixed[0].Version) > 0
}

// mayLackFix reports whether a pre-release is outside the ranges only because records name final releases. It may
// lead up to the first affected release, or have been cut from the main branch before the last patch with the fix.
func mayLackFix(h history.History, a *changelog.Advisory, t Target) bool {
	if slices.ContainsFunc(a.Affected, func(r changelog.Range) bool { return !r.From.IsOpen() && r.From.Version.SameBase(t.Version) }) {
		return true
	}
	if len(a.Fixed) == 0 || !a.Fixed[0].Version.IsPatch() || !t.Version.FollowsSeries(a.Fixed[0].Version) {
		return false
	}
	fix := a.Fixed[0].Release
	return fix == nil || !t.Listed || !h.Contains(t.Release, fix) && !h.CameAfter(t.Release, fix)
}
