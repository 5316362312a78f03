// Package linked pairs content with its URLs. Every output, whether HTML, JSON
// or a report, is made from a [Product], and a site is a list of [File] values.
package linked

import (
	"cmp"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/links/urls"
)

// Product is a product's catalog with its URLs.
type Product struct {
	*catalog.Catalog
	URLs     *urls.Product
	Site     *urls.Site
	SIGLabel string // what it calls its SIGs

	minor map[urls.Folder]catalog.Topics
}

// Products pairs each product of a site with its catalog, the default one first.
// sigLabel is the config's, or "".
func Products(site *urls.Site, catalogs []*catalog.Catalog, sigLabel string) []*Product {
	byName := map[string]*catalog.Catalog{}
	for _, c := range catalogs {
		byName[c.Name] = c
	}
	var products []*Product
	for _, u := range site.Products {
		p := &Product{Catalog: byName[u.Changelog.Name], URLs: u, Site: site, SIGLabel: cmp.Or(sigLabel, "Component")}
		if p.HasSIGs {
			p.SIGLabel = cmp.Or(sigLabel, "SIG")
		}
		p.minor = map[urls.Folder]catalog.Topics{urls.Kinds: minorOf(p.Kinds)}
		if !p.HasSIGs {
			p.minor[urls.SIGs] = minorOf(p.SIGs)
		}
		products = append(products, p)
	}
	return products
}

// EventURL returns the page of an event's change, or the section whose prose describes it. For a fact it is the term's page.
func (p *Product) EventURL(e *catalog.Event) string {
	if e.Fact != nil {
		return p.URLs.Topic(urls.Terms, p.TermNamed(e.Name).Slug)
	}
	if e.Change != nil {
		return p.URLs.Change(e.Change)
	}
	return p.PassageURL(e.Shipped())
}

// PassageURL returns a note's anchor, or that of the section which holds some prose.
func (p *Product) PassageURL(passage changelog.Passage) string {
	if passage.Note != nil {
		return p.URLs.Note(passage.Note)
	}
	return p.URLs.Section(passage.Release, passage.Section)
}
