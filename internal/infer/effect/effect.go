// Package effect reads what a product's notes do to the terms that they name,
// what they revert, and which regressions they fix.
//
// A sentence is cut into tokens, whose roles come from the vocabulary of the english package.
// The rules then look for a subject and a verb, in either order, and give up
// wherever a word could change the meaning: in doubt, a term is only mentioned.
package effect

import (
	"cmp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"changesite/internal/changelog"
)

// Readings is what all the notes and prose of a product say.
type Readings struct {
	// Programs has the programs that the product's flags belong to.
	Programs Programs

	notes []*Reading // by a note's Index; notes with the same text share one
	prose map[*changelog.Prose]Reading
}

// Reading is what one note says, with the config's corrections applied.
type Reading struct {
	Effects    []changelog.Effect
	Revert     *changelog.Revert     // nil if it names nothing that it reverts
	Regression *changelog.Regression // nil if it fixes none
}

// Of returns what one of the product's notes says.
func (r *Readings) Of(note *changelog.Note) Reading { return *r.notes[note.Index] }

// OfProse returns the effects in a piece of the product's prose.
func (r *Readings) OfProse(prose *changelog.Prose) []changelog.Effect { return r.prose[prose].Effects }

// RegressionOf returns the regression that a piece of the product's prose says is fixed, or nil.
func (r *Readings) RegressionOf(prose *changelog.Prose) *changelog.Regression {
	return r.prose[prose].Regression
}

// Read reads a product's notes and prose. It does not change the product.
func Read(product *changelog.Product) *Readings { return readWith(product, baseLexicon()) }

func readWith(product *changelog.Product, base lexicon) *Readings {
	texts := make([]string, 0, product.NoteCount)
	for note := range product.Notes() {
		texts = append(texts, note.Body.Plain)
	}
	programs, commands := findPrograms(texts)
	words := base.with(programs, commands...)
	wordings, uses := wordingsOf(product, words)
	parses := parseAll(wordings, words)
	known := learnTerms(parses, namesOf(product))

	readings := &Readings{programs, make([]*Reading, product.NoteCount), map[*changelog.Prose]Reading{}}
	shared := make([]*Reading, len(parses))
	for _, u := range uses {
		// "Removed in 1.2" is a forecast in one release and history in another.
		if p := &parses[u.wording]; shared[u.wording] == nil || p.namesVersion() {
			shared[u.wording] = &Reading{known.effects(p.found, u.release.Version), p.revert, p.regression}
		}
		if reading := shared[u.wording]; u.block.Note != nil {
			readings.notes[u.block.Note.Index] = reading.forNote(u.block.Note, product.Repository)
		} else if len(reading.Effects) > 0 || reading.Regression != nil {
			readings.prose[u.block.Prose] = *reading
		}
	}
	return readings
}

// forNote adjusts the reading of a text to one note that has it: to the note's links, and to what the config says of it.
func (r *Reading) forNote(note *changelog.Note, repository changelog.Repository) *Reading {
	if r.Revert == nil && note.StatedRevert == nil && len(note.StatedEffects) == 0 {
		return r
	}
	return &Reading{corrected(r.Effects, note), cmp.Or(note.StatedRevert, ownRevert(r.Revert, note.Body, repository)), r.Regression}
}

// corrected returns the effects that the config gave a note, and those that were read for its other terms.
func corrected(read []changelog.Effect, note *changelog.Note) []changelog.Effect {
	var effects []changelog.Effect
	stated := map[string]bool{}
	for _, e := range note.StatedEffects {
		e.Type = cmp.Or(e.Type, typeOf(e.Name, read))
		e.Sentence = excerpt(strings.ReplaceAll(note.Body.Plain, "\n", " "), 0)
		effects, stated[e.Name] = append(effects, e), true
	}
	return append(effects, slices.DeleteFunc(slices.Clone(read), func(e changelog.Effect) bool { return stated[e.Name] })...)
}

// typeOf returns the type that a note gives a name, or else the one that its spelling does.
func typeOf(name string, read []changelog.Effect) changelog.TermType {
	if i := slices.IndexFunc(read, func(e changelog.Effect) bool { return e.Name == name }); i >= 0 {
		return read[i].Type
	}
	return cmp.Or(spell(name, true).typ, changelog.Name)
}

func parseAll(wordings []wording, words lexicon) []parse {
	parses := make([]parse, len(wordings))
	var next atomic.Int64
	var work sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(wordings)) {
		work.Go(func() {
			r := newReader(words)
			for i := next.Add(1) - 1; i < int64(len(wordings)); i = next.Add(1) - 1 {
				parses[i] = r.read(wordings[i].text.Plain, *wordings[i].above)
			}
		})
	}
	work.Wait()
	return parses
}
