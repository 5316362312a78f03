package effect

import (
	"cmp"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/text/english"
	"changesite/internal/text/markdown"
)

// wording is one text in one setting. Notes repeat, so it is read once for all of them.
type wording struct {
	text  *markdown.Text
	above *setting
}

// use is a note or a paragraph that has a wording.
type use struct {
	wording int
	release *changelog.Release
	block   changelog.Block
}

// wordingsOf returns a product's distinct wordings, and every place where one stands.
func wordingsOf(product *changelog.Product, words lexicon) ([]wording, []use) {
	notes := product.NoteCount
	w := walker{
		reader: newReader(words), uses: make([]use, 0, notes+notes/8),
		places: make(map[wording]int, notes), headings: map[heading]*setting{}, settings: map[setting]*setting{},
	}
	for _, release := range product.Releases {
		w.section(release, release.Body, w.share(setting{}))
	}
	return w.wordings, w.uses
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
	// Other prose, such as known issues and advisories, is about faults and other projects.
	readsProse := section.Role.ListsNotes() || section.Role == changelog.RoleProse
	current := own
	for _, block := range section.Blocks {
		switch {
		case block.Section != nil:
			w.section(release, block.Section, own)
		case block.Note != nil && block.Note.ActionRequired:
			breaking := *current
			breaking.breaking = true
			w.add(wording{block.Note.Body, w.share(breaking)}, release, block)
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
	"added": changelog.Added, "renamed": changelog.Renamed,
	"removed": changelog.Removed, "remove": changelog.Removed, "removals": changelog.Removed,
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
	above.chore = cmp.Or(above.chore, clause(r.tokens).namesChores())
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
		case t.widensHeading():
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

// namesChores reports whether a heading is like "Code refactoring" or "Internal changes".
func (c clause) namesChores() bool {
	last := len(c) - 1
	if c.at(last).says("changes", "system") {
		last--
	}
	return c.at(last).isOneOf(english.Chores)
}

// widensHeading reports whether a token may add a second subject to a heading.
func (t *token) widensHeading() bool {
	return t.is(joining) || t.text != "" && english.IsLetter(t.text[0]) && !t.is(adjective|article)
}
