package catalog

import (
	"slices"

	"changesite/internal/changelog"
)

// effectIndex is what follows from the effects of all notes.
type effectIndex struct {
	Events []*Event // the steps of all lives, oldest first
	// Upcoming has the steps that published data gives versions after the newest release. They
	// have no Release, and so are not in Events.
	Upcoming []*Event
	Terms    []*Term // by slug

	// GateNoun is what the project calls a gate, such as "feature flag".
	GateNoun string

	lives       []*Life
	termsByName map[string]*Term // in lower case
	retiredIn   [][]*Event       // by a release's Index
	statedIn    map[*changelog.Release][]*Event
	regressions map[*Series][]*Regression
}

func (c *Catalog) indexEffects() {
	c.linkStatedReverts()
	c.indexEvents()
	assignOwners(c.Events)
	c.linkByEffects()
	c.tidyReverts()
	c.indexLives()
	c.indexRetirements()
	c.indexTerms()
	c.GateNoun = c.gateNoun()
	c.indexRegressions()
}

// Retires reports whether the change deprecates, renames or removes a term, or announces that.
func (c *Change) Retires() bool {
	return slices.ContainsFunc(c.Effects, func(e changelog.Effect) bool { return e.Action.Retires() })
}

// effectsOf returns what a change's notes do. Where they differ on a term, the
// main release is believed: a pre-release's wording may have been corrected.
func (c *Catalog) effectsOf(change *Change) []changelog.Effect {
	effects := c.Readings.Of(change.Main).Effects
	for _, note := range change.MainWordings()[1:] {
		effects = joinEffects(effects, c.Readings.Of(note).Effects)
	}
	for _, member := range change.Members {
		effects = joinEffects(effects, c.Readings.Of(member.Note).Effects)
	}
	return effects
}

// joinEffects returns first with what more says of other terms, or of those
// that first only mentions. It changes neither.
func joinEffects(first, more []changelog.Effect) []changelog.Effect {
	if len(more) == 0 || slices.Equal(first, more) {
		return first
	}
	settled := make(map[string]bool, len(first)) // false for a mere mention
	for _, e := range first {
		settled[e.Name] = settled[e.Name] || e.Action != changelog.Mentioned || e.ByConfig
	}
	joined, replaced := slices.Clone(first), map[string]bool{}
	for _, e := range more {
		if isSettled, named := settled[e.Name]; !named || !isSettled && e.Action != changelog.Mentioned {
			joined, replaced[e.Name] = append(joined, e), named
		}
	}
	return slices.DeleteFunc(joined, func(e changelog.Effect) bool { return e.Action == changelog.Mentioned && replaced[e.Name] })
}
