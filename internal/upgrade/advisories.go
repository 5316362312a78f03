package upgrade

import (
	"slices"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/infer/advisory"
)

// Outcome is what an upgrade does about an advisory.
type Outcome string

// The outcomes. An advisory that concerns neither version of the upgrade has none.
const (
	Mended    Outcome = "fixed"      // the upgrade fixes it
	Affects   Outcome = "affected"   // it lists the target as affected
	LacksFix  Outcome = "unfixed"    // the target lacks a fix that came later
	NotStated Outcome = "not_stated" // nothing says where the target stands
)

// OutcomeOf returns the outcome, given how the advisory applies before and after the upgrade.
func OutcomeOf(from, to advisory.Exposure) Outcome {
	switch {
	case to == advisory.Affected:
		return Affects
	case to == advisory.Unfixed:
		return LacksFix
	case to == advisory.Fixed && from != advisory.Fixed && from != advisory.Outside, to == advisory.Outside && from == advisory.Affected:
		return Mended
	case to == advisory.Unstated, to == advisory.Unrelated && (from.IsOpen() || from == advisory.Unstated):
		return NotStated
	}
	return ""
}

// Advisories is a product's advisories by their outcome, each list with the worst first.
type Advisories struct {
	Mended, Affects, LacksFix, NotStated []*changelog.Advisory
}

// Open returns those that affect the target, or whose fix it lacks.
func (a Advisories) Open() []*changelog.Advisory { return slices.Concat(a.Affects, a.LacksFix) }

// AdvisoriesBetween returns what an upgrade does about each advisory. If the two versions are equal, it returns
// the advisories that apply to that version.
func AdvisoriesBetween(c *catalog.Catalog, from, to advisory.Target) Advisories {
	var sorted Advisories
	before, after := c.ExposuresOf(from), c.ExposuresOf(to)
	for _, a := range c.WorstFirst {
		switch OutcomeOf(before[a.Index], after[a.Index]) {
		case Mended:
			sorted.Mended = append(sorted.Mended, a)
		case Affects:
			sorted.Affects = append(sorted.Affects, a)
		case LacksFix:
			sorted.LacksFix = append(sorted.LacksFix, a)
		case NotStated:
			sorted.NotStated = append(sorted.NotStated, a)
		}
	}
	return sorted
}
