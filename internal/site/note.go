package site

import (
	"bytes"
	"cmp"
	"html/template"
	"slices"
	"strconv"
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

// LinkList is links that fold when there are many, for the "links" fragment.
type LinkList struct {
	Label   string
	Links   []Link
	Summary string // set if the list is folded
}

// Label is a kind or a flag, for the "label" fragment.
type Label struct {
	Class, Text, URL string
}

// maxUnfolded keeps a note with eleven SIGs from drowning in them.
const maxUnfolded = 3

func (p *productPages) noteText(note *changelog.Note) template.HTML {
	return p.prose(note.Body, note.Release, note.Section)
}

// writeNote renders a note of a release page. Under its own heading, it does
// not repeat what the heading says.
func (p *productPages) writeNote(out *bytes.Buffer, note *changelog.Note, anchors []string, underHeading bool) {
	change := p.ChangeOf(note)
	text := p.noteText(note)
	facts := make([]template.HTML, 0, 8)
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
	for _, link := range slices.Concat(note.Links, note.Docs) {
		facts = append(facts, p.fragment("link", Link{URL: link.URL, Text: link.Text}))
	}
	elsewhere := make([]Link, 0, len(change.Listings)-1)
	for _, listing := range change.Listings {
		if listing.Release != note.Release {
			elsewhere = append(elsewhere, p.noteLink(listing))
		}
	}
	facts = append(p.authorFacts(facts, note.Authors), p.sigFact(change.SIGs), p.linkList("also in", elsewhere, "release"))
	p.writeFragment(out, "note", &NoteView{
		ID: anchors[0], Aliases: anchors[1:], Filter: p.filterWords(note), Text: text, Facts: joinHTML(facts),
	})
}

func (p *productPages) filterWords(note *changelog.Note) string {
	words := make([]string, 0, 8)
	change := p.ChangeOf(note)
	for _, kind := range change.Kinds {
		words = append(words, "kind:"+kind)
	}
	for _, sig := range change.SIGs {
		words = append(words, "sig:"+sig)
	}
	if p.ShippedBefore(note) {
		words = append(words, "shipped")
	}
	return strings.Join(words, " ")
}

// row returns a change as every list shows it.
func (p *productPages) row(change *catalog.Change) template.HTML { return p.rows[change.Index]() }

func (p *productPages) renderRow(change *catalog.Change) template.HTML {
	view := RowView{}
	for _, note := range change.Wordings() {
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
	view.Facts = joinHTML(append(p.authorFacts(facts, change.Main.Authors), p.sigFact(change.SIGs), p.linkList("in", releases, "release")))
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

func (p *productPages) labels(change *catalog.Change) []template.HTML {
	labels := make([]template.HTML, 0, 8) // callers add more
	if change.ActionRequired {
		labels = append(labels, p.actionLabel())
	}
	for _, kind := range change.Kinds {
		labels = append(labels, p.kindLabel(kind, ""))
	}
	return labels
}

func (p *productPages) actionLabel() template.HTML {
	return p.shared.get("action", func() template.HTML { return p.fragment("label", Label{Class: "action", Text: "Action required"}) })
}

// kindLabel shows a kind by its name, or by the tag that the changelog used.
func (p *productPages) kindLabel(slug, tag string) template.HTML {
	return p.shared.get("kind "+slug+" "+tag, func() template.HTML {
		return p.fragment("label", Label{Class: slug, Text: cmp.Or(tag, p.KindNames[slug]), URL: p.href(p.topicURL("kind", slug))})
	})
}

func (p *productPages) prFact(number int) template.HTML {
	return p.fragment("link", &Link{URL: p.href(p.prURL(number)), Text: "#" + strconv.Itoa(number)})
}

// linkCache holds the links that stand on thousands of pages.
type linkCache struct {
	authors  map[string]template.HTML // by handle
	releases map[*changelog.Release]template.HTML
	series   map[*catalog.Series]template.HTML
}

func (p *productPages) renderLinks() linkCache {
	links := linkCache{map[string]template.HTML{}, map[*changelog.Release]template.HTML{}, map[*catalog.Series]template.HTML{}}
	for _, change := range p.Changes {
		for _, handle := range change.Authors {
			if links.authors[handle] == "" {
				links.authors[handle] = p.fragment("link", Link{URL: p.href(p.topicURL("author", catalog.AuthorSlug(handle))), Text: "@" + handle})
			}
		}
	}
	for _, series := range p.Series {
		links.series[series] = p.fragment("link", p.seriesLink(series))
		for _, release := range series.Releases {
			links.releases[release] = p.fragment("link", p.releaseLink(release))
		}
	}
	return links
}

func (p *productPages) authorFacts(facts []template.HTML, handles []string) []template.HTML {
	for _, handle := range handles {
		facts = append(facts, p.links.authors[handle])
	}
	return facts
}

func (p *productPages) sigLinks(slugs []string) []Link {
	var links []Link
	for _, slug := range slices.Sorted(slices.Values(slugs)) {
		links = append(links, Link{URL: p.href(p.topicURL("sig", slug)), Text: p.SIGNames[slug]})
	}
	return links
}

func (p *productPages) sigFact(slugs []string) template.HTML {
	return p.shared.get("sigs "+strings.Join(slugs, " "), func() template.HTML {
		label := ""
		if p.HasSIGs {
			label = p.sigLabel()
		}
		return p.linkList(label, p.sigLinks(slugs), p.sigLabel())
	})
}

func (p *productPages) linkList(label string, links []Link, noun string) template.HTML {
	if len(links) == 0 {
		return ""
	}
	list := LinkList{Label: label, Links: links}
	if len(links) > maxUnfolded {
		list.Summary = count(len(links), noun)
		if label != noun && label != "" {
			list.Summary = label + " " + links[0].Text + " and " + strconv.Itoa(len(links)-1) + " more"
		}
	}
	return p.fragment("links", &list)
}
