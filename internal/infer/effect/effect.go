// Package effect reads what a product's notes do to the terms that they name,
// what they revert, and which regressions they mend.
//
// A sentence is cut into tokens, whose roles come from the tables in words.go.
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
	"changesite/internal/text/markdown"
)

// wording is one text in one setting. Notes repeat, so it is read once for all of them.
type wording struct {
	text  *markdown.Text
	above *setting
}

// use is a place where a wording stands.
type use struct {
	wording int
	release *changelog.Release
	block   changelog.Block
}

// Read fills in the effects of a product's notes and prose, and its programs.
func Read(product *changelog.Product) {
	texts := make([]string, 0, product.NoteCount)
	for note := range product.Notes() {
		texts = append(texts, note.Body.Plain)
	}
	programs, commands := findPrograms(texts)
	product.Programs = programs

	words := english().with(programs, commands...)
	w := walker{
		reader: newReader(words), uses: make([]use, 0, len(texts)+len(texts)/8),
		places: make(map[wording]int, len(texts)), headings: map[heading]*setting{}, settings: map[setting]*setting{},
	}
	for _, release := range product.Releases {
		w.section(release, release.Body, w.share(setting{}))
	}
	readings := readAll(w.wordings, words)
	known := learnTerms(readings)
	for _, u := range w.uses {
		r := &readings[u.wording]
		if r.effects == nil || slices.ContainsFunc(r.found, func(f found) bool { return f.when != "" }) {
			r.effects = known.effects(r.found, u.release.Version)
		}
		if note := u.block.Note; note != nil {
			note.Effects, note.Revert, note.Regression = corrected(r.effects, note), cmp.Or(note.Revert, ownRevert(r.revert, note.Body, product.Repository)), r.regression
		} else {
			u.block.Prose.Effects = r.effects
		}
	}
}

// corrected returns the effects that the config gave a note, and those that were read for its other terms.
func corrected(read []changelog.Effect, note *changelog.Note) []changelog.Effect {
	var effects []changelog.Effect
	given := map[string]bool{}
	for _, e := range note.Effects {
		if e.ByConfig {
			e.Type = cmp.Or(e.Type, typeOf(e.Name, read))
			e.Sentence = excerpt(strings.ReplaceAll(note.Body.Plain, "\n", " "), 0)
			effects, given[e.Name] = append(effects, e), true
		}
	}
	if effects == nil {
		return read
	}
	return append(effects, slices.DeleteFunc(slices.Clone(read), func(e changelog.Effect) bool { return given[e.Name] })...)
}

// typeOf returns the type that a note gives a name, or else the one that its spelling does.
func typeOf(name string, read []changelog.Effect) changelog.TermType {
	if i := slices.IndexFunc(read, func(e changelog.Effect) bool { return e.Name == name }); i >= 0 {
		return read[i].Type
	}
	return cmp.Or(spell(name, true).typ, changelog.Name)
}

func readAll(wordings []wording, words lexicon) []reading {
	readings := make([]reading, len(wordings))
	var next atomic.Int64
	var work sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(wordings)) {
		work.Go(func() {
			r := newReader(words)
			for i := next.Add(1) - 1; i < int64(len(wordings)); i = next.Add(1) - 1 {
				readings[i] = r.read(wordings[i].text.Plain, *wordings[i].above)
			}
		})
	}
	work.Wait()
	return readings
}

// walker gathers a product's wordings.
type walker struct {
	*reader
	wordings []wording
	uses     []use
	places   map[wording]int
	headings map[heading]*setting
	settings map[setting]*setting
}

type heading struct {
	title string
	above *setting
}

// share returns one pointer for all equal settings.
func (w *walker) share(s setting) *setting {
	if w.settings[s] == nil {
		w.settings[s] = &s
	}
	return w.settings[s]
}

func (w *walker) section(release *changelog.Release, section *changelog.Section, above *setting) {
	h := heading{section.Name(), above}
	own, ok := w.headings[h]
	if !ok {
		own = w.share(w.heading(h.title, *above))
		w.headings[h] = own
	}
	// Prose under these tells of faults and of other projects.
	readsProse := section.Role.ListsNotes() || section.Role == changelog.RoleProse
	current := own
	for _, block := range section.Blocks {
		switch {
		case block.Section != nil:
			w.section(release, block.Section, own)
		case block.Note != nil:
			w.add(wording{block.Note.Body, current}, release, block)
		case block.Prose != nil && readsProse:
			text := block.Prose.Body.Plain
			w.add(wording{block.Prose.Body, own}, release, block)
			if current = own; strings.HasSuffix(text, ":") {
				w.read(text[strings.LastIndexByte(text, '\n')+1:], *own)
				w.leadIn = cmp.Or(w.leadIn, own.leadIn)
				current = w.share(w.setting)
			}
		}
	}
}

func (w *walker) add(p wording, release *changelog.Release, block changelog.Block) {
	i, ok := w.places[p]
	if !ok {
		i, w.places[p], w.wordings = len(w.wordings), len(w.wordings), append(w.wordings, p)
	}
	w.uses = append(w.uses, use{i, release, block})
}

// headingActions has the words of a heading that tell what happens to the terms under it.
var headingActions = map[string]changelog.Action{
	"added": changelog.Added, "removed": changelog.Removed, "remove": changelog.Removed, "removals": changelog.Removed, "renamed": changelog.Renamed,
	"deprecated": changelog.Deprecated, "deprecation": changelog.Deprecated, "deprecations": changelog.Deprecated,
}

// heading returns the setting under a heading such as "Removed", "Deprecated
// metrics" or a program's name. One that joins two things, as "Deprecations and
// removals" does, says nothing of any one term.
func (r *reader) heading(title string, above setting) setting {
	if strings.HasSuffix(title, ":") {
		if r.read(title, above); r.leadIn.action != "" {
			return r.setting
		}
	}
	r.next(title)
	var lead leadIn
	others := 0
	for i, t := range r.tokens {
		switch action := headingActions[strings.ToLower(t.text)]; {
		case action != "":
			lead.action = cmp.Or(lead.action, action)
		case t.is(noun):
			lead.typ = t.typ
		case t.is(program) && i == 0:
			above.program = t.program
		case t.is(aside) && len(r.tokens) <= 2:
			above.aside = true
		case t.text != "" && isLetter(t.text[0]) && !t.is(adjective|article) || t.is(joining):
			others++
		}
	}
	if lead.action != "" && others == 0 {
		lead.text = strings.TrimSuffix(title, ":") + ":"
		above.leadIn = lead
	} else if lead.action != "" || others > 1 {
		above.leadIn = leadIn{}
	}
	return above
}
