package catalog

import (
	"slices"

	"changesite/internal/changelog"
)

// runUp is a final release with the pre-releases that led to it.
type runUp struct {
	final       *changelog.Release
	prereleases []*changelog.Release
	// repeated counts the pre-releases' changes that the final release lists too. unrepeated has the newest note of
	// each change that it leaves out.
	repeated   int
	unrepeated []*changelog.Note
	repeats    bool
}

const (
	// minRepeatedShare separates the finals that repeat their pre-releases, if with much
	// editing, from those that only pick out a few highlights.
	minRepeatedShare = 0.25
	// minSample is how many changes it takes to judge that. With fewer, a final release is assumed to behave like the
	// product's other final releases.
	minSample = 5
)

func (c *Catalog) indexRunUps() {
	c.runUpOf = make([]*runUp, len(c.Releases))
	var all []*runUp
	repeated, total := 0, 0
	for _, final := range c.Releases {
		if r := c.findRunUp(final); r != nil {
			all, repeated, total = append(all, r), repeated+r.repeated, total+r.repeated+len(r.unrepeated)
		}
	}
	for _, r := range all {
		part, whole := r.repeated, r.repeated+len(r.unrepeated)
		if whole < minSample {
			part, whole = repeated, total
		}
		coversAll := !r.final.Since.IsZero() && !r.final.Since.IsPrerelease() // "Changelog since v1.27.0"
		r.repeats = len(r.final.Notes) > 0 && (coversAll || float64(part) >= minRepeatedShare*float64(whole))
		for _, note := range c.Inherited(r.final) {
			c.changesIn[r.final.Index] = append(c.changesIn[r.final.Index], c.ChangeOf(note))
		}
	}
}

// findRunUp returns nil for a release that no pre-release led to.
func (c *Catalog) findRunUp(final *changelog.Release) *runUp {
	if final.Version.IsPrerelease() {
		return nil
	}
	r, seen := &runUp{final: final}, map[*Change]bool{}
	for _, release := range c.Releases[final.Index+1:] {
		if !release.Version.IsPrerelease() || !release.Version.SameSeries(final.Version) || !c.History.Contains(final, release) {
			break
		}
		r.prereleases, c.runUpOf[release.Index], c.runUpOf[final.Index] = append(r.prereleases, release), r, r
		for _, note := range release.Notes {
			switch change := c.ChangeOf(note); {
			case seen[change]:
			case slices.ContainsFunc(change.Listings, func(listing *changelog.Note) bool { return listing.Release == final }):
				seen[change] = true
				r.repeated++
			default:
				seen[change], r.unrepeated = true, append(r.unrepeated, note)
			}
		}
	}
	return c.runUpOf[final.Index]
}

// FinalOf returns the final release that a pre-release led to. It is nil for one
// that has led to none so far, and for a release that is final itself.
func (c *Catalog) FinalOf(release *changelog.Release) *changelog.Release {
	if r := c.runUpOf[release.Index]; r != nil && r.final != release {
		return r.final
	}
	return nil
}

// RepeatedBy returns a pre-release's final, if that lists its pre-releases' changes
// again. Only then may a change that it leaves out have been taken back.
func (c *Catalog) RepeatedBy(release *changelog.Release) *changelog.Release {
	if final := c.FinalOf(release); final != nil && c.runUpOf[final.Index].repeats {
		return final
	}
	return nil
}

// Inherited returns what a final release ships without listing it, as it does not
// repeat its pre-releases: their newest note of each such change.
func (c *Catalog) Inherited(release *changelog.Release) []*changelog.Note {
	if r := c.runUpOf[release.Index]; r != nil && r.final == release && !r.repeats {
		return r.unrepeated
	}
	return nil
}

// ShippedIn returns the first final release of a landing's series that has the
// change, whether it lists it or inherits it, or nil.
func (c *Catalog) ShippedIn(landing Landing) *changelog.Release {
	switch first := landing.First.Release; {
	case c.FinalOf(first) != nil && c.RepeatedBy(first) == nil:
		return c.FinalOf(first)
	case landing.Final != nil:
		return landing.Final.Release
	}
	return nil
}

// IsPrereleaseOnly reports whether release may lack a change that it builds on: only
// pre-releases list it, and the finals that repeat them have left it out.
func (c *Catalog) IsPrereleaseOnly(change *Change, release *changelog.Release) bool {
	leftOut := false
	for _, note := range change.Listings {
		if c.History.Contains(release, note.Release) {
			final := c.RepeatedBy(note.Release)
			if leftOut = final != nil && c.History.Contains(release, final); !leftOut {
				return false
			}
		}
	}
	return leftOut
}
