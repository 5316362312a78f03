package catalog

import (
	"cmp"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/collect"
	"changesite/internal/text/english"
)

// Life is the history of one thing that has a term's name. Things may share a name side
// by side, as each program's --port does, or one after another.
type Life struct {
	// Steps has each change of state once, oldest first.
	Steps []*Event
}

// IsPutOff reports whether a step announces an end for a release that later notes show to have kept the term.
func (l *Life) IsPutOff(notice *Event) bool {
	due, ok := version.Parse(notice.Forecast)
	if !ok || !notice.Overtaken || !notice.Action.Ends() {
		return false
	}
	if notice.outlived {
		return true
	}
	for _, step := range l.Steps[slices.Index(l.Steps, notice)+1:] {
		when := step.Version()
		if step.Fact == nil {
			when = step.First().Version
		}
		if later, ok := version.Parse(step.Forecast); ok && step.Action.Ends() {
			when = later
		}
		if isLater := version.Compare(when, due) > 0 && !when.SameSeries(due); isLater || step.ends() {
			return isLater && step.Action != changelog.Restored
		}
	}
	return false
}

// Scope tells apart the things that share a name: the --port of each program, or the kinds of one API.
type Scope struct {
	Name, Owner, Within string
}

// Scope returns what the event happens to.
func (e *Event) Scope() Scope { return Scope{e.Name, e.Owner, english.NameStem(e.Within)} }

// fit is how an event fits the other events of its term.
type fit int

const (
	isStep   fit = iota
	isRepeat     // it is true, but changes nothing
	isMisfit     // the other notes contradict it, so it is only a mention
)

// indexLives checks each event against the others of its term, and leaves only the steps of lives in Events.
func (c *Catalog) indexLives() {
	mentions := c.mentionsOfEventful()
	for _, events := range grouped(c.Events, func(e *Event) string { return e.Name }) {
		slices.SortStableFunc(events, c.inOrderOfLife)
		mentions := mentions[events[0].Name]
		for _, strand := range c.strandsOf(events) {
			c.lives = append(c.lives, c.livesOf(strand, mentions)...)
		}
	}
	for _, e := range c.Events {
		if e.fit == isMisfit && e.Change != nil {
			e.Change.takeBack(e.Effect)
		}
	}
	c.Events = slices.DeleteFunc(c.Events, func(e *Event) bool { return e.fit == isMisfit })
	linkEvents(c.Events) // a repeat may still put off a forecast
	c.Events = slices.DeleteFunc(c.Events, func(e *Event) bool { return e.fit == isRepeat })
	for _, life := range c.lives {
		life.endClaims()
	}
	c.addFacts()
	c.linkSuccessors()
}

// endClaims lets what shows a removed term in use again end its deprecation too.
func (l *Life) endClaims() {
	last := l.Steps[len(l.Steps)-1]
	for _, e := range l.Steps {
		if last.ends() && last.Undone != nil && e.Action.Retires() {
			e.Undone, e.Overtaken = cmp.Or(e.Undone, last.Undone), e.Announced
		}
	}
}

// grouped returns the items of each key, in the order of their first.
func grouped[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	places := map[K]int{}
	for _, e := range items {
		i, ok := places[key(e)]
		if !ok {
			i, places[key(e)], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], e)
	}
	return groups
}

// strandsOf splits one name's events by the thing that they happen to. A note that does
// not say whose flag or parameter it means joins the others, if those all mean the same.
func (c *Catalog) strandsOf(events []*Event) [][]*Event {
	var scopes []Scope
	isGate, isAPI := false, false
	for _, e := range events {
		if scope := e.Scope(); scope != (Scope{Name: e.Name}) && len(scopes) < 2 {
			scopes = collect.AppendNew(scopes, scope)
		}
		isGate = isGate || e.Type == changelog.Gate
		isAPI = isAPI || e.Type == changelog.API
	}
	if isGate {
		return gateStrands(events)
	}
	if len(scopes) < 2 && !isAPI {
		return [][]*Event{events}
	}
	if isAPI {
		return grouped(events, (*Event).Scope)
	}
	return c.scopeStrands(events)
}

// scopeStrands splits events by their scopes. A pre-release's note that has none joins the final's note of the same step.
func (c *Catalog) scopeStrands(events []*Event) [][]*Event {
	type step struct {
		action  changelog.Action
		release *changelog.Release
	}
	told := map[step]Scope{}
	for _, e := range events {
		if e.Owner+e.Within != "" {
			told[step{e.Action, c.finalOf(e)}] = e.Scope()
		}
	}
	return grouped(events, func(e *Event) Scope {
		if scope, ok := told[step{e.Action, c.finalOf(e)}]; ok && e.Owner+e.Within == "" && e.Release.Version.IsPrerelease() {
			return scope
		}
		return e.Scope()
	})
}

// gateStrands is strandsOf for the name of a gate. The method or plugin that a feature
// brings often has the gate's name, and is no part of the gate's life.
func gateStrands(events []*Event) [][]*Event {
	type key struct {
		owner      string
		isNamesake bool
	}
	return grouped(events, func(e *Event) key {
		isOther := e.Type != changelog.Gate && !e.ByConfig
		if isOther && e.Action == changelog.Added {
			e.fit = isMisfit
		}
		return key{e.Owner, isOther && e.Action.Retires()}
	})
}

// inOrderOfLife sorts by the final release. In one release a term is added first, then it gets its stage, and
// the rest follows in the order of the pre-releases.
func (c *Catalog) inOrderOfLife(a, b *Event) int {
	rank := func(e *Event) int {
		isStage := slices.Contains(stages, e.Action) || e.Action == changelog.Locked
		return slices.Index([]bool{e.Action == changelog.Added, isStage && !e.Undoes, true}, true)
	}
	return cmp.Or(c.finalOf(b).Index-c.finalOf(a).Index, rank(a)-rank(b), b.First().Index-a.First().Index)
}

// finalOf returns the release that an event leads up to.
func (c *Catalog) finalOf(e *Event) *changelog.Release {
	return cmp.Or(c.FinalOf(e.Release), e.Release)
}

// takeBack makes a mere mention of one of the change's effects.
func (c *Change) takeBack(effect changelog.Effect) {
	// Other changes may share the list.
	c.Effects = slices.DeleteFunc(slices.Clone(c.Effects), func(e changelog.Effect) bool {
		return e.Name == effect.Name && e.Action == effect.Action && e.Announced == effect.Announced && e.Program == effect.Program
	})
	if !slices.ContainsFunc(c.Effects, func(e changelog.Effect) bool { return e.Name == effect.Name }) {
		term := changelog.Term{Name: effect.Name, Type: effect.Type}
		c.Effects = append(c.Effects, changelog.Effect{Term: term, Action: changelog.Mentioned})
	}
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
