package catalog

import (
	"cmp"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
)

// timeline remembers the last event that was put in it for each scope.
type timeline struct {
	byScope  map[Scope]*Event
	anyOwner map[Scope]*Event
}

func newTimeline() timeline { return timeline{map[Scope]*Event{}, map[Scope]*Event{}} }

func (t timeline) put(e *Event) {
	s := e.Scope()
	t.byScope[s] = e
	s.Owner = ""
	t.anyOwner[s] = e
}

// find returns the scope's event, or nil. An event without a program matches every program.
func (t timeline) find(s Scope) *Event {
	if e := t.byScope[s]; e != nil {
		return e
	}
	if s.Owner == "" {
		return t.anyOwner[s]
	}
	s.Owner = ""
	return t.byScope[s]
}

// linkEvents links each deprecation, rename or removal to the later events that undo it or carry it out. These may
// be in another life, as a note need not say whose flag it means. The events are oldest first.
func linkEvents(events []*Event) {
	restored, ended, offered := newTimeline(), newTimeline(), map[Scope]*Event{}
	deprecated := map[Scope]*Event{}
	for _, e := range slices.Backward(events) {
		s := e.Scope()
		if e.Action.Retires() {
			offer := cmp.Or(offered[s], offered[Scope{Name: s.Name, Within: s.Within}])
			e.Undone = sooner(cmp.Or(e.Undone, restored.find(s)), e.disprovedBy(offer))
			offered[Scope{e.Replacement, s.Owner, s.Within}] = e
			e.outlived = e.outlived || e.isOutlivedBy(offer)
			e.Overtaken = e.Announced && e.isOvertaken(ended.find(s), deprecated[s], deprecated[Scope{Name: s.Name, Owner: s.Owner}])
			if deprecated[s] == nil && e.Action == changelog.Deprecated && !e.Announced {
				deprecated[s] = e
			}
		}
		switch {
		case e.Action == changelog.Restored && !e.implied: // an implied one undoes only its own retirement
			restored.put(e)
		case e.Action.Ends() && (!e.Announced || e.Forecast != "" && e.fit == isStep):
			ended.put(e)
		}
	}
}

// disprovedBy returns offer, an event that offers e's term as a replacement, if e had ended the term in an earlier series,
// or if a later patch gives the old name back.
func (e *Event) disprovedBy(offer *Event) *Event {
	if offer == nil || !e.ends() || e.ByConfig {
		return nil
	}
	isRenamedBack := offer.Name == e.Replacement && offer.Release.Index < e.Release.Index
	if offer.Release.Version.SameSeries(e.Release.Version) && !isRenamedBack || !offer.isAboutProgram(e.Owner) {
		return nil
	}
	return offer
}

// isOutlivedBy reports whether offer recommends a term in or after the release that e announced its end for.
func (e *Event) isOutlivedBy(offer *Event) bool {
	return offer != nil && e.Announced && e.Action.Ends() && e.Due != nil && !e.ByConfig && offer.Change != e.Change &&
		offer.Release.Index <= e.Due.Index && offer.isAboutProgram(e.Owner)
}

// isAboutProgram reports whether an event is a program's, or its note names that program.
func (e *Event) isAboutProgram(owner string) bool {
	return e.Owner == owner || e.Change != nil && strings.Contains(strings.ToLower(e.Change.Main.Body.Plain), owner)
}

// sooner returns the event of the lower release. Either may be nil.
func sooner(a, b *Event) *Event {
	if a == nil || b != nil && b.Release.Index > a.Release.Index {
		return b
	}
	return a
}

// isOvertaken reports whether an announcement is outdated by later events about its term: the next removal or
// rename, or its last deprecations.
func (e *Event) isOvertaken(end *Event, deprecations ...*Event) bool {
	if e.Overtaken || e.outlived || e.Undone != nil || end != nil && (end.Owner == e.Owner || end.Owner == "" || e.Type == changelog.Gate) {
		return true
	}
	// A term that is deprecated again in or after the announced release was not removed in it.
	return e.Due != nil && slices.ContainsFunc(deprecations, func(later *Event) bool {
		return later != nil && later.Change != e.Change && later.Release.Index <= e.Due.Index
	})
}

// linkSuccessors links each event that offers a replacement to the one that retires that in its turn.
func (c *Catalog) linkSuccessors() {
	retirements, all := map[string][]*Event{}, slices.Concat(c.Events, c.Upcoming)
	for _, e := range all {
		if e.Action.Retires() && e.Undone == nil && len(retirements[e.Name]) < maxTurns {
			retirements[e.Name] = append(retirements[e.Name], e)
		}
	}
	for _, e := range all {
		for _, next := range retirements[e.Replacement] {
			// The first counts, unless only a later one says what to use.
			if next.succeeds(e) && (e.Next == nil || e.Next.Replacement == "" && next.Replacement != "") {
				e.Next = next
			}
		}
	}
}

// succeeds reports whether an event retires the very thing that an offer means. One that
// ends the name by then is about an older thing: a release may rename b to c, and a to b.
func (e *Event) succeeds(offer *Event) bool {
	a, b := e.Scope(), offer.Scope()
	if a.Owner != "" && b.Owner != "" && a.Owner != b.Owner || a.Within != "" && a.Within != b.Within {
		return false
	}
	return e.isAfter(offer) || !e.ends() && !isPlainWord(e.Name) && e.Replacement != offer.Name
}

func (e *Event) isAfter(other *Event) bool {
	if e.Fact != nil || other.Fact != nil { // the changelogs may lack a fact's release
		return version.Compare(e.Version(), other.Version()) > 0
	}
	return e.Release.Index < other.Release.Index
}

// maxRenames bounds a chain of replacements.
const maxRenames = 8

// Successors returns the events that retire the event's replacement, the replacement
// of that, and so on. If the last has no Replacement, nothing is left to offer.
func (e *Event) Successors() []*Event {
	var chain []*Event
	for next := e.Next; next != nil && len(chain) < maxRenames && !slices.Contains(chain, next); next = next.Next {
		chain = append(chain, next)
	}
	return chain
}
