package advisory

import (
	"slices"
	"sort"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/infer/history"
)

// Exposure is where a version stands with an advisory.
type Exposure uint8

// The exposures. None of them says that a version is safe.
const (
	Unrelated Exposure = iota // nothing that is said applies to the version
	Outside                   // the advisory lists the affected versions, and this is not one
	Fixed                     // it has the fix
	Unstated                  // it may be affected: nothing says so either way, or the notes say so against a record
	Unfixed                   // it lacks a fix that came later in its own line, or that was reverted
	Affected                  // the advisory lists it as affected

	Exposures = iota // how many there are
)

// IsOpen reports whether the advisory counts against the version.
func (e Exposure) IsOpen() bool { return e == Unfixed || e == Affected }

// Target is a version that a user may run. It is a release, or a fixed version
// that an advisory names and the changelogs lack.
type Target struct {
	Version version.Version
	// Release is the version's own, or else the nearest below it in its series. It may be nil.
	Release *changelog.Release
	Listed  bool // Release is its own
}

// TargetOf returns a release as a target.
func TargetOf(release *changelog.Release) Target { return Target{release.Version, release, true} }

// ExposureOf returns where a version stands with an advisory. A version that is
// listed as both affected and fixed is fixed.
func ExposureOf(h history.History, a *changelog.Advisory, t Target) Exposure {
	switch {
	case a.Withdrawn != nil:
		return Unrelated
	case a.VersionsStated:
		return byRecords(h, a, t)
	}
	exposure := byNotes(h, a, t)
	if exposure == Unrelated && a.Incomplete && !isPastLastFix(a, t.Version) {
		return Unstated
	}
	return exposure
}

func byNotes(h history.History, a *changelog.Advisory, t Target) Exposure {
	latest := latestClaim(h, a, t)
	own := FixInSeries(a, t.Version)
	hasOwn := own >= 0 && version.Compare(t.Version, a.Fixed[own].Version) >= 0
	switch {
	case latest.Claim == changelog.RevertsFix && (!hasOwn || version.Compare(a.Fixed[own].Version, latest.Release.Version) <= 0):
		return afterRevert(h, a, t)
	case hasOwn:
		return Fixed
	case len(a.Affected) > 0:
		return byRanges(h, a, t, latest.Claim == changelog.Fixes)
	case latest.Claim == changelog.Fixes && !needsLaterPatch(a, own, t):
		return Fixed
	case own >= 0:
		return Unfixed
	}
	return byLaterReleases(h, a, t)
}

// afterRevert judges a version that has lost the fix. The lists of affected versions are from before that.
func afterRevert(h history.History, a *changelog.Advisory, t Target) Exposure {
	if byRanges(h, a, t, false) == Affected {
		return Affected
	}
	return Unfixed
}

// byLaterReleases judges a version of which nothing is stated. A fix that was
// reverted still shows that the releases before it have the fault.
func byLaterReleases(h history.History, a *changelog.Advisory, t Target) Exposure {
	fixedLater := len(a.Fixed) > 0 && version.Compare(t.Version, a.Fixed[0].Version) < 0
	revertedLater := slices.ContainsFunc(a.Statements, func(s changelog.Statement) bool {
		return s.Claim == changelog.RevertsFix && version.Compare(s.Release.Version, t.Version) > 0
	})
	switch {
	case isRevertedLater(a, t), (fixedLater || revertedLater) && !h.Branches:
		return Unfixed
	case fixedLater, isMentionedLater(h, a, t):
		return Unstated // a project with branches would have backported the fix, if it applied
	}
	return Unrelated
}

// needsLaterPatch reports whether a version that contains a claimed fix still lacks
// the patch that its series is listed with, which is a.Fixed[own].
func needsLaterPatch(a *changelog.Advisory, own int, t Target) bool {
	return own >= 0 && !a.Fixed[own].Version.SameBase(t.Version) && a.Fixed[own].Version.IsPatch() && !isRevertedLater(a, t)
}

// FixInSeries returns the index in a.Fixed of the fix in a version's series, or -1.
func FixInSeries(a *changelog.Advisory, v version.Version) int {
	above := sort.Search(len(a.Fixed), func(i int) bool { return version.Compare(a.Fixed[i].Version, v) < 0 })
	for i := max(0, above-1); i < min(above+1, len(a.Fixed)); i++ {
		if a.Fixed[i].Version.SameSeries(v) {
			return i
		}
	}
	return -1
}

// latestClaim returns the newest fix or revert that a version contains, or else the zero Statement.
func latestClaim(h history.History, a *changelog.Advisory, t Target) changelog.Statement {
	if t.Release == nil {
		return changelog.Statement{}
	}
	higher := sort.Search(len(a.Statements), func(i int) bool { return a.Statements[i].Release.Index >= t.Release.Index })
	for _, s := range a.Statements[higher:] {
		if s.Claim != changelog.Mentions && h.Contains(t.Release, s.Release) {
			return s
		}
	}
	return changelog.Statement{}
}

// isRevertedLater reports whether a later release of a version's series takes a fix back. The
// fix that the series is listed with then comes after that.
func isRevertedLater(a *changelog.Advisory, t Target) bool {
	return slices.ContainsFunc(a.Statements, func(s changelog.Statement) bool {
		v := s.Release.Version
		return s.Claim == changelog.RevertsFix && v.SameSeries(t.Version) && version.Compare(v, t.Version) > 0
	})
}

// byRanges judges by the affected versions. It is for a version that has no fix in its own series.
func byRanges(h history.History, a *changelog.Advisory, t Target, containsFix bool) Exposure {
	covering := func(closed bool) bool {
		return slices.ContainsFunc(a.Affected, func(r changelog.Range) bool { return r.To.IsOpen() != closed && r.Covers(t.Version) })
	}
	pastFixes := len(a.Fixed) > 0 && version.Compare(t.Version, a.Fixed[0].Version) > 0
	switch {
	case covering(true):
		return Affected
	case containsFix:
		return Fixed
	case covering(false) && (!pastFixes || isMentionedLater(h, a, t)):
		return Affected
	case t.Version.IsPrerelease() && mayPrecedeFix(a, t.Version):
		return Unstated // advisories list only final releases
	}
	return Outside
}

// mayPrecedeFix reports whether a pre-release is of a series that has a fix, or
// of the one after the newest that has.
func mayPrecedeFix(a *changelog.Advisory, v version.Version) bool {
	return FixInSeries(a, v) >= 0 || len(a.Fixed) > 0 && a.Fixed[0].Version.IsPatch() && v.FollowsSeries(a.Fixed[0].Version)
}

// isMentionedLater reports whether the changelogs first mention an advisory after a version came out.
func isMentionedLater(h history.History, a *changelog.Advisory, t Target) bool {
	return t.Release != nil && len(a.Statements) > 0 && !slices.ContainsFunc(a.Statements, func(s changelog.Statement) bool {
		later := version.Compare(s.Release.Version, t.Version) > 0 || t.Listed && h.CameAfter(s.Release, t.Release)
		return !later && (h.Contains(t.Release, s.Release) || !s.Release.Version.SameSeries(t.Version))
	})
}
