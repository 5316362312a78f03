// Package export writes what the site knows for other programs and for the
// terminal: JSON, Markdown, Atom and the sitemap. It makes no HTML.
package export

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"

	"changesite/internal/catalog"
	"changesite/internal/diag"
	"changesite/internal/links/urls"
)

// schema is the version of the JSON. Fields may be added without changing it.
const schema = 1

// Product is a product's catalog with its URLs.
type Product struct {
	*catalog.Catalog
	URLs     *urls.Product
	SIGLabel string // what it calls its SIGs

	site     *urls.Site
	jsonName string // set only where there are several products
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
		p := &Product{Catalog: byName[u.Changelog.Name], URLs: u, site: site, SIGLabel: cmp.Or(sigLabel, "Component")}
		if p.HasSIGs {
			p.SIGLabel = cmp.Or(sigLabel, "SIG")
		}
		if len(catalogs) > 1 {
			p.jsonName = p.Name
		}
		products = append(products, p)
	}
	return products
}

// WriteAll writes all releases, changes and advisories as JSON.
func WriteAll(w io.Writer, products []*Product) error {
	all := struct {
		Schema     int            `json:"schema"`
		Releases   []releaseJSON  `json:"releases"`
		Changes    []*changeJSON  `json:"changes"`
		Advisories []advisoryJSON `json:"advisories"`
	}{Schema: schema, Changes: []*changeJSON{}, Advisories: []advisoryJSON{}}
	for _, p := range products {
		all.Releases = append(all.Releases, p.releasesJSON(p.Releases)...)
		all.Advisories = append(all.Advisories, p.advisoriesJSON(p.Advisories)...)
		for _, change := range p.Changes {
			all.Changes = append(all.Changes, p.changeJSON(change))
		}
	}
	return writeIndented(w, all)
}

// writeIndented writes JSON to what may be a terminal. It also escapes the control characters that JSON allows.
func writeIndented(w io.Writer, value any) error {
	data, err := json.MarshalIndent(value, "", " ")
	if err != nil {
		return err
	}
	var out bytes.Buffer
	for _, r := range string(data) {
		if diag.IsPrintable(r) {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, `\u%04x`, r)
		}
	}
	out.WriteByte('\n')
	_, err = out.WriteTo(w)
	return err
}
