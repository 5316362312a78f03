package catalog

import (
	"slices"
	"strings"

	"changesite/internal/changelog"
)

// JoinKinds makes one event, for display, of the facts that say the same of several kinds of an API.
func JoinKinds(events []*Event) []*Event {
	type step struct {
		own                             *Event // for an event that is never joined
		name, when, replacement, detail string
		action                          changelog.Action
		dispute                         *Event
	}
	var joined []*Event
	for _, same := range grouped(events, func(e *Event) step {
		if e.Fact == nil || e.Within == "" {
			return step{own: e}
		}
		return step{nil, e.Name, e.When(), e.Replacement, e.Fact.Detail, e.Action, e.Dispute()}
	}) {
		// A note may name only one of the kinds.
		e := same[max(0, slices.IndexFunc(same, func(e *Event) bool { return e.Fact != nil && e.Fact.Note != nil }))]
		if len(same) > 1 {
			kinds := make([]string, len(same))
			for i, other := range same {
				kinds[i] = other.Within
			}
			e = new(*e)
			e.Within = strings.Join(kinds, ", ")
			e.Sentence = e.statement()
		}
		joined = append(joined, e)
	}
	return joined
}

// JoinLives makes one life, for display, of those that published data gives alike to several kinds of an API.
func JoinLives(lives []*Life) []*Life {
	var joined []*Life
	for _, life := range lives {
		i := slices.IndexFunc(joined, func(other *Life) bool { return slices.EqualFunc(life.Steps, other.Steps, isAlike) })
		if i < 0 {
			joined = append(joined, life)
			continue
		}
		both := &Life{}
		for j, e := range joined[i].Steps {
			both.Steps = append(both.Steps, JoinKinds([]*Event{e, life.Steps[j]})...)
		}
		joined[i] = both
	}
	return joined
}

func isAlike(a, b *Event) bool {
	return a.Fact != nil && b.Fact != nil && a.Fact.Note == b.Fact.Note && len(JoinKinds([]*Event{a, b})) == 1
}

// Subject returns the step that says best whose life it is: the first fact, or else the first of all.
func (l *Life) Subject() *Event {
	return l.Steps[max(0, slices.IndexFunc(l.Steps, func(e *Event) bool { return e.Fact != nil }))]
}
