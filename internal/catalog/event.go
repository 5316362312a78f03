package catalog

import (
	"cmp"
	"iter"
	"slices"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
)

// Event is one step in a term's [Life], such as its deprecation.
type Event struct {
	changelog.Effect
	Change   *Change             // nil if it comes from prose
	Passages []changelog.Passage // in each release that mentions it, oldest first
	Release  *changelog.Release  // the one that shipped it: a final one, if any did

	// Fact is set if published data states the event. It then has no Change and no Passages,
	// and Release is the first that has it, which may be later than its [Event.Version].
	Fact *Fact
	// Except has the kinds of an API that the event leaves out, since published data speaks for them.
	Except []string

	// Owner is the program that the event is confined to, or "". Programs may
	// share a gate, so it can be "" where the note names one.
	Owner string
	// Due is the release for which a removal or deprecation is announced, or nil if there is none yet.
	Due *changelog.Release
	// Overtaken marks an announcement that a later note reschedules or carries out.
	Overtaken bool
	// Undone is the next event to show that a retired term is in use again, or nil. It may be
	// another term's, which offers this one in its place, or a note that only uses the term.
	Undone *Event
	// Next is the event that retires the replacement in its turn, or nil.
	Next *Event

	implied  bool // see addImpliedEvents
	outlived bool // notes show the term in use after the release that its end was announced for
	fit      fit
}

// First returns the first release that mentions the event.
func (e *Event) First() *changelog.Release {
	if e.Fact != nil {
		return e.Release
	}
	return e.Passages[0].Release
}

// Shipped returns the passage in the first final release that mentions the event, or else the first.
// For a fact it has only the release.
func (e *Event) Shipped() changelog.Passage {
	if e.Fact != nil {
		return changelog.Passage{Release: e.Release}
	}
	return e.Passages[max(0, slices.IndexFunc(e.Passages, func(p changelog.Passage) bool { return !p.Release.Version.IsPrerelease() }))]
}

// Origin returns the line that tells of the event.
func (e *Event) Origin() changelog.Origin {
	switch passage := e.Shipped(); {
	case e.Fact != nil:
		return e.Fact.Origin.Origin
	case passage.Note != nil:
		return passage.Note.Origin
	default:
		return cmp.Or(passage.Section.Origin, passage.Release.Origin)
	}
}

// Told returns the passages that tell of the event as it happens. Those of a fact are its note's, if that agrees.
func (e *Event) Told() []changelog.Passage {
	if f := e.Fact; f != nil && f.Note != nil && !f.Disputed && !f.Note.Announced {
		return f.Note.Passages
	}
	return e.Passages
}

// IsDue reports whether the event is an announcement whose release has come, and that is not overtaken.
func (e *Event) IsDue() bool { return e.Due != nil && !e.Overtaken }

// indexEvents lists the events of changes and prose, oldest first.
func (c *Catalog) indexEvents() {
	for _, change := range slices.Backward(c.Changes) {
		var passages []changelog.Passage
		for _, e := range change.Effects {
			if e.Action == changelog.Mentioned {
				continue
			}
			if passages == nil {
				passages = passagesOf(change)
			}
			c.Events = append(c.Events, &Event{Effect: e, Change: change, Passages: passages})
		}
	}
	c.addImpliedEvents()
	c.addImpliedRemovals()
	c.addProseEvents()
	c.addReprieves()
	slices.SortStableFunc(c.Events, func(a, b *Event) int {
		return cmp.Or(b.First().Index-a.First().Index, slices.Index(changelog.Actions, a.Action)-slices.Index(changelog.Actions, b.Action))
	})

	for _, event := range c.Events {
		event.Release, event.Due = event.Shipped().Release, c.due(event)
		if first := event.First(); first.Version.IsPrerelease() && c.FinalOf(first) != nil && c.RepeatedBy(first) == nil {
			event.Release = c.FinalOf(first)
		}
	}
}

func (c *Catalog) indexRetirements() {
	c.retiredIn = make([][]*Event, len(c.Releases))
	add := func(release *changelog.Release, event *Event) {
		if list := c.retiredIn[release.Index]; len(list) == 0 || list[len(list)-1] != event {
			c.retiredIn[release.Index] = append(list, event)
		}
	}
	for _, event := range c.Events {
		if !event.Action.Retires() || event.Fact != nil && !event.Fact.Listed {
			continue
		}
		for _, passage := range event.Told() {
			add(passage.Release, event)
		}
		add(event.Release, event)
		if event.IsDue() {
			add(event.Due, event)
		}
	}
}

func passagesOf(change *Change) []changelog.Passage {
	passages := make([]changelog.Passage, 0, len(change.Listings))
	for _, note := range slices.Backward(change.Listings) {
		passages = append(passages, changelog.Passage{Release: note.Release, Section: note.Section, Note: note})
	}
	return passages
}

// addProseEvents makes one event of a sentence that several releases repeat.
func (c *Catalog) addProseEvents() {
	events := map[changelog.Effect]*Event{}
	for _, release := range slices.Backward(c.Releases) {
		for section, e := range c.proseEffects(release) {
			if events[e] == nil {
				events[e] = &Event{Effect: e}
				c.Events = append(c.Events, events[e])
			}
			if told := events[e].Passages; len(told) == 0 || told[len(told)-1].Release != release {
				events[e].Passages = append(events[e].Passages, changelog.Passage{Release: release, Section: section})
			}
		}
	}
}

// proseEffects yields the effects in a release's prose, other than mentions, each with its section.
func (c *Catalog) proseEffects(release *changelog.Release) iter.Seq2[*changelog.Section, changelog.Effect] {
	return func(yield func(*changelog.Section, changelog.Effect) bool) {
		for section := range release.Body.All() {
			for _, block := range section.Blocks {
				for _, e := range c.Readings.OfProse(block.Prose) {
					if e.Action != changelog.Mentioned && !yield(section, e) {
						return
					}
				}
			}
		}
	}
}

// due returns the first final release from the announced version on.
func (c *Catalog) due(event *Event) *changelog.Release {
	announced, ok := version.Parse(event.Forecast)
	if told := event.First().Version; !ok || version.Compare(announced, told) < 0 && !announced.SameSeries(told) {
		return nil
	}
	i, found := version.Search(c.Releases, announced, func(r *changelog.Release) version.Version { return r.Version })
	if found {
		i++
	}
	for _, release := range slices.Backward(c.Releases[:min(i, event.First().Index+1)]) {
		if !release.Version.IsPrerelease() && !release.Version.IsUnreleased() {
			return release
		}
	}
	return nil
}

// RetiredIn returns the deprecations, renames and removals that a release ships
// or announces, and those that were announced for it.
func (c *Catalog) RetiredIn(release *changelog.Release) []*Event { return c.retiredIn[release.Index] }
