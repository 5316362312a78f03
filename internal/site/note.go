package site

import (
	"bytes"
	"cmp"
	"html/template"
	"slices"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
)

// NoteView is a note on its release page, for the "note" fragment.
type NoteView struct {
	ID      string
	Aliases []string // its other anchors
	Filter  string   // words such as "kind:bug sig:node shipped"
	Text    template.HTML
	Facts   template.HTML // labels, PRs, authors, SIGs and other releases
}

// RowView is a change in a list, for the "change" fragment.
type RowView struct {
	Texts []template.HTML
	Facts template.HTML
}

func (p *productPages) noteText(note *changelog.Note) template.HTML {
	return p.texts.Get(note.Index, func() template.HTML { return p.prose(note.Body, note.Release, note.Section) })
}

// writeNote renders a note of a release page. Under its own heading, it does
// not repeat what the heading says.
func (p *productPages) writeNote(out *bytes.Buffer, note *changelog.Note, anchors []string, underHeading bool) {
	change := p.ChangeOf(note)
	text := p.noteText(note)
	facts := make([]template.HTML, 0, 8)
	if change.ActionRequired && (!underHeading || note.Section.Role != changelog.RoleAction) {
		facts = append(facts, p.facts.action)
	}
	for _, kind := range change.Kinds {
		switch own := len(note.Kinds) > 0 && kind == note.Kinds[0]; {
		case own && note.Tag != "":
			text = p.kindLabel(kind, note.Tag) + " " + text // where the changelog has it
		case !own || !underHeading:
			facts = append(facts, p.facts.kinds[kind])
		}
	}
	for _, pr := range note.PRs {
		facts = append(facts, p.prFact(pr.Number))
	}
	for _, link := range slices.Concat(note.Links, note.Docs) {
		facts = append(facts, p.fragment("link", Link{URL: link.URL, Text: link.Text}))
	}
	elsewhere := make([]Link, 0, len(change.Listings)-1)
	for _, listing := range change.Listings {
		if listing.Release != note.Release {
			elsewhere = append(elsewhere, p.noteLink(listing))
		}
	}
	facts = append(p.authorFacts(facts, note.Authors), p.facts.sigs[change.Index].folded, p.linkList("also in", elsewhere, "release"))
	p.writeFragment(out, "note", &NoteView{
		ID: anchors[0], Aliases: anchors[1:], Filter: p.filterWords(note), Text: text, Facts: joinHTML(facts),
	})
}

func (p *productPages) filterWords(note *changelog.Note) string {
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
func (p *productPages) row(change *catalog.Change) template.HTML {
	return p.rows.Get(change.Index, func() template.HTML { return p.renderRow(change) })
}

func (p *productPages) renderRow(change *catalog.Change) template.HTML {
	view := RowView{}
	for _, note := range change.Wordings {
		view.Texts = append(view.Texts, p.noteText(note))
	}
	facts := p.labels(change)
	if change.PR != 0 {
		facts = append(facts, p.prFact(change.PR))
	}
	var releases []Link
	for _, landing := range p.Landings(change.Listings) {
		releases = append(releases, p.noteLink(cmp.Or(landing.Final, landing.First)))
	}
	view.Facts = joinHTML(append(p.authorFacts(facts, change.Main.Authors), p.facts.sigs[change.Index].folded, p.linkList("in", releases, "release")))
	return p.fragment("change", &view)
}

// rowList returns changes as one list.
func (p *productPages) rowList(changes []*catalog.Change) template.HTML {
	if len(changes) == 0 {
		return ""
	}
	size := 0
	for _, change := range changes {
		size += len(p.row(change)) + len("<li></li>")
	}
	var b strings.Builder
	b.Grow(size)
	for _, change := range changes {
		b.WriteString("<li>")
		b.WriteString(string(p.row(change)))
		b.WriteString("</li>")
	}
	return template.HTML(b.String())
}
