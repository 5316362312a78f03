package site

import (
	"bytes"
	"cmp"
	"html/template"
	"slices"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/site/view"
)

func (p *parts) noteText(note *changelog.Note) template.HTML {
	return p.texts.Get(note.Index, func() template.HTML { return p.prose(note.Body, note.Release, note.Section) })
}

// plainOf returns the words of notes, each on lines of its own.
func plainOf(notes []*changelog.Note) string {
	texts := make([]string, len(notes))
	for i, note := range notes {
		texts[i] = note.Body.Plain
	}
	return strings.Join(texts, "\n")
}

// noteWriter renders the notes of one release page. Each uses the memory of the last.
type noteWriter struct {
	*parts
	view      view.Note
	elsewhere []view.Link
}

// write renders a note. Under its own heading, it does not repeat what the heading says.
func (p *noteWriter) write(out *bytes.Buffer, note *changelog.Note, underHeading bool) {
	change := p.ChangeOf(note)
	anchors, guessed := p.URLs.Anchors(note)
	text := p.noteText(note)
	facts := p.revertFacts(p.view.FactList[:0], change, note.Release)
	if change.ActionRequired && (!underHeading || note.Section.Role != changelog.RoleAction) {
		facts = append(facts, p.actionLabel())
	}
	for _, kind := range change.Kinds {
		switch own := len(note.Kinds) > 0 && kind == note.Kinds[0]; {
		case own && note.Tag != "":
			text = p.kindLabel(kind, note.Tag) + " " + text // where the changelog has it
		case !own || !underHeading:
			facts = append(facts, p.kindLabel(kind, ""))
		}
	}
	for _, pr := range note.PRs {
		facts = append(facts, p.prFact(pr.Number))
	}
	for _, link := range p.creditLinks(note, note.Docs) {
		facts = append(facts, p.fragment("link", &link))
	}
	p.elsewhere = p.elsewhere[:0]
	for _, listing := range change.Listings {
		if listing.Release != note.Release {
			p.elsewhere = append(p.elsewhere, p.noteLink(listing))
		}
	}
	facts = append(p.authorFacts(facts, note.Authors), p.sigFacts(change).folded, p.linkList("also in", p.elsewhere, "release"))
	facts = slices.DeleteFunc(append(facts, p.guessMarks(guessed)), func(fact template.HTML) bool { return fact == "" })
	p.view = view.Note{ID: anchors[0], Aliases: anchors[1:], Filter: p.filterWords(note), Text: text, FactList: facts}
	p.writeFragment(out, "note", &p.view)
}

func (p *parts) filterWords(note *changelog.Note) string {
	words := make([]byte, 0, 128)
	change := p.ChangeOf(note)
	for _, kind := range change.Kinds {
		words = append(append(words, " kind:"...), kind...)
	}
	for _, sig := range change.SIGs {
		words = append(append(words, " sig:"...), sig...)
	}
	if p.ShippedBefore(note) {
		words = append(words, " shipped"...)
	}
	return strings.TrimPrefix(string(words), " ")
}

// row returns a change as every list shows it.
func (p *parts) row(change *catalog.Change) template.HTML {
	return p.rows.Get(change.Index, func() template.HTML {
		v := p.rowView(change)
		v.Long = hasLongText(change)
		return p.fragment("change", v)
	})
}

// wholeRow is for feeds, where no script could open a clamped row.
func (p *parts) wholeRow(change *catalog.Change) template.HTML {
	if hasLongText(change) {
		return p.fragment("change", p.rowView(change))
	}
	return p.row(change)
}

// hasLongText reports whether a change's row is clamped.
func hasLongText(change *catalog.Change) bool {
	lines := 0
	for _, note := range change.Wordings {
		lines += linesOf(note.Body)
	}
	return lines > maxListLines
}

func (p *parts) rowView(change *catalog.Change) *view.Row {
	v := &view.Row{}
	for _, note := range change.Wordings {
		if note.Release != change.Main.Release {
			v.Texts = append(v.Texts, p.linkList("In the notes of", []view.Link{p.noteLink(note)}, "release"))
		}
		v.Texts = append(v.Texts, p.noteText(note))
	}
	facts := p.labelFacts(p.revertFacts(make([]template.HTML, 0, usualFacts), change, nil), change)
	if change.PR != 0 {
		facts = append(facts, p.prFact(change.PR))
	}
	releases := make([]view.Link, 0, len(change.Series))
	for _, landing := range p.Landings(change) {
		releases = append(releases, p.noteLink(cmp.Or(landing.Final, landing.First)))
	}
	v.Facts = joinHTML(append(p.authorFacts(facts, change.Main.Authors), p.sigFacts(change).folded, p.linkList("in", releases, "release")))
	return v
}

// rowList returns changes as one list.
func (p *parts) rowList(changes []*catalog.Change) template.HTML { return listOf(changes, p.row) }

func listOf(changes []*catalog.Change, row func(*catalog.Change) template.HTML) template.HTML {
	list := make([]template.HTML, 0, piecesOfItem*len(changes))
	for _, change := range changes {
		list = appendItem(list, row(change))
	}
	return view.Join(list, "")
}

const piecesOfItem = 3

func appendItem(list []template.HTML, row template.HTML) []template.HTML {
	return append(list, "<li>", row, "</li>")
}
