package catalog

import (
	"cmp"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/text/english"
)

// biographer makes lives of one strand of events. It takes them in order, and checks each against the state so far.
type biographer struct {
	*Catalog
	state
	lives    []*Life
	mentions []*Change // those that name the term and do nothing to it, oldest first
}

// state has the events that made a term what it is by now. Each is nil until there is one.
type state struct {
	added, stage, switched, locked, deprecated, restored, end *Event
	// What is announced last, of each sort.
	deprecationNotice, endNotice *Event
}

// stages are in the order that a gate goes through them.
var stages = []changelog.Action{changelog.Alpha, changelog.Beta, changelog.Stable}

func (c *Catalog) livesOf(strand []*Event, mentions []*Change) []*Life {
	b := biographer{Catalog: c, lives: []*Life{{}}, mentions: mentions}
	b.dropUnshipped(strand)
	for _, e := range strand {
		if e.fit == isStep {
			b.take(e)
		}
	}
	if b.end != nil && b.end.Undone == nil && !b.end.ByConfig {
		b.end.Undone = b.laterUse(b.end, b.end.Release, minLaterUses)
	}
	if notice := b.endNotice; notice != nil && notice.Due != nil && b.end == nil && !notice.ByConfig {
		notice.outlived = b.outlived(notice)
	}
	return slices.DeleteFunc(b.lives, func(life *Life) bool {
		life.Steps = slices.DeleteFunc(life.Steps, func(e *Event) bool { return e.fit != isStep })
		return len(life.Steps) == 0
	})
}

// dropUnshipped drops each stage or default that its own release takes back, and the step back too.
func (b *biographer) dropUnshipped(strand []*Event) {
	for _, release := range grouped(strand, b.finalOf) {
		backs := slices.DeleteFunc(slices.Clone(release), func(e *Event) bool { return !e.Undoes || e.Action == changelog.Restored })
		for _, e := range release {
			if e.Undoes || e.Action.Retires() || e.Action == changelog.Added || e.ByConfig {
				continue
			}
			if b.isRevertedAtOnce(e) {
				e.fit = isRepeat
			}
			for _, back := range backs[:min(len(backs), maxTurns)] {
				if slices.Contains(undoes[back.Action], e.Action) && back.First().Index <= e.First().Index {
					e.fit, back.fit = isRepeat, isRepeat
				}
			}
		}
	}
}

// isRevertedAtOnce reports whether an event's change is reverted for good in the release that would have shipped it.
func (b *biographer) isRevertedAtOnce(e *Event) bool {
	return e.Change != nil && slices.ContainsFunc(e.Change.UndoneBy, func(revert *Change) bool {
		first := firstOf(revert)
		return cmp.Or(b.FinalOf(first), first) == b.finalOf(e) && len(revert.UndoneBy) == 0
	})
}

func (b *biographer) take(e *Event) {
	if b.end != nil && e.Action != changelog.Restored && !b.outlives(e) {
		return
	}
	if b.keepsOldName(e) {
		e.Action = changelog.Deprecated
	}
	slot := b.slotOf(e)
	switch {
	case e.isSettled():
	case *slot != nil && e.repeats(*slot):
		b.fold(e, *slot)
		return
	case b.contradicts(e):
		e.fit = isMisfit
		return
	case b.isNoNews(e):
		e.fit = isRepeat
	}
	if e.ends() && b.deprecated != nil && b.deprecated.covers(e) {
		e.Replacement = cmp.Or(e.Replacement, b.deprecated.Replacement)
	}
	b.prepareFor(e)
	life := b.lives[len(b.lives)-1]
	*slot, life.Steps = e, append(life.Steps, e)
}

// keepsOldName reports whether an event is a rename, in a release that says that the old name is only deprecated.
func (s *state) keepsOldName(e *Event) bool {
	return e.Action == changelog.Renamed && e.ends() && !e.isSettled() && s.deprecated != nil && s.deprecated.First() == e.First()
}

// slotOf returns the part of the state that an event sets.
func (s *state) slotOf(e *Event) **Event {
	switch action := e.Action; {
	case e.Announced && action.Ends():
		return &s.endNotice
	case e.Announced:
		return &s.deprecationNotice
	case action.Ends():
		return &s.end
	case action == changelog.Deprecated:
		return &s.deprecated
	case action == changelog.Added:
		return &s.added
	case action == changelog.Restored:
		return &s.restored
	case action == changelog.Locked:
		return &s.locked
	case action == changelog.Enabled, action == changelog.Disabled:
		return &s.switched
	}
	return &s.stage
}

// prepareFor clears the parts of the state that an event outdates.
func (s *state) prepareFor(e *Event) {
	switch {
	case e.Action == changelog.Restored:
		s.deprecated, s.end, s.deprecationNotice, s.endNotice = nil, nil, nil, nil
	case e.Action.Retires():
		s.restored = nil
	case e.Action == changelog.Alpha && e.Undoes:
		s.switched, s.locked = nil, nil
	}
}

// isSettled reports whether the config or a revert decides an event, so that no other note can.
func (e *Event) isSettled() bool { return e.ByConfig || e.implied || e.Undone != nil }

// ends reports whether the term stops working with the event.
func (e *Event) ends() bool { return e.Action.Ends() && !e.Announced }

// repeats reports whether an event says no more than an earlier one of its sort.
func (e *Event) repeats(earlier *Event) bool {
	if e.Announced {
		return e.Forecast == "" || strings.TrimPrefix(e.Forecast, "v") == strings.TrimPrefix(earlier.Forecast, "v")
	}
	return e.Action == earlier.Action && (!e.Action.Retires() || earlier.covers(e) || earlier.Release == e.Release)
}

// covers reports whether what happens to the event's term happens to the other's too.
func (e *Event) covers(other *Event) bool {
	a, b := e.Scope(), other.Scope()
	return (a.Owner == "" || a.Owner == b.Owner) && (a.Within == "" || a.Within == b.Within)
}

// contradicts reports whether the state so far rules an event out.
func (b *biographer) contradicts(e *Event) bool {
	switch {
	case e.Action == changelog.Added:
		return b.isOlderThan(e)
	case e.ends():
		return b.added != nil && b.added.takesNameOf(e)
	case slices.Contains(stages, e.Action):
		return b.stage != nil && !e.Undoes && slices.Index(stages, e.Action) < slices.Index(stages, b.stage.Action)
	}
	return false
}

// takesNameOf reports whether an addition gives a name to a new thing in the release that ends the old one, as
// when a function takes the place of a module. The name then goes on working.
func (e *Event) takesNameOf(end *Event) bool {
	if e.Type != changelog.Name || e.First() != end.First() {
		return false
	}
	now, before := e.noun(), end.noun()
	return now != "" && before != "" && now != before
}

// noun returns the stem of the noun that follows the event's name in its sentence, or "".
func (e *Event) noun() string {
	_, after, _ := strings.Cut(e.Sentence, e.Name)
	word, _, _ := strings.Cut(strings.TrimLeft(after, "`() "), " ")
	if word = strings.TrimRight(word, ".,"); slices.Contains(english.WordsWith(english.Noun), word) {
		return english.NameStem(word)
	}
	return ""
}

// isOlderThan reports whether the term was there before an event. A mention shows that only of a
// gate: any other name may have been another thing's.
func (b *biographer) isOlderThan(e *Event) bool {
	if steps := b.lives[len(b.lives)-1].Steps; len(steps) > 0 {
		return b.follows(e, steps[0])
	}
	if e.Type != changelog.Gate || len(b.mentions) == 0 {
		return false
	}
	first := firstOf(b.mentions[0])
	return !first.Version.SameSeries(e.First().Version) && first.Index > e.First().Index
}

// isNoNews reports whether an event only spells out the state that the term is in anyway.
// An alpha gate is off, and a beta one is on unless a note says otherwise.
func (b *biographer) isNoNews(e *Event) bool {
	switch e.Action {
	case changelog.Disabled:
		isNew := b.added != nil && !b.follows(e, b.added) || b.comesWith(e, changelog.Alpha)
		wasOff := b.comesWith(e, changelog.Beta) || b.stage != nil && b.stage.Action == changelog.Alpha
		return b.switched == nil && !e.Undoes && !isNew && wasOff
	case changelog.Enabled:
		return b.switched == nil && (b.comesWith(e, changelog.Stable) || b.locked != nil)
	case changelog.Deprecated:
		return e.Announced && b.deprecated != nil
	default:
		return false
	}
}

// comesWith reports whether the term gets a stage in an event's release.
func (b *biographer) comesWith(e *Event, stage changelog.Action) bool {
	return b.stage != nil && b.stage.Action == stage && b.finalOf(b.stage) == b.finalOf(e)
}

// follows reports whether an event's release builds on that of an earlier event, and is not the same.
func (b *biographer) follows(e, earlier *Event) bool {
	return b.finalOf(e) != b.finalOf(earlier) && b.has(e.Release, earlier)
}

// has reports whether a release has an event.
func (c *Catalog) has(release *changelog.Release, e *Event) bool {
	return slices.ContainsFunc(e.Passages, func(p changelog.Passage) bool { return c.History.Contains(release, p.Release) })
}

// fold makes one step of an event and its repeat.
func (b *biographer) fold(repeat, step *Event) {
	repeat.fit = isRepeat
	isSameRelease := b.finalOf(repeat) == b.finalOf(step)
	if isSameRelease && step.isToldBetterBy(repeat) {
		*step, *repeat = *repeat, *step
		step.fit, repeat.fit = isStep, isRepeat
	}
	step.Replacement = cmp.Or(step.Replacement, repeat.Replacement)
	if isSameRelease && step.Type == changelog.Name {
		step.Within = cmp.Or(step.Within, repeat.Within)
	} else if repeat.Release == step.Release && repeat.covers(step) {
		step.Owner, step.Within = repeat.Owner, repeat.Within
	}
	// The step gains the releases that would lack it: a backport's, or a pre-release.
	for _, passage := range repeat.Passages {
		if !b.has(passage.Release, step) {
			step.Passages = append(slices.Clip(step.Passages), passage)
		}
	}
	slices.SortStableFunc(step.Passages, func(a, b changelog.Passage) int { return b.Release.Index - a.Release.Index })
}

// isToldBetterBy reports whether a repeat is the better source of a step: a final release
// may have corrected its pre-release, and a note has more to show than a paragraph.
func (e *Event) isToldBetterBy(repeat *Event) bool {
	if e.isSettled() {
		return false
	}
	return repeat.Release.Index < e.Release.Index || repeat.Release == e.Release && e.Change == nil && repeat.Change != nil
}
