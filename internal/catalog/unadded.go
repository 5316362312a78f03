package catalog

import (
	"slices"

	"changesite/internal/changelog"
	"changesite/internal/text/english"
)

// addImpliedRemovals removes each term whose addition is reverted for good. Any other note that
// names the term may mean that it was there before, or is still, and then nothing is implied.
func (c *Catalog) addImpliedRemovals() {
	const sentenceLength = 300
	for _, e := range slices.Clone(c.Events) {
		if e.Action != changelog.Added || e.Change == nil || e.Type == changelog.Name && isPlainWord(e.Name) {
			continue
		}
		turns := e.Change.Turns()
		if len(turns) != 1 || !c.isSureRevertOf(turns[0], e.Name) || c.isNamedByOthers(e.Name, e.Change, turns[0].Change) {
			continue
		}
		revert := turns[0].Change
		removal := changelog.Effect{Term: e.Term, Action: changelog.Removed, Program: e.Program, Vague: e.Vague}
		removal.Sentence = english.Excerpt(revert.Main.Body.Plain, sentenceLength)
		c.Events = append(c.Events, &Event{Effect: removal, Change: revert, Passages: passagesOf(revert), implied: true})
	}
}

func (c *Catalog) isNamedByOthers(name string, own ...*Change) bool {
	return slices.ContainsFunc(c.Changes, func(change *Change) bool {
		return slices.ContainsFunc(change.Effects, func(e changelog.Effect) bool { return e.Name == name }) && !slices.Contains(own, change)
	})
}
