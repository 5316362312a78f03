package catalog

import (
	"cmp"
	"slices"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/diag"
	"changesite/internal/facts"
	"changesite/internal/text/english"
)

// record is the life that published data gives a term. The steps that were read from notes are weighed against it.
type record struct {
	*Catalog
	term *facts.Term
	life *Life
	// hasShared says that it has absorbed a life that names no program.
	hasShared bool
}

// weigh settles the lives that were read for one name, by the records of that name.
func weigh(records []*record, read []*Life) {
	// The record of a whole API version takes what those of its kinds leave.
	slices.SortStableFunc(records, func(a, b *record) int { return min(len(b.term.Within), 1) - min(len(a.term.Within), 1) })
	for _, r := range records {
		for _, life := range read {
			if len(life.Steps) > 0 && r.isOf(life, read) {
				r.absorb(life)
			}
		}
	}
	for _, life := range read {
		if records[0].term.Type == changelog.API && len(life.Steps) > 0 && life.Steps[0].Within == "" {
			life.Steps = slices.DeleteFunc(life.Steps, func(e *Event) bool { return !standsForOtherKinds(e, records) })
		}
	}
}

// isOf reports whether a life that was read is that of the record's term, and not of a namesake: another
// kind of the API, one program's own gate, or the plugin that a gate brings.
func (r *record) isOf(life *Life, all []*Life) bool {
	if r.term.Type == changelog.API {
		return r.term.Within == "" || life.Steps[0].Scope().Within == english.NameStem(r.term.Within)
	}
	isShared := func(l *Life) bool {
		return slices.ContainsFunc(l.Steps, func(e *Event) bool { return e.Type == changelog.Gate && e.Owner == "" })
	}
	agrees := slices.ContainsFunc(life.Steps, func(e *Event) bool { return r.sameStep(e) != nil })
	return isShared(life) || agrees && (life.Steps[0].Owner == "" || !r.hasShared && !slices.ContainsFunc(all, isShared))
}

// absorb moves the steps that still stand into the record's life.
func (r *record) absorb(read *Life) {
	r.hasShared = r.hasShared || read.Steps[0].Owner == ""
	for _, e := range read.Steps {
		if r.admits(e) {
			r.life.Steps = append(r.life.Steps, e)
		} else {
			e.fit = isMisfit
		}
	}
	read.Steps = nil
}

// admits reports whether a read event stays a step of its own. The config outranks the data, as it is the only way to correct that.
func (r *record) admits(e *Event) bool {
	same, other := r.sameStep(e), r.stated(e.Action)
	switch {
	case e.ByConfig:
		r.drop(cmp.Or(same, other))
	case e.Announced:
		r.settleNotice(e)
	case same != nil:
		same.toldBy(e)
		return false
	case other != nil && other.Fact.Undated && !facts.InLaterSeries(other.Version(), e.Version().NextSeries()):
		// The note dates it. The last stage may be the removal itself, in the series before the earliest.
		r.drop(other)
	case other != nil && other.Fact.Counted && e.Owner == "" && e.Version().NextSeries().SameSeries(other.Version()):
		// Pages often end the last stage in the very series that refuses the gate. To follow them would pass an upgrade that breaks.
		r.disagree(e, other.Fact.Origin, "has it up to that series",
			"The site follows the note. Correct the last `toVersion`, or the note's effect.")
		r.drop(other)
	case r.isInGap(e) && (other == nil || isSwitch(e.Action)):
		r.noteGap(e)
	case r.contradicts(e):
		r.dispute(e)
		return false
	default:
		return !r.repeats(e)
	}
	return true
}

// standsForOtherKinds confines what a note says of a whole API version to the kinds that the data leaves
// open. It reports false if a kind outlives that removal, since the note then meant only some kinds.
func standsForOtherKinds(e *Event, kinds []*record) bool {
	if !e.Action.Retires() {
		return true
	}
	for _, r := range kinds {
		same, other := r.sameStep(e), r.stated(e.Action)
		switch {
		case e.ByConfig:
			r.drop(other)
			continue
		case e.Announced:
			r.noteNotice(e)
			r.markIfOutlived(e)
		case same != nil:
			same.toldBy(e)
		case e.Action.Ends() && r.serves(e.Version()):
			r.dispute(e)
			e.fit = isMisfit
		}
		if other != nil {
			e.Except = append(e.Except, r.term.Within)
		}
	}
	return e.fit == isStep
}

// stated returns the data's last step with an action, or nil. A rename counts as a removal.
func (r *record) stated(action changelog.Action) *Event {
	for _, step := range slices.Backward(r.life.Steps) {
		if step.Fact != nil && isSameAction(step.Action, action) {
			return step
		}
	}
	return nil
}

func isSameAction(a, b changelog.Action) bool { return a == b || a.Ends() && b.Ends() }

func isSwitch(a changelog.Action) bool { return a == changelog.Enabled || a == changelog.Disabled }

// sameStep returns the data's step that a read event agrees with, or nil. A gate is added with its first stage.
func (r *record) sameStep(e *Event) *Event {
	for i, step := range r.life.Steps {
		isSame := isSameAction(step.Action, e.Action) || e.Action == changelog.Added && i == 0 && r.term.Type == changelog.Gate
		if step.Fact != nil && isSame && !e.Announced && !step.Announced && step.Version().SameSeries(e.Version()) {
			return step
		}
	}
	return nil
}

func (r *record) drop(step *Event) {
	r.life.Steps = slices.DeleteFunc(r.life.Steps, func(e *Event) bool { return e == step })
}

// toldBy keeps a note that agrees beside a stated step, unless a closer one is there.
func (e *Event) toldBy(note *Event) {
	if told := e.Fact.Note; told == nil || e.Fact.Disputed || told.Announced || told.Action != e.Action {
		e.Fact.Note, e.Fact.Disputed = note, false
	}
	if e.Action.Retires() && note.Within == e.Within {
		e.Replacement = cmp.Or(e.Replacement, note.Replacement)
	}
}

func (r *record) isInGap(e *Event) bool { return !r.term.Covers(e.Version()) }

// serves reports whether the data says that a version's series still has the term.
func (r *record) serves(v version.Version) bool {
	removal := r.stated(changelog.Removed)
	return r.term.Covers(v) && (removal == nil || facts.InLaterSeries(removal.Version(), v))
}

// settleNotice ends the doubt about an announcement whose outcome the data gives.
func (r *record) settleNotice(e *Event) {
	r.noteNotice(e)
	if step := r.stated(e.Action); step != nil && !step.Fact.Undated {
		e.Overtaken, e.outlived = true, false
	}
	r.markIfOutlived(e)
}

// markIfOutlived marks an announced removal if the data still has the term in the announced release.
func (r *record) markIfOutlived(e *Event) {
	if forecast, ok := version.Parse(e.Forecast); ok && e.Action.Ends() && r.serves(forecast) {
		e.Overtaken, e.outlived = true, true
	}
}

// noteNotice keeps an announcement that came true beside its step, for want of a note in that release.
func (r *record) noteNotice(e *Event) {
	forecast, ok := version.Parse(e.Forecast)
	if step := r.stated(e.Action); ok && step != nil && step.Fact.Note == nil && step.Version().SameSeries(forecast) {
		step.Fact.Note = e
	}
}

// contradicts reports whether the data rules out an event that it has no step for. The table of APIs knows
// no stages, many pages of gates leave out locks and deprecations, and none follows each patch.
func (r *record) contradicts(e *Event) bool {
	removal := r.stated(changelog.Removed)
	switch {
	case removal != nil && !removal.Fact.Undated && facts.InLaterSeries(e.Version(), removal.Version()):
		return true
	case e.Action == changelog.Deprecated, e.Action == changelog.Locked:
		return r.stated(e.Action) != nil
	case r.term.Type != changelog.Gate:
		return e.Action.Ends() || e.Action == changelog.Restored
	case isSwitch(e.Action):
		return !e.Version().IsPatch() && r.defaultIn(e.Version()) != e.Action
	}
	return true
}

// repeats reports whether an event says no more than the data's steps do.
func (r *record) repeats(e *Event) bool {
	removal := r.stated(changelog.Removed)
	return r.term.Type == changelog.Gate && isSwitch(e.Action) && !e.Version().IsPatch() ||
		e.Action == changelog.Deprecated && removal != nil && removal.Version().SameSeries(e.Version())
}

func (r *record) defaultIn(v version.Version) changelog.Action {
	action := changelog.Disabled
	for _, step := range r.term.Steps {
		if isSwitch(step.Action) && !facts.InLaterSeries(step.Version, v) {
			action = step.Action
		}
	}
	return action
}

// dispute lists a note that the data overrules, and keeps it beside the step that it gives another release.
func (r *record) dispute(e *Event) {
	origin, says := r.term.Origin, "has no such step"
	if step := r.stated(e.Action); step != nil {
		origin, says = step.Fact.Origin, "says "+step.When()
		if step.Fact.Note == nil {
			step.Fact.Note, step.Fact.Disputed = e, true
		}
	}
	r.disagree(e, origin, says, "The site follows the facts. If the note is right, state its effect under `notes` in the config.")
}

// noteGap lists a note that goes beyond the data, which may only be out of date.
func (r *record) noteGap(e *Event) {
	if e.Action.Ends() || r.term.Type == changelog.Gate && slices.Contains(stages, e.Action) {
		r.disagree(e, r.term.Origin, "says nothing of that release", "The site follows the note. Bring the facts up to date.")
	}
}

func (r *record) disagree(e *Event, origin facts.Origin, says, hint string) {
	problem := diag.Noticef(e.Origin().Position(), "this note is read as: %s is %s in %s, but %s %s",
		fullName(r.term.Term), stateAfter(e.Action), e.Version(), origin.Position(), says)
	r.Disagreements = append(r.Disagreements, problem.WithHint("%s", hint))
}
