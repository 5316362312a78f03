package catalog

import (
	"slices"

	"changesite/internal/changelog"
	"changesite/internal/collect"
	"changesite/internal/infer/advisory"
	"changesite/internal/infer/dedupe"
	"changesite/internal/text/english"
)

// Turn is a full revert of a change, or a revert of such a revert, which brings the change back.
type Turn struct {
	*Change
	Of         *Change // the one that it reverts
	BringsBack bool
}

// maxTurns bounds the work for a change with very many reverts. Real ones have one for each branch.
const maxTurns = 32

// Turns returns a change's reverts, oldest first, and then the reverts of those.
func (c *Change) Turns() []Turn {
	if len(c.UndoneBy) == 0 {
		return nil
	}
	turns := []Turn{{c, nil, true}}
	for i := 0; i < len(turns); i++ {
		for _, revert := range slices.Backward(turns[i].UndoneBy) {
			if len(turns) > maxTurns {
				break
			}
			if !slices.ContainsFunc(turns, func(t Turn) bool { return t.Change == revert }) {
				turns = append(turns, Turn{revert, turns[i].Change, !turns[i].BringsBack})
			}
		}
	}
	return turns[1:]
}

// turnsOfFix returns the reverts and relands of a note's change, as claims about the fix that it makes.
func (c *Catalog) turnsOfFix(note *changelog.Note) []changelog.Statement {
	var statements []changelog.Statement
	for _, turn := range c.ChangeOf(note).Turns() {
		claim := changelog.RevertsFix
		if turn.BringsBack {
			claim = changelog.Fixes
		}
		for _, listing := range turn.Listings {
			statements = append(statements, advisory.StatementOf(listing, claim))
		}
	}
	return statements
}

// addImpliedEvents restores each term whose retirement is reverted, and retires it
// again where that revert is reverted. In any doubt the retirement stands, as an
// audit then reports too much rather than too little.
func (c *Catalog) addImpliedEvents() {
	newest := c.newestDoubts()
	for _, e := range slices.Clone(c.Events) {
		if e.Change == nil || !e.Action.Retires() {
			continue
		}
		turns := e.Change.Turns()
		isDoubt := func(other *Change) bool {
			isTurn := slices.ContainsFunc(turns, func(t Turn) bool { return t.Change == other })
			return other != e.Change && firstOf(other).Index <= e.First().Index && !isTurn
		}
		if len(turns) == 0 || slices.ContainsFunc(newest[e.Name], isDoubt) {
			continue
		}
		c.Events = append(c.Events, c.impliedBy(e, turns)...)
	}
}

// newestDoubts returns, for each term's name, the newest changes that deprecate, rename or remove it, or that name
// it in a revert. Any of them may mean that a revert did not restore the term.
func (c *Catalog) newestDoubts() map[string][]*Change {
	doubts := map[string][]*Change{}
	for _, change := range c.Changes {
		for _, e := range change.Effects {
			if (e.Action.Retires() || c.Readings.Of(change.Main).Revert != nil) && len(doubts[e.Name]) < 2*maxTurns {
				doubts[e.Name] = collect.AppendNew(doubts[e.Name], change)
			}
		}
	}
	return doubts
}

// impliedBy returns the events that follow when a deprecation, rename or removal is reverted or relanded, and
// marks the events that they undo.
func (c *Catalog) impliedBy(retirement *Event, turns []Turn) []*Event {
	const sentenceLength = 300
	var events []*Event
	retired := map[*Change]*Event{retirement.Change: retirement} // by the change that did it
	restores := map[*Change]bool{}
	imply := func(turn Turn, effect changelog.Effect) *Event {
		effect.Sentence = english.Excerpt(turn.Main.Body.Plain, sentenceLength)
		events = append(events, &Event{Effect: effect, Change: turn.Change, Passages: passagesOf(turn.Change), implied: true})
		return events[len(events)-1]
	}
	for _, turn := range turns {
		undone := retired[turn.Of]
		switch {
		case restores[turn.Of]:
			retired[turn.Change] = imply(turn, retirement.Effect)
		case undone != nil && undone.Undone == nil && c.isSureRevertOf(turn, retirement.Name):
			restored := changelog.Effect{Term: retirement.Term, Action: changelog.Restored, Program: retirement.Program, Undoes: true}
			undone.Undone = imply(turn, restored)
			restores[turn.Change] = true
		}
	}
	return events
}

// isSureRevertOf reports whether a revert can be trusted to restore a term. Its note must be a
// plain revert with no effect of its own on the term, and its release must not revert it again.
func (c *Catalog) isSureRevertOf(t Turn, name string) bool {
	isPlain := func(m dedupe.Member) bool {
		revert := c.Readings.Of(m.Note).Revert
		return revert != nil && revert.Plain
	}
	return slices.ContainsFunc(t.Members, isPlain) &&
		!slices.ContainsFunc(t.Effects, func(e changelog.Effect) bool { return e.Name == name && e.Action != changelog.Mentioned }) &&
		!slices.ContainsFunc(t.UndoneBy, func(again *Change) bool { return firstOf(again) == firstOf(t.Change) })
}

func firstOf(change *Change) *changelog.Release {
	return change.Listings[len(change.Listings)-1].Release
}
