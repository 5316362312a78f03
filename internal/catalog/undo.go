package catalog

import (
	"slices"

	"changesite/internal/changelog"
)

// undoes maps an action to the earlier actions that it can reverse: "restored" reverses "removed".
var undoes = map[changelog.Action][]changelog.Action{
	changelog.Restored: {changelog.Removed, changelog.Renamed, changelog.Deprecated},
	changelog.Alpha:    {changelog.Beta, changelog.Stable, changelog.Enabled, changelog.Locked},
	changelog.Beta:     {changelog.Stable, changelog.Locked},
	changelog.Disabled: {changelog.Enabled},
	changelog.Enabled:  {changelog.Disabled},
}

// linkByEffects links each change to those whose effects it takes back. A revert
// is whole if it undoes all the effects of a change, and has no others.
func (c *Catalog) linkByEffects() {
	type pair struct{ revert, original *Change }
	var pairs []pair
	undone, effects, goesOn := map[pair]int{}, map[*Change]int{}, map[*Change]bool{}
	latest := map[changelog.Action]timeline{}
	for _, action := range changelog.Actions {
		latest[action] = newTimeline()
	}
	for _, e := range c.Events {
		if e.Change == nil || e.Announced || e.implied {
			continue
		}
		if !e.Undoes {
			effects[e.Change]++
			goesOn[e.Change] = goesOn[e.Change] || e.Action != changelog.Disabled
			latest[e.Action].put(e)
			continue
		}
		for _, original := range undoneBy(e, latest) {
			p := pair{e.Change, original.Change}
			if undone[p]++; undone[p] == 1 {
				pairs = append(pairs, p)
			}
		}
	}
	for _, p := range pairs {
		linkRevert(p.revert, p.original, undone[p] >= effects[p.original] && !goesOn[p.revert])
	}
}

// undoneBy returns the events of the latest change that did what e takes back.
func undoneBy(e *Event, latest map[changelog.Action]timeline) []*Event {
	var events []*Event
	for _, action := range undoes[e.Action] {
		if earlier := latest[action].find(e.Scope()); earlier != nil {
			events = append(events, earlier)
		}
	}
	if len(events) == 0 {
		return nil
	}
	last := slices.MinFunc(events, func(a, b *Event) int { return a.First().Index - b.First().Index }).Change
	return slices.DeleteFunc(events, func(earlier *Event) bool { return earlier.Change != last })
}
