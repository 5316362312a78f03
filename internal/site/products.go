package site

import (
	"bytes"
	"cmp"
	"slices"

	"changesite/internal/catalog"
	"changesite/internal/export"
	"changesite/internal/links/linked"
	"changesite/internal/links/urls"
	"changesite/internal/site/view"
	"changesite/internal/text/english"
)

const (
	// maxSwitcherProducts keeps every page from growing with the number of products.
	maxSwitcherProducts = 30
	productsDigests     = 20
)

// switcherLinks returns the products that a header offers: the first ones, and the current.
// url gives the page of each to link to.
func switcherLinks(all []*linked.Product, current *linked.Product, url func(*urls.Product) string) []view.Link {
	shown := slices.Clip(all[:min(len(all), maxSwitcherProducts)])
	if !slices.Contains(shown, current) {
		shown = append(shown, current)
	}
	links := make([]view.Link, len(shown))
	for i, product := range shown {
		links[i] = view.Link{URL: href(url(product.URLs)), Text: cmp.Or(product.Title, product.Name), Current: product == current}
	}
	return links
}

// allProducts is the page and the feed that span a site's products.
type allProducts struct {
	frames []*frame
	dated  []productEntry // newest first
}

type productEntry struct {
	*parts
	feedEntry
}

func newAllProducts(frames []*frame) allProducts {
	all := allProducts{frames: frames}
	for _, f := range frames {
		for _, entry := range f.feedOf(f.URLs.Home()).entries {
			all.dated = append(all.dated, productEntry{f.parts, entry})
		}
	}
	slices.SortStableFunc(all.dated, func(a, b productEntry) int { return b.release.Date.Compare(a.release.Date) })
	return all
}

func (a allProducts) page() page {
	return page{url: urls.AllProducts, content: func() content {
		v := &view.Products{}
		c := content{template: "products", title: "All products", main: v, spansProducts: true}
		releases := 0
		for _, f := range a.frames {
			releases += len(f.Releases)
			v.Products = append(v.Products, view.SeriesSummary{
				Link:     view.Link{URL: f.chrome.Root, Text: cmp.Or(f.Title, f.Name)},
				Releases: []view.ReleaseSummary{f.summarize(catalog.Latest(f.Releases))},
			})
		}
		for _, entry := range a.newest() {
			digest := entry.digest(entry.release)
			digest.Product = cmp.Or(entry.Title, entry.Name)
			v.Digests = append(v.Digests, digest)
		}
		if len(a.dated) > 0 {
			v.Feed = href(urls.Feed(urls.AllProducts))
			c.head.Feeds = []view.Link{{URL: v.Feed, Text: "All products"}}
		}
		v.Summary = english.Count(releases, "release") + " of " + english.Count(len(a.frames), "product")
		c.description = "The newest of " + v.Summary + "."
		return c
	}}
}

// newest returns the releases to read. Only dates can order the releases of
// different products, so those without any follow, each with its latest.
func (a allProducts) newest() []productEntry {
	entries := slices.Clone(a.dated[:min(len(a.dated), productsDigests)])
	for _, f := range a.frames {
		if latest := newestOut(f.Releases); latest != nil && latest.Date.IsZero() && len(entries) < productsDigests {
			entries = append(entries, productEntry{f.parts, feedEntry{release: latest}})
		}
	}
	return entries
}

// feed needs a dated release.
func (a allProducts) feed(publisher export.Publisher) linked.File {
	url := urls.Feed(urls.AllProducts)
	return linked.File{Path: url, Make: func(out *bytes.Buffer) error {
		atom := export.Feed{URL: url, Page: urls.AllProducts, Title: "All products · " + publisher.Name}
		// One day may bring a release of every product, and a subscriber must miss none.
		for _, entry := range a.dated[:min(len(a.dated), maxFeedEntries+len(a.frames))] {
			rendered := entry.render(entry.parts)
			if err := entry.failed(); err != nil {
				return err
			}
			rendered.Key = entry.Name + "/" + rendered.Key
			atom.Entries = append(atom.Entries, rendered)
		}
		return publisher.WriteFeed(out, atom)
	}}
}

func (p *plan) addAllProducts(frames []*frame, publisher export.Publisher) {
	all := newAllProducts(frames)
	p.addPages(frames[0], []page{all.page()})
	if len(all.dated) > 0 {
		feed := all.feed(publisher)
		p.published.Feeds[feed.Path] = catalog.DateOf(all.dated[0].release)
		p.addLasting(feed)
	}
}
