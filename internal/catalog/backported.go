package catalog

import (
	"slices"
	"time"

	"changesite/internal/changelog"
	"changesite/internal/infer/advisory"
)

// seriesDates tells how a series stands to the security fixes of the others. Either date may be zero.
type seriesDates struct {
	start        time.Time // of its first final release
	lastBackport time.Time // of its last security fix that a higher series has too
}

func (c *Catalog) indexSeriesDates() {
	c.datesOf = make(map[*Series]*seriesDates, len(c.Series))
	for _, series := range c.Series {
		dates := &seriesDates{}
		for _, release := range series.Releases {
			if !release.Version.IsPrerelease() {
				dates.start = release.Date
			}
		}
		c.datesOf[series] = dates
	}
	for _, a := range c.Advisories {
		for _, fix := range a.Fixed[min(1, len(a.Fixed)):] {
			if fix.Release == nil {
				continue
			}
			if dates := c.datesOf[c.SeriesOf(fix.Release)]; fix.Release.Date.After(dates.lastBackport) {
				dates.lastBackport = fix.Release.Date
			}
		}
	}
}

// byDates corrects an exposure that rests only on the fixes of other series, for a project that patches several at a time.
func (c *Catalog) byDates(a *changelog.Advisory, t advisory.Target, exposure advisory.Exposure) advisory.Exposure {
	if exposure != advisory.Unrelated && exposure != advisory.Unfixed || c.History.Branches || !t.Listed || !hasOnlyFixes(a) {
		return exposure
	}
	dates := c.datesOf[c.SeriesOf(t.Release)]
	isBefore := func(fix changelog.Fix, date time.Time) bool {
		return fix.Release != nil && !fix.Release.Date.IsZero() && fix.Release.Date.Before(date)
	}
	if exposure == advisory.Unrelated {
		// A series that started after the fix has it, though git may show only a cherry-pick.
		if newest := a.Fixed[0]; isBefore(newest, dates.start) && newest.Release.Index > t.Release.Index &&
			(!t.Version.IsPrerelease() || isBefore(newest, t.Release.Date)) {
			return advisory.Fixed
		}
		return exposure
	}
	// A series that still got backports would have got this one, if it applied. A feature release's fix may be too big for that.
	for _, fix := range a.Fixed {
		wasLeftOut := isBefore(fix, dates.lastBackport.AddDate(0, 0, 1)) && fix.Version.IsPatch() &&
			!fix.Version.SameSeries(t.Version) && fix.Release.Index <= t.Release.Index
		if !wasLeftOut {
			return exposure
		}
	}
	return advisory.Unstated
}

// hasOnlyFixes reports whether all that is known of an advisory's versions is where it is fixed.
func hasOnlyFixes(a *changelog.Advisory) bool {
	isRevert := func(s changelog.Statement) bool { return s.Claim == changelog.RevertsFix }
	return len(a.Fixed) > 0 && len(a.Affected) == 0 && !a.IsStated() && a.Withdrawn == nil && !slices.ContainsFunc(a.Statements, isRevert)
}
