package catalog

import (
	"slices"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
)

// Regression is a fault that some releases are known to have, with the note that fixes it.
type Regression struct {
	Change *Change
	Fix    *changelog.Note // the change's first listing in its series
	// The releases from Oldest to Newest, in that series, have the fault.
	Oldest, Newest *changelog.Release
}

// indexRegressions finds the regressions that patch releases fix, oldest fix first.
func (c *Catalog) indexRegressions() {
	c.regressions = map[*Series][]*Regression{}
	for _, change := range slices.Backward(c.Changes) {
		stated := c.regressionOf(change)
		if stated == nil {
			continue
		}
		for _, landing := range c.Landings(change) {
			fix := landing.Final
			if fix == nil || !fix.Release.Version.IsPatch() {
				continue
			}
			since := stated.Since
			if own := c.Readings.Of(fix).Regression; own != nil && !own.Since.IsZero() {
				since = own.Since // a backport may name its own series' patch
			}
			if in := c.affectedReleases(change, fix.Release, since); len(in) > 0 {
				c.regressions[landing.Series] = append(c.regressions[landing.Series], &Regression{change, fix, in[len(in)-1], in[0]})
			}
		}
	}
	for _, list := range c.regressions {
		slices.SortStableFunc(list, func(a, b *Regression) int { return b.Fix.Release.Index - a.Fix.Release.Index })
	}
}

// regressionOf returns what a change's notes say of the regression that it fixes, or nil.
func (c *Catalog) regressionOf(change *Change) (stated *changelog.Regression) {
	for _, member := range change.Members {
		if own := c.Readings.Of(member.Note).Regression; own != nil && (stated == nil || stated.Since.IsZero()) {
			stated = own
		}
	}
	return stated
}

// affectedReleases returns the releases before fix, in its series, that have a fault introduced
// in since. If since is zero or no help, that is only the release just before the fix.
func (c *Catalog) affectedReleases(change *Change, fix *changelog.Release, since version.Version) []*changelog.Release {
	dated := !since.IsZero() && version.Compare(since, fix.Version) < 0
	cause := c.Release(since)
	var in []*changelog.Release
	for _, release := range c.Releases[fix.Index+1:] {
		if !release.Version.SameSeries(fix.Version) {
			break
		}
		isInRelease := func(n *changelog.Note) bool { return c.History.Contains(release, n.Release) }
		if release.Version.IsPrerelease() || slices.ContainsFunc(change.Listings, isInRelease) {
			continue
		}
		has := dated && version.Compare(since, release.Version) <= 0
		// A fault from a patch of another series may have been backported to this series at any time.
		if has && since.IsPatch() && !since.SameSeries(fix.Version) {
			has = cause != nil && c.History.Contains(release, cause)
		}
		if len(in) > 0 && !has {
			break
		}
		in = append(in, release)
	}
	return in
}

// RegressionsIn returns the regressions that a release is known to have and that
// a later patch of its series fixes, the earliest fix first.
func (c *Catalog) RegressionsIn(release *changelog.Release) []*Regression {
	var found []*Regression
	for _, r := range c.regressions[c.SeriesOf(release)] {
		if r.Newest.Index <= release.Index && release.Index <= r.Oldest.Index {
			found = append(found, r)
		}
	}
	return found
}

// RegressionsOf returns the regressions that a series' patches fix, the earliest fix first.
func (c *Catalog) RegressionsOf(series *Series) []*Regression { return c.regressions[series] }
