package catalog

import (
	"slices"
	"time"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/collect"
	"changesite/internal/diag"
	"changesite/internal/infer/advisory"
)

// advisoryIndex is the ways to look up a product's advisories.
type advisoryIndex struct {
	// Advisories has those that came out last first.
	Advisories []*changelog.Advisory
	// WorstFirst has them by severity.
	WorstFirst []*changelog.Advisory
	// Targets has every release, and every fixed version that the changelogs lack, newest first.
	Targets []advisory.Target
	// Edited is when the notes of [Catalog.UndatedAdvisory] were last committed, if the build could tell.
	Edited time.Time

	advisoryByID map[string]*changelog.Advisory
	datesOf      map[*Series]*seriesDates
	fixedIn      [][]*changelog.Advisory               // by a release's Index
	placeOf      []int                                 // likewise, its place in Targets
	exposures    collect.LazyList[[]advisory.Exposure] // by that place
}

func (c *Catalog) indexAdvisories() {
	c.WorstFirst = advisory.WorstFirst(c.Advisories)
	c.advisoryByID, c.fixedIn = map[string]*changelog.Advisory{}, make([][]*changelog.Advisory, len(c.Releases))
	for _, a := range c.Advisories {
		for _, id := range a.IDs() {
			c.advisoryByID[id] = a
		}
		for _, s := range a.Statements {
			if s.Claim == changelog.Fixes && s.Note != nil {
				change := c.ChangeOf(s.Note)
				change.Fixes = appendUnlessLast(change.Fixes, a)
			}
			if s.Claim == changelog.Fixes && advisory.ExposureOf(c.History, a, advisory.TargetOf(s.Release)) == advisory.Fixed {
				c.fixedIn[s.Release.Index] = appendUnlessLast(c.fixedIn[s.Release.Index], a)
			}
		}
		for _, fix := range a.Fixed {
			if fix.Release != nil {
				c.fixedIn[fix.Release.Index] = appendUnlessLast(c.fixedIn[fix.Release.Index], a)
			}
		}
	}
	c.indexTargets()
	c.indexSeriesDates()
	for _, a := range c.Advisories {
		c.Disagreements = append(c.Disagreements, doubtsAbout(a)...)
	}
}

// doubtsAbout returns where an advisory's sources differ, or leave its versions open.
func doubtsAbout(a *changelog.Advisory) (doubts diag.List) {
	for _, sentence := range a.Disagreements {
		hint := "Records outrank notes, and a version is affected if any record says so."
		if a.Noted != nil {
			hint += " The notes are at " + a.Noted.Source.Origin().Position().String() + "."
		}
		doubts = append(doubts, diag.Noticef(a.Records[0].Position(), "%s: %s", a.ID, sentence).WithHint("%s", hint))
	}
	if a.Incomplete {
		doubts = append(doubts, diag.Noticef(a.Records[0].Position(), "%s: cannot tell from the record which releases it affects", a.ID).
			WithHint("Give it a list of `versions`, or a range of version numbers. Until then, it is listed as one that may apply."))
	}
	return doubts
}

func appendUnlessLast(list []*changelog.Advisory, a *changelog.Advisory) []*changelog.Advisory {
	if len(list) > 0 && list[len(list)-1] == a {
		return list
	}
	return append(list, a)
}

func (c *Catalog) indexTargets() {
	for _, release := range c.Releases {
		c.Targets = append(c.Targets, advisory.TargetOf(release))
	}
	for _, a := range c.Advisories {
		for _, fix := range a.Fixed {
			if fix.Release == nil {
				c.Targets = append(c.Targets, advisory.Target{Version: fix.Version})
			}
		}
	}
	slices.SortStableFunc(c.Targets, func(a, b advisory.Target) int { return version.Compare(b.Version, a.Version) })
	c.Targets = slices.CompactFunc(c.Targets, func(a, b advisory.Target) bool {
		return !a.Listed && version.Compare(a.Version, b.Version) == 0
	})
	for i := len(c.Targets) - 2; i >= 0; i-- {
		if t, below := &c.Targets[i], c.Targets[i+1]; !t.Listed && t.Version.SameSeries(below.Version) {
			t.Release = below.Release
		}
	}
	for place, t := range c.Targets {
		if t.Listed {
			c.placeOf = append(c.placeOf, place)
		}
	}
	c.exposures = make(collect.LazyList[[]advisory.Exposure], len(c.Targets))
}

// Advisory returns the advisory with an id or an alias, or nil.
func (c *Catalog) Advisory(id string) *changelog.Advisory { return c.advisoryByID[id] }

// UndatedAdvisory returns a release that names an advisory's id and has no date, or nil.
func (c *Catalog) UndatedAdvisory() *changelog.Release {
	for _, a := range c.Advisories {
		for _, s := range a.Statements {
			if date, _ := s.Release.Period(); a.ID != "" && date.IsZero() {
				return s.Release
			}
		}
	}
	return nil
}

// Exposure returns where a release stands with an advisory.
func (c *Catalog) Exposure(a *changelog.Advisory, release *changelog.Release) advisory.Exposure {
	return c.Exposures(c.placeOf[release.Index])[a.Index]
}

// PlaceOf returns a version's place in Targets, or -1.
func (c *Catalog) PlaceOf(t advisory.Target) int {
	if t.Listed {
		return c.placeOf[t.Release.Index]
	}
	return slices.IndexFunc(c.Targets, func(other advisory.Target) bool { return version.Compare(other.Version, t.Version) == 0 })
}

// Exposures returns where the target at a place stands with each advisory, by its Index.
func (c *Catalog) Exposures(place int) []advisory.Exposure {
	return c.exposures.Get(place, func() []advisory.Exposure { return c.judge(c.Targets[place]) })
}

// ExposuresOf is like Exposures for any version, such as one from before the changelogs start.
func (c *Catalog) ExposuresOf(t advisory.Target) []advisory.Exposure {
	if place := c.PlaceOf(t); place >= 0 {
		return c.Exposures(place)
	}
	return c.judge(t)
}

func (c *Catalog) judge(t advisory.Target) []advisory.Exposure {
	exposures := make([]advisory.Exposure, len(c.Advisories))
	for i, a := range c.Advisories {
		exposures[i] = c.byDates(a, t, advisory.ExposureOf(c.History, a, t))
	}
	return exposures
}

// UndisputedFix returns the first final version of a fix's series that surely has it. That is a later
// one if the notes still list a record's fix as affected. It returns the fix if there is none.
func (c *Catalog) UndisputedFix(a *changelog.Advisory, fix version.Version) version.Version {
	for place := c.PlaceOf(advisory.Target{Version: fix}); place >= 0 && c.Targets[place].Version.SameSeries(fix); place-- {
		if c.Exposures(place)[a.Index] == advisory.Fixed && !c.Targets[place].Version.IsPrerelease() {
			return c.Targets[place].Version
		}
	}
	return fix
}

// FixedIn returns the advisories that any of the releases is said to fix.
func (c *Catalog) FixedIn(releases ...*changelog.Release) []*changelog.Advisory {
	var advisories []*changelog.Advisory
	for _, release := range releases {
		advisories = append(advisories, c.fixedIn[release.Index]...)
	}
	return collect.Distinct(advisories)
}

// ChangesNaming returns the changes whose notes name an advisory.
func (c *Catalog) ChangesNaming(a *changelog.Advisory) []*Change {
	var changes []*Change
	for _, s := range a.Statements {
		if s.Note != nil {
			changes = append(changes, c.ChangeOf(s.Note))
		}
	}
	return collect.Distinct(changes)
}

// IsSecurityFix reports whether the change fixes an advisory. To name a CVE is not enough.
func (c *Change) IsSecurityFix() bool { return len(c.Fixes) > 0 }
