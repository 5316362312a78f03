package catalog

import (
	"cmp"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/diag"
	"changesite/internal/facts"
	"changesite/internal/text/english"
)

// Fact is what published data says of an event.
type Fact struct {
	facts.Origin
	Version version.Version // spelled as the changelogs would
	Series  string          // likewise
	Listed  bool            // the changelogs have that very release
	Undated bool            // Version is only the earliest that it can be
	Counted bool            // the source names only the release before
	Detail  string
	// Note is the event of the note that tells of the same step or announces it, or nil.
	Note *Event
	// Disputed says that Note gives another release.
	Disputed bool
}

// IsStated reports whether published data or the config is the source of the event, and no reading of a note.
func (e *Event) IsStated() bool { return e.Fact != nil || e.ByConfig }

// Version returns the version that brings the event, which the changelogs may lack.
func (e *Event) Version() version.Version {
	if e.Fact != nil {
		return e.Fact.Version
	}
	return e.Release.Version
}

// When names that version for readers.
func (e *Event) When() string {
	switch {
	case e.Fact == nil || e.Fact.Listed:
		return NameOf(e.Release)
	case e.Fact.Undated:
		return e.Fact.Version.String() + " or later"
	}
	return e.Fact.Version.String()
}

// Dispute returns the event of a note that gives a fact another release, or nil.
func (e *Event) Dispute() *Event {
	if e.Fact == nil || !e.Fact.Disputed {
		return nil
	}
	return e.Fact.Note
}

// StatedIn returns the steps that published data gives a release, or a version before it that the changelogs lack.
func (c *Catalog) StatedIn(release *changelog.Release) []*Event { return c.statedIn[release] }

// addFacts gives each term of the published data its life, and weighs what was read from the notes against that.
func (c *Catalog) addFacts() {
	if len(c.Facts.Terms) == 0 {
		return
	}
	read := map[string][]*Life{}
	for _, life := range c.lives {
		name := strings.ToLower(life.Steps[0].Name)
		read[name] = append(read[name], life)
	}
	var stated []*Life
	for _, terms := range grouped(c.distinctTerms(), func(t *facts.Term) string { return strings.ToLower(t.Name) }) {
		records := make([]*record, len(terms))
		for i, term := range terms {
			records[i] = &record{Catalog: c, term: term, life: c.lifeOf(term)}
			stated = append(stated, records[i].life)
		}
		weigh(records, read[strings.ToLower(terms[0].Name)])
	}
	c.lives = slices.DeleteFunc(append(stated, c.lives...), func(life *Life) bool { return len(life.Steps) == 0 })
	c.offerNewNames()
	c.reindexEvents()
}

// distinctTerms returns the first statement about each term. A table may repeat a row.
func (c *Catalog) distinctTerms() []*facts.Term {
	var terms []*facts.Term
	first := map[Scope]*facts.Term{}
	isSame := func(a, b facts.Step) bool { return a.Action == b.Action && version.Compare(a.Version, b.Version) == 0 }
	for i := range c.Facts.Terms {
		term := &c.Facts.Terms[i]
		scope := Scope{Name: strings.ToLower(term.Name), Within: english.NameStem(term.Within)}
		if earlier := first[scope]; earlier == nil {
			first[scope], terms = term, append(terms, term)
		} else if !slices.EqualFunc(earlier.Steps, term.Steps, isSame) {
			problem := diag.Noticef(term.Origin.Position(), "this differs from what %s says of %s, which is used",
				earlier.Origin.Position(), fullName(term.Term))
			c.Disagreements = append(c.Disagreements, problem.WithHint("Correct one of the two, or leave one out of `facts`."))
		}
	}
	return terms
}

func (c *Catalog) lifeOf(term *facts.Term) *Life {
	life := &Life{}
	var deprecation *Event
	for _, step := range term.Steps {
		e := c.eventOf(term, step)
		if step.Action == changelog.Deprecated {
			deprecation = e
		} else if deprecation != nil && slices.Contains(stages, step.Action) {
			deprecation.Undone, deprecation = e, nil
		}
		life.Steps = append(life.Steps, e)
	}
	return life
}

// states has what a term is after each step that published data can state.
var states = map[changelog.Action]string{changelog.Enabled: "on by default", changelog.Disabled: "off by default"}

func stateAfter(action changelog.Action) string { return cmp.Or(states[action], string(action)) }

func (c *Catalog) eventOf(term *facts.Term, step facts.Step) *Event {
	release, v := c.releaseWith(step)
	fact := &Fact{Origin: step.Origin, Version: v, Series: c.Spelled(v.Series()), Undated: step.Undated, Counted: step.Counted}
	fact.Detail = step.Detail
	fact.Listed = release != nil && version.Compare(release.Version, v) == 0 && !step.Undated
	e := &Event{Release: release, Fact: fact}
	e.Term, e.Action, e.Replacement, e.Undoes, e.Announced = term.Term, step.Action, step.Replacement, step.Undoes, step.Undated
	e.Sentence = e.statement()
	return e
}

// statement puts a fact into a sentence.
func (e *Event) statement() string {
	subject := "`" + e.Name + "`"
	if e.Within != "" {
		subject += " for " + e.Within
	}
	return strings.TrimSpace(subject + " is " + stateAfter(e.Action) + " in " + e.When() + ". " + e.Fact.Detail)
}

// releaseWith returns the first final release that has a step, or nil, and the step's version as the changelogs would spell it.
func (c *Catalog) releaseWith(step facts.Step) (*changelog.Release, version.Version) {
	text := strings.TrimPrefix(step.Version.String(), "v")
	if step.Version.Depth() == 2 && Latest(c.Releases).Version.Depth() == 3 {
		text += ".0"
	}
	v, ok := version.Parse(c.Spelled(text))
	if !ok {
		v = step.Version
	}
	i, found := version.Search(c.Releases, v, func(r *changelog.Release) version.Version { return r.Version })
	if found {
		i++
	}
	for _, release := range slices.Backward(c.Releases[:i]) {
		if release.Version.IsPrerelease() || release.Version.IsUnreleased() {
			continue
		}
		// After 1.9 may come 2.0.
		isNext := step.Counted && release.Version.Major() > v.Major() && i < len(c.Releases) && v.FollowsSeries(c.Releases[i].Version)
		if isNext || version.Compare(release.Version, v) == 0 {
			v = release.Version
		}
		return release, v
	}
	return nil, v
}

// Spelled puts a "v" before a number, if the changelogs do.
func (c *Catalog) Spelled(number string) string {
	return version.SpelledLike(c.SeriesOf(Latest(c.Releases)).Name, number)
}

// offerNewNames makes each gate the replacement of those that it was once called.
func (c *Catalog) offerNewNames() {
	newNames := map[string]string{}
	for _, term := range c.Facts.Terms {
		for _, former := range term.FormerNames {
			newNames[former] = term.Name
		}
	}
	for _, life := range c.lives {
		for _, e := range life.Steps {
			if name := newNames[e.Name]; name != "" && name != e.Name && e.Action.Retires() {
				e.Replacement = name
			}
		}
	}
}

// reindexEvents lists the steps of all lives anew.
func (c *Catalog) reindexEvents() {
	inOrder := func(a, b *Event) int {
		byAction := slices.Index(changelog.Actions, a.Action) - slices.Index(changelog.Actions, b.Action)
		return cmp.Or(version.Compare(a.Version(), b.Version()), byAction)
	}
	c.Events = slices.DeleteFunc(c.Events, func(e *Event) bool { return e.fit != isStep })
	c.statedIn = map[*changelog.Release][]*Event{}
	for _, life := range c.lives {
		if life.IsStated() {
			slices.SortStableFunc(life.Steps, inOrder)
		}
		for _, e := range life.Steps {
			switch {
			case e.Fact == nil:
			case e.Release == nil:
				c.Upcoming = append(c.Upcoming, e)
			default:
				c.Events, c.statedIn[e.Release] = append(c.Events, e), append(c.statedIn[e.Release], e)
			}
		}
	}
	slices.SortStableFunc(c.Events, inOrder)
	slices.SortStableFunc(c.Upcoming, inOrder)
}

// IsStated reports whether published data gives any of the life's steps.
func (l *Life) IsStated() bool {
	return slices.ContainsFunc(l.Steps, func(e *Event) bool { return e.Fact != nil })
}

// fullName returns a term's name with its kind: "batch/v1 CronJob".
func fullName(term changelog.Term) string { return strings.TrimSpace(term.Name + " " + term.Within) }
