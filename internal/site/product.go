package site

import (
	"cmp"
	"slices"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/collect"
	"changesite/internal/links/linked"
	"changesite/internal/links/urls"
	"changesite/internal/site/view"
	"changesite/internal/upgrade"
)

// product is a product with the links to its pages. It makes no HTML.
type product struct {
	*linked.Product
	site     *urls.Site
	sigLabel string // what it calls its SIGs
	filesURL string // what the address of each file in its repository starts with
	feeds    []feed // by URL
	layout   topicLayout
	adviser  *upgrade.Adviser
	notes    collect.LazyList[string] // the href of each, by its Index
}

func newProduct(exported *linked.Product, in *Input) *product {
	p := &product{Product: exported, site: in.URLs, sigLabel: exported.SIGLabel, notes: make(collect.LazyList[string], exported.NoteCount)}
	p.filesURL = p.Repository.Files()
	p.feeds, p.adviser = feedsOf(p), upgrade.NewAdviser(p.Catalog)
	p.layout = layOutTopics(p)
	return p
}

// feedOf returns the feed that goes with a page, which is empty if it has none.
func (p *product) feedOf(page string) feed {
	if i, ok := slices.BinarySearchFunc(p.feeds, urls.Feed(page), func(f feed, url string) int { return cmp.Compare(f.url, url) }); ok {
		return p.feeds[i]
	}
	return feed{}
}

// feedHref returns a link to the feed that goes with a page, or "" if it has none.
func (p *product) feedHref(page string) string {
	if url := p.feedOf(page).url; url != "" {
		return href(url)
	}
	return ""
}

func (p *product) releaseLink(release *changelog.Release) view.Link {
	return view.Link{URL: href(p.URLs.Release(release)), Text: catalog.NameOf(release), Date: catalog.DateOf(release)}
}

func (p *product) noteLink(note *changelog.Note) view.Link {
	url := p.notes.Get(note.Index, func() string { return href(p.URLs.Note(note)) })
	return view.Link{URL: url, Text: catalog.NameOf(note.Release)}
}

func (p *product) seriesLink(series *catalog.Series) view.Link {
	return view.Link{URL: href(p.URLs.Series(series)), Text: series.Name}
}

func filter(changes []*catalog.Change, keep func(*catalog.Change) bool) []*catalog.Change {
	return slices.DeleteFunc(slices.Clone(changes), func(change *catalog.Change) bool { return !keep(change) })
}

func needsAction(change *catalog.Change) bool { return change.ActionRequired }
