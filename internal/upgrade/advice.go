package upgrade

import (
	"cmp"
	"slices"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/collect"
	"changesite/internal/infer/advisory"
)

// Advice is a version's known issues, which are advisories and regressions, and the smallest upgrade that fixes them.
type Advice struct {
	Target advisory.Target
	Advisories
	Regressions []*catalog.Regression // that Target has, and a later patch fixes

	// Recommended is the lowest later version of the series with no known
	// issues. It is nil if there is none, or if Target has no issues.
	Recommended *advisory.Target
	// If every version of the series has issues, Best is the lowest version with the fewest, and Beyond is the lowest
	// version of a later series that has none. Either may be nil.
	Best, Beyond *advisory.Target
	// Fewest is set if no later version is free of issues, but one of a later series has fewer than Best.
	Fewest *advisory.Target
	// BestFixes and FewestFixes count the issues of Target that those two do not have.
	BestFixes, FewestFixes int
}

// First returns the upgrade that the advice names first, which is in the same series if any there helps. It may be nil.
func (a Advice) First() *advisory.Target { return cmp.Or(a.Recommended, a.Best, a.Beyond, a.Fewest) }

// Adviser gives advice on a product's versions. Several goroutines may use it.
type Adviser struct {
	catalog *catalog.Catalog
	faults  collect.LazyList[int] // by a target's place in the catalog
}

// NewAdviser returns the adviser for a product.
func NewAdviser(c *catalog.Catalog) *Adviser {
	return &Adviser{catalog: c, faults: make(collect.LazyList[int], len(c.Targets))}
}

// Advise returns the advice for someone who runs from, and is going to to. The two may be equal.
func (a *Adviser) Advise(from, to advisory.Target) Advice {
	advice := Advice{Target: to, Advisories: AdvisoriesBetween(a.catalog, from, to), Regressions: a.regressionsAt(to)}
	place := a.catalog.PlaceOf(to)
	if place < 0 { // it is older than every release
		place = len(a.catalog.Targets)
	}
	least := weigh(len(advice.Open()), len(advice.Regressions))
	for i := place - 1; i >= 0 && least > 0; i-- {
		candidate := &a.catalog.Targets[i]
		faults := a.faultsAt(i)
		if faults >= least || !IsRecommendable(*candidate) || version.Compare(candidate.Version, to.Version) < 0 || a.isDisputed(i) {
			continue
		}
		switch sameSeries := candidate.Version.SameSeries(to.Version); {
		case faults == 0 && sameSeries:
			advice.Recommended, advice.Best, least = candidate, nil, 0
		case faults == 0:
			advice.Beyond, advice.Fewest, least = candidate, nil, 0
		case sameSeries:
			advice.Best, least = candidate, faults
		case faults/perAdvisory < least/perAdvisory: // regressions are known only within a series
			advice.Fewest, least = candidate, faults
		}
	}
	advice.BestFixes, advice.FewestFixes = a.fixedBy(advice.Best, advice), a.fixedBy(advice.Fewest, advice)
	return advice
}

// fixedBy counts the known issues of the advice's version that a later one, which may be nil, does not have.
func (a *Adviser) fixedBy(later *advisory.Target, advice Advice) (fixed int) {
	if later == nil {
		return 0
	}
	exposures := a.catalog.ExposuresOf(*later)
	for _, open := range advice.Open() {
		if !exposures[open.Index].IsOpen() {
			fixed++
		}
	}
	for _, r := range advice.Regressions {
		if version.Compare(r.Fix.Release.Version, later.Version) <= 0 {
			fixed++
		}
	}
	return fixed
}

// IsRecommendable reports whether users can be sent to a version.
func IsRecommendable(t advisory.Target) bool {
	return !t.Version.IsPrerelease() && (!t.Listed || t.Release.IsPublished() && !t.Release.Yanked)
}

// isDisputed reports whether a record says that a target has a fix, and the notes that only a later patch does.
func (a *Adviser) isDisputed(place int) bool {
	v, exposures := a.catalog.Targets[place].Version, a.catalog.Exposures(place)
	return slices.ContainsFunc(a.catalog.Advisories, func(other *changelog.Advisory) bool {
		return other.VersionsStated && exposures[other.Index] == advisory.Unstated &&
			version.Compare(a.catalog.UndisputedFix(other, v), v) > 0
	})
}

// faultsAt counts the known issues of one of the catalog's targets.
func (a *Adviser) faultsAt(place int) int {
	return a.faults.Get(place, func() int {
		open := 0
		for _, exposure := range a.catalog.Exposures(place) {
			if exposure.IsOpen() {
				open++
			}
		}
		return weigh(open, len(a.regressionsAt(a.catalog.Targets[place])))
	})
}

// perAdvisory lets one advisory count for more than any number of regressions.
const perAdvisory = 1 << 16

func weigh(advisories, regressions int) int { return advisories*perAdvisory + regressions }

// regressionsAt returns a version's regressions. For a version that the changelogs lack, these are the regressions
// that a later patch fixes.
func (a *Adviser) regressionsAt(t advisory.Target) []*catalog.Regression {
	if t.Release == nil || !t.Release.Version.SameSeries(t.Version) {
		return nil
	}
	return slices.DeleteFunc(a.catalog.RegressionsIn(t.Release), func(r *catalog.Regression) bool {
		return version.Compare(r.Fix.Release.Version, t.Version) <= 0
	})
}
