package catalog

import (
	"cmp"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/text/english"
)

// Scope tells apart the things that share a name: the --port of each program,
// or the kinds of one API. Each has a life of its own.
type Scope struct {
	Name, Owner, Within string
}

// Scope returns what the event happens to.
func (e *Event) Scope() Scope { return Scope{e.Name, e.Owner, english.NameStem(e.Within)} }

// timeline finds, of the events that were put in it, the last about some scope.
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

// find takes a note that names no program to mean the same as one that does.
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

// linkEvents says of each event what became of it. They run from oldest to newest.
func linkEvents(events []*Event) {
	assignOwners(events)
	restored, retired, ended := newTimeline(), newTimeline(), newTimeline()
	alive, deprecated := map[Scope]*Event{}, map[Scope]*Event{}
	for _, e := range slices.Backward(events) {
		s := e.Scope()
		if e.Action.Retires() {
			if e.Undone = cmp.Or(e.Undone, restored.find(s)); e.Undone == nil && e.Action.Ends() && !e.Announced {
				e.Undone = inLaterSeries(alive[s], e)
			}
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

// inLaterSeries returns later, unless it is in the series of e: the notes of one series come in any order.
func inLaterSeries(later, e *Event) *Event {
	if later == nil || later.First().Version.SameSeries(e.First().Version) {
		return nil
	}
	return later
}

// isOvertaken reports whether a forecast has given way to later events about its
// term: the next that ends it, or its last deprecations.
func (e *Event) isOvertaken(end *Event, deprecations ...*Event) bool {
	if e.Undone != nil || end != nil && (end.Owner == e.Owner || end.Owner == "" || e.Type == changelog.Gate) {
		return true
	}
	// What is still being deprecated on or after its day was not removed on it.
	return e.Due != nil && slices.ContainsFunc(deprecations, func(later *Event) bool {
		return later != nil && later.Change != e.Change && later.Release.Index <= e.Due.Index
	})
}

// assignOwners confines each event to its note's program, but for a gate that
// the programs share: one that some note tells of without naming a program,
// and that never takes the same step twice, as namesakes would.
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
