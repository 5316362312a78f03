package catalog

import (
	"slices"

	"changesite/internal/advisory"
	"changesite/internal/changelog"
	"changesite/internal/english"
)

// Turn is a change that takes another back whole, or that brings it back by reverting such a revert.
type Turn struct {
	*Change
	BringsBack bool
}

// maxTurns bounds the work for a change with very many reverts. Real ones have one for each branch.
const maxTurns = 32

// Turns returns a change's reverts, oldest first, and then the reverts of those.
func (c *Change) Turns() []Turn {
	if len(c.UndoneBy) == 0 {
		return nil
	}
	turns := []Turn{{c, true}}
	for i := 0; i < len(turns); i++ {
		for _, revert := range slices.Backward(turns[i].UndoneBy) {
			if len(turns) > maxTurns {
				break
			}
			if !slices.ContainsFunc(turns, func(t Turn) bool { return t.Change == revert }) {
				turns = append(turns, Turn{revert, !turns[i].BringsBack})
			}
		}
	}
	return turns[1:]
}

// turnsOfFix returns what the turns of a note's change do to a fix that it makes.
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

// impliedEvents returns what the turns of a change do to the terms that it retires,
// where their notes do not say so themselves.
func impliedEvents(change *Change) []*Event {
	const sentenceLength = 300
	var events []*Event
	for _, turn := range change.Turns() {
		told := map[string]bool{}
		for _, e := range turn.Effects {
			told[e.Name] = told[e.Name] || e.Action != changelog.Mentioned
		}
		passages := passagesOf(turn.Change)
		for _, e := range change.Effects {
			if !e.Action.Retires() || told[e.Name] {
				continue
			}
			if !turn.BringsBack {
				e = changelog.Effect{Term: e.Term, Action: changelog.Restored, Program: e.Program, Undoes: true}
			}
			e.Sentence = english.Excerpt(turn.Main.Body.Plain, sentenceLength)
			events = append(events, &Event{Effect: e, Change: turn.Change, Passages: passages, implied: true})
		}
	}
	return events
}
