package browser

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"time"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/collect"
	"changesite/internal/links/linked"
	"changesite/internal/links/urls"
	"changesite/internal/site/search"
)

// searchable reads a product for the search index.
type searchable struct{ *linked.Product }

// SearchCorpus returns all that search can find of a product.
func SearchCorpus(product *linked.Product) search.Corpus {
	p := searchable{product}
	drafts := map[string]string{}
	corpus := search.Corpus{
		Documents: p.documents(), SIGLabel: p.SIGLabel, SIGForms: p.SIGForms, Subjects: p.subjects(),
		Labels: map[string]map[string]string{"sig": p.SIGNames, "kind": p.KindNames, "release": drafts},
	}
	if len(p.Site.Products) > 1 {
		corpus.Product, corpus.Title = p.Name, cmp.Or(p.Title, p.Name)
	}
	if latest := catalog.Latest(p.Releases); latest.IsPublished() {
		corpus.Latest = latest.Version.String()
	}
	for _, release := range p.Releases {
		name := release.Version.String()
		corpus.Releases = append(corpus.Releases, search.Page{Name: name, URL: p.URLs.Release(release)})
		if marked := catalog.NameOf(release); marked != name {
			drafts[name] = marked
		}
	}
	for _, a := range p.Advisories {
		for _, id := range a.IDs() {
			corpus.CVEs = append(corpus.CVEs, search.Page{Name: id, URL: p.URLs.Advisory(a)})
		}
	}
	for _, author := range p.Authors {
		corpus.Authors = append(corpus.Authors, search.Page{Name: author.Name, URL: p.URLs.Topic(urls.Authors, author.Slug)})
	}
	for _, address := range append([]string{p.Repository.URL}, p.Repository.Former...) {
		if parsed, err := url.Parse(address); err == nil && parsed.Path != "" {
			corpus.Repositories = append(corpus.Repositories, strings.Trim(parsed.Path, "/"))
		}
	}
	return corpus
}

// documents returns each release's changes, and then its prose.
func (p searchable) documents() []search.Document {
	documents := make([]search.Document, 0, len(p.Changes)+2*len(p.Releases))
	ofChange, ofSection := make([]int, len(p.Changes)), map[*changelog.Section]int{}
	ofProse := map[string]int{} // an advisory appears in several releases, and is found once
	changes, dates := p.Changes, sortingDates(p.Releases)
	records := p.recordDocuments()
	for _, release := range p.Releases {
		first := len(documents)
		for ; len(changes) > 0 && changes[0].Main.Release == release; changes = changes[1:] {
			ofChange[changes[0].Index] = len(documents)
			documents = append(documents, p.changeDocument(changes[0]))
		}
		for section := range release.Sections() {
			doc, ok := p.proseDocument(release, section)
			if !ok {
				continue
			}
			i, seen := ofProse[doc.Title+doc.Text]
			if seen {
				documents[i].Releases = slices.Compact(append(documents[i].Releases, doc.Releases...))
			} else {
				doc.URL, i = p.URLs.Section(release, section), len(documents)
				documents = append(documents, doc)
			}
			ofProse[doc.Title+doc.Text], ofSection[section] = i, i
		}
		documents = append(documents, records[release]...)
		documents = append(documents, p.statedDocuments(release)...)
		for i := first; i < len(documents); i++ {
			documents[i].Date = dates[release.Index]
		}
	}
	for _, a := range p.Advisories {
		for _, s := range a.Statements {
			if s.Note != nil {
				addAdvisory(&documents[ofChange[p.ChangeOf(s.Note).Index]], a, s.Claim)
			} else if i, ok := ofSection[s.Section]; ok {
				addAdvisory(&documents[i], a, s.Claim)
			}
		}
	}
	return documents
}

// sortingDates returns a day for each release. One without a date takes that of the
// release below it.
func sortingDates(releases []*changelog.Release) []time.Time {
	dates := make([]time.Time, len(releases))
	var below time.Time
	for i, release := range slices.Backward(releases) {
		if first, _ := release.Period(); !first.IsZero() {
			below = first
		}
		dates[i] = below
	}
	return dates
}

func addAdvisory(doc *search.Document, a *changelog.Advisory, claim changelog.Claim) {
	doc.CVEs = append(doc.CVEs, a.IDs()...) // an id may stand only in a link's address
	doc.Security = collect.AppendNew(doc.Security, search.Advisory)
	if claim == changelog.Fixes {
		doc.Security = collect.AppendNew(doc.Security, search.SecurityFix)
	}
	if a.Severity != "" {
		doc.Security = collect.AppendNew(doc.Security, strings.ToLower(a.Severity))
	}
	if a.Level() == changelog.High { // its word may be "Important"
		doc.Security = collect.AppendNew(doc.Security, "high")
	}
}

func (p searchable) changeDocument(change *catalog.Change) search.Document {
	shown, texts := map[string]bool{}, make([]string, len(change.Wordings))
	for i, note := range change.Wordings {
		shown[note.Body.Plain], texts[i] = true, note.Body.Plain
	}
	doc := search.Document{
		URL: p.URLs.Change(change), Text: strings.Join(texts, "\n"), PRs: change.PRs, Authors: change.Authors,
		SIGs: change.SIGs, Kinds: change.Kinds, Areas: change.Areas,
		Effects: effectFilters(nil, change.Effects), ActionRequired: change.ActionRequired,
	}
	for _, member := range change.Members {
		if text := member.Body.Plain; !shown[text] {
			shown[text] = true
			doc.Wordings = append(doc.Wordings, text)
		}
	}
	for _, mark := range p.RevertMarks(change, nil) {
		doc.Marks = append(doc.Marks, mark.String())
	}
	for _, link := range change.Docs {
		doc.Documentation = collect.AppendNew(doc.Documentation, link.Text)
	}
	for _, note := range change.Listings {
		if final := p.FinalOf(note.Release); final != nil && p.RepeatedBy(note.Release) == nil {
			doc.Releases = collect.AppendNew(doc.Releases, final.Version.String()) // which ships it without listing it
		}
		doc.Releases = append(doc.Releases, note.Release.Version.String())
	}
	return doc
}

// effectFilters adds the options of the effect filter that effects pass.
func effectFilters(options []string, effects []changelog.Effect) []string {
	for _, effect := range effects {
		switch {
		case !effect.Announced:
			options = collect.AppendNew(options, string(effect.Action))
		case effect.Action.Ends():
			options = collect.AppendNew(options, search.AnnouncedRemoval)
		}
	}
	return options
}

func (p searchable) proseDocument(release *changelog.Release, section *changelog.Section) (search.Document, bool) {
	if section.Role.IsInventory() {
		return search.Document{}, false
	}
	var texts, effects []string
	for _, block := range section.Blocks {
		if block.Prose != nil {
			texts, effects = append(texts, block.Prose.Body.Plain), effectFilters(effects, p.Readings.OfProse(block.Prose))
		}
	}
	title, text := section.Name(), strings.Join(texts, "\n")
	if section.Label {
		title, text = "", strings.TrimSpace(title+"\n"+text)
	}
	if title == "" {
		title = release.Version.String()
	}
	doc := search.Document{Prose: true, Title: title, Text: text, Effects: effects, Releases: []string{release.Version.String()}}
	if a := release.Announcement; a != nil && section == cmp.Or(a.Body, release.Body) {
		doc.Title, doc.Text, doc.Wordings = cmp.Or(a.Title, title), cmp.Or(text, a.Summary), []string{a.Summary}
		doc.Featured = true
		return doc, true
	}
	return doc, strings.Count(text, " ") >= catalog.MinProseWords-1 || text != "" && !section.Role.ListsNotes() && !section.Label
}
