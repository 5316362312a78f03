package site

import (
	"bytes"
	"cmp"
	"html/template"
	"strconv"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/site/view"
)

// revertNotices says on a change's page what it reverts, and what reverts it.
func (p *parts) revertNotices(change *catalog.Change) template.HTML {
	if len(change.Reverts)+len(change.RevertedBy) == 0 {
		return ""
	}
	return collectHTML(func(out *bytes.Buffer) {
		for _, relation := range change.Reversals() {
			list := view.LinkList{Label: relation.Label}
			for _, other := range relation.Changes {
				list.Links = append(list.Links, p.changeLinks(other)...)
			}
			p.writeFragment(out, "reverts", &list)
		}
	})
}

// changeLinks names a change in each series that has it, by its PR there and its release.
func (p *product) changeLinks(change *catalog.Change) []view.Link {
	var links []view.Link
	for _, landing := range p.Landings(change) {
		note := cmp.Or(landing.Final, landing.First)
		link := view.Link{URL: href(p.URLs.Note(note)), Text: "a note", Remark: catalog.NameOf(note.Release)}
		number := change.PR
		if len(note.PRs) > 0 && !note.Credits(number) {
			number = note.PRs[0].Number
		}
		if number != 0 {
			link.URL, link.Text = href(p.URLs.PR(number)), "#"+strconv.Itoa(number)
		}
		links = append(links, link)
	}
	return links
}

// revertFacts adds a label for each turn of a change; see [catalog.Catalog.RevertMarks].
func (p *parts) revertFacts(facts []template.HTML, change *catalog.Change, release *changelog.Release) []template.HTML {
	for _, mark := range p.RevertMarks(change, release) {
		label := view.Label{Class: changelog.KindDeprecation, Text: mark.String(), URL: href(p.URLs.Note(mark.Notes[0]))}
		facts = append(facts, p.fragment("label", &label))
	}
	return facts
}

// changeLink names a change by its PR and its release.
func (p *product) changeLink(change *catalog.Change) view.Link {
	link := view.Link{URL: href(p.URLs.Change(change)), Text: "a note", Remark: catalog.NameOf(change.Main.Release)}
	if change.PR != 0 {
		link.Text = "#" + strconv.Itoa(change.PR)
	}
	return link
}
