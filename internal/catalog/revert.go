package catalog

import (
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/distinct"
)

// Reversal is the changes that stand in one relation to a change.
type Reversal struct {
	Label   string // "Reverted by"
	Changes []*Change
}

// Reversals returns what reverts the change, and what it reverts.
func (c *Change) Reversals() []Reversal {
	if len(c.Reverts)+len(c.RevertedBy) == 0 {
		return nil
	}
	all := []Reversal{
		{"Reverted by", c.UndoneBy}, {"Partly reverted by", without(c.RevertedBy, c.UndoneBy)},
		{"Reverts", c.Undoes}, {"Partly reverts", without(c.Reverts, c.Undoes)},
	}
	return slices.DeleteFunc(all, func(r Reversal) bool { return len(r.Changes) == 0 })
}

// without returns the changes that are not in some, which is a part of them.
func without(changes, some []*Change) []*Change {
	if len(some) == len(changes) {
		return nil
	}
	return distinct.Of(slices.Concat(some, changes))[len(some):]
}

// linkStatedReverts links each change to those that it takes back by their PR or their text.
func (c *Catalog) linkStatedReverts() {
	titled := map[string][]*Change{}
	for _, change := range c.Changes {
		for _, member := range change.Members {
			if member.Revert == nil {
				continue
			}
			for _, number := range member.Revert.PRs {
				if pr := c.PR(number); pr != nil {
					linkRevert(change, pr.Changes[0], true)
				}
			}
			if title := bareTitle(member.Revert.Title); title != "" && len(member.Revert.PRs) == 0 {
				titled[title] = append(titled[title], change)
			}
		}
	}
	c.linkByTitle(titled)
	c.tidyReverts()
}

// tidyReverts drops the links that were made twice.
func (c *Catalog) tidyReverts() {
	for _, change := range c.Changes {
		change.Reverts, change.RevertedBy = distinct.Of(change.Reverts), distinct.Of(change.RevertedBy)
		change.Undoes, change.UndoneBy = distinct.Of(change.Undoes), distinct.Of(change.UndoneBy)
	}
}

func linkRevert(revert, original *Change, whole bool) {
	// A change cannot be taken back before any release has it.
	if revert == original || revert.Listings[0].Release.Index > original.Listings[len(original.Listings)-1].Release.Index {
		return
	}
	revert.Reverts, original.RevertedBy = append(revert.Reverts, original), append(original.RevertedBy, revert)
	if whole {
		revert.Undoes, original.UndoneBy = append(revert.Undoes, original), append(original.UndoneBy, revert)
	}
}

// bareTitle returns the first line of a text, without a label such as "feat(api):".
func bareTitle(text string) string {
	text, _, _ = strings.Cut(text, "\n")
	if label, rest, ok := strings.Cut(text, ": "); ok && !strings.Contains(label, " ") {
		text = rest
	}
	return strings.ToLower(strings.Trim(text, " ."))
}

// linkByTitle gives each revert the newest change before it that has the text which it quotes.
func (c *Catalog) linkByTitle(reverts map[string][]*Change) {
	for _, change := range c.Changes {
		if len(reverts) == 0 {
			return
		}
		title := bareTitle(change.Main.Body.Plain)
		waiting := reverts[title]
		for ; len(waiting) > 0 && waiting[0].Main.Release.Index <= change.Main.Release.Index; waiting = waiting[1:] {
			linkRevert(waiting[0], change, true)
		}
		if reverts[title] = waiting; len(waiting) == 0 {
			delete(reverts, title)
		}
	}
}

// undoes has, for an action that a note says goes back, those that it takes back.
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
