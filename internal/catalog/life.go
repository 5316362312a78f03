package catalog

import (
	"cmp"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/text/english"
)

// Scope tells apart the things that share a name: the --port of each program, or the kinds of one API. Each has
// its own history of events.
type Scope struct {
	Name, Owner, Within string
}

// Scope returns what the event happens to.
func (e *Event) Scope() Scope { return Scope{e.Name, e.Owner, english.NameStem(e.Within)} }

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

// linkEvents links each deprecation, rename or removal to the later events that undo it or follow it up. The
// events are oldest first.
func linkEvents(events []*Event) {
	assignOwners(events)
	restored, retired, ended := newTimeline(), newTimeline(), newTimeline()
	alive, deprecated := map[Scope]*Event{}, map[Scope]*Event{}
	for _, e := range slices.Backward(events) {
		s := e.Scope()
		if e.Action.Retires() {
			e.Undone = cmp.Or(e.Undone, restored.find(s), e.disprovedBy(alive[s]))
			e.Overtaken = e.Announced && e.isOvertaken(ended.find(s), deprecated[s], deprecated[Scope{Name: s.Name, Owner: s.Owner}])
			if e.Replacement != "" {
				e.Next = retired.find(Scope{e.Replacement, s.Owner, s.Within})
			}
			retired.put(e)
			if deprecated[s] == nil && e.Action == changelog.Deprecated && !e.Announced {
				deprecated[s] = e
			}
		}
		switch {
		case e.Action == changelog.Restored && !e.implied: // an implied one undoes only its own retirement
			restored.put(e)
		case e.Action.Ends() && (!e.Announced || e.Forecast != ""):
			ended.put(e)
		case e.Action == changelog.Added, e.Action == changelog.Alpha, e.Action == changelog.Beta:
			alive[s] = e
		}
	}
}

// disprovedBy returns later, an event that shows the term in use, if e had removed or renamed the
// term. An event in the same series proves nothing, as the notes of one series come in any order.
func (e *Event) disprovedBy(later *Event) *Event {
	if later == nil || !e.Action.Ends() || e.Announced || later.First().Version.SameSeries(e.First().Version) {
		return nil
	}
	return later
}

// isOvertaken reports whether an announcement is outdated by later events about its term: the next removal or
// rename, or its last deprecations.
func (e *Event) isOvertaken(end *Event, deprecations ...*Event) bool {
	if e.Undone != nil || end != nil && (end.Owner == e.Owner || end.Owner == "" || e.Type == changelog.Gate) {
		return true
	}
	// A term that is deprecated again in or after the announced release was not removed in it.
	return e.Due != nil && slices.ContainsFunc(deprecations, func(later *Event) bool {
		return later != nil && later.Change != e.Change && later.Release.Index <= e.Due.Index
	})
}

// assignOwners limits each event to the program that its note names. The exception is a gate
// that all programs share: some note names it without a program, and no two programs take it
// through the same step, as two different gates of one name would.
func assignOwners(events []*Event) {
	type step struct {
		name   string
		action changelog.Action
	}
	shared, namesakes, programs := map[string]bool{}, map[string]bool{}, map[step]string{}
	for _, e := range events {
		if e.Type != changelog.Gate || e.Announced {
			continue
		}
		name := strings.ToLower(e.Name)
		shared[name] = shared[name] || e.Program == ""
		if program, taken := programs[step{name, e.Action}]; taken && program != e.Program && e.Action != changelog.Added {
			namesakes[name] = true
		}
		programs[step{name, e.Action}] = e.Program
	}
	for _, e := range events {
		if name := strings.ToLower(e.Name); e.Type != changelog.Gate || !shared[name] || namesakes[name] {
			e.Owner = e.Program
		}
	}
}

// maxRenames bounds a chain of replacements.
const maxRenames = 8

// Successors returns the events that retire the event's replacement, the
// replacement of that, and so on. A deprecation that offers nothing ends the chain.
func (e *Event) Successors() []*Event {
	var chain []*Event
	for next := e.Next; next != nil && len(chain) < maxRenames; next = next.Next {
		if next.Replacement == "" && (!next.Action.Ends() || next.Announced) || next.Undone != nil {
			break
		}
		chain = append(chain, next)
	}
	return chain
}
