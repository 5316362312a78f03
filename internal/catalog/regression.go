package catalog

import (
	"slices"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/text/markdown"
)

// Regression is a fault that some releases are known to have, with the note or paragraph that tells of its fix.
type Regression struct {
	Change *Change           // nil if only a paragraph tells of it
	Fix    changelog.Passage // the change's first listing in its series, or the paragraph's place
	Text   *markdown.Text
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
			passage := changelog.Passage{Release: fix.Release, Section: fix.Section, Note: fix}
			c.addRegression(&Regression{Change: change, Fix: passage, Text: fix.Body}, change.Listings, since)
		}
	}
	for _, release := range c.Releases {
		c.addProseRegressions(release)
	}
	for _, list := range c.regressions {
		slices.SortStableFunc(list, func(a, b *Regression) int { return b.Fix.Release.Index - a.Fix.Release.Index })
	}
}

// addProseRegressions adds those that a patch release's paragraphs tell of. Where one of
// its notes fixes a regression, the paragraphs are taken to introduce that note.
func (c *Catalog) addProseRegressions(release *changelog.Release) {
	fixesOne := func(note *changelog.Note) bool { return c.Readings.Of(note).Regression != nil }
	if !release.Version.IsPatch() || release.Version.IsPrerelease() || slices.ContainsFunc(release.Notes, fixesOne) {
		return
	}
	for section := range release.Body.All() {
		for _, block := range section.Blocks {
			if stated := c.Readings.RegressionOf(block.Prose); stated != nil {
				place := changelog.Passage{Release: release, Section: section}
				c.addRegression(&Regression{Fix: place, Text: block.Prose.Body}, nil, stated.Since)
			}
		}
	}
}

// addRegression keeps a regression, if some release has it. fixes has the notes that list its fix.
func (c *Catalog) addRegression(r *Regression, fixes []*changelog.Note, since version.Version) {
	if in := c.affectedReleases(fixes, r.Fix.Release, since); len(in) > 0 {
		series := c.SeriesOf(r.Fix.Release)
		r.Oldest, r.Newest, c.regressions[series] = in[len(in)-1], in[0], append(c.regressions[series], r)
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
func (c *Catalog) affectedReleases(fixes []*changelog.Note, fix *changelog.Release, since version.Version) []*changelog.Release {
	dated := !since.IsZero() && version.Compare(since, fix.Version) < 0
	cause := c.Release(since)
	var in []*changelog.Release
	for _, release := range c.Releases[fix.Index+1:] {
		if !release.Version.SameSeries(fix.Version) {
			break
		}
		isInRelease := func(n *changelog.Note) bool { return c.History.Contains(release, n.Release) }
		if release.Version.IsPrerelease() || slices.ContainsFunc(fixes, isInRelease) {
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
