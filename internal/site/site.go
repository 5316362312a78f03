// Package site turns catalogs into pages, feeds and JSON. It is the only
// package that knows a URL.
package site

import (
	"cmp"
	"slices"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/config"
	"changesite/internal/diag"
	"changesite/internal/manifest"
)

// Options is all that a site depends on beside its catalogs.
type Options struct {
	Config   *config.Config
	Extras   config.Extras
	BaseURL  string // an address, a path, or ""
	Previous *manifest.Manifest
}

// Site is a site whose URLs are settled.
type Site struct {
	Options
	products []*product // the default one first
	origin   string     // "https://example.org", or ""
	basePath string     // starts and ends with "/"
	paths    casing
	// loadedTheme loads the theme on first use, as an export needs none.
	loadedTheme func() (*theme, error)
	// formerDefault is the product that the last build had at the root, or nil.
	formerDefault *product
	// releaseRecords has the anchors of each release page that is or was, by URL.
	releaseRecords map[string]*manifest.Page

	// root stands for the way from a page to the site's root. Fragments are
	// rendered once with it, and each page puts in its own "../../". It is
	// random so that no changelog can hold it, and it never reaches the output.
	root string
}

// product is a product with its place in the site.
type product struct {
	*changelog.Product
	*catalog.Catalog // nil in a draft

	site   *Site
	prefix string // "" or "name/"

	releaseURLs []string   // by a release's Index
	anchors     [][]string // by a note's Index
	noteHrefs   []string   // likewise

	records       []*manifest.Page // by a release's Index
	sectionIDs    map[*changelog.Section]string
	sourceAnchors map[sourceAnchor]string
}

// BasePath returns the path that the site is served under, such as "/notes/".
func (s *Site) BasePath() string { return s.basePath }

// title returns the name of the whole site.
func (s *Site) title() string {
	name := s.products[0].Title
	if len(s.products) > 1 {
		name = cmp.Or(s.products[0].Repository.Name(), name)
		if strings.EqualFold(name, s.products[0].Title) {
			name = s.products[0].Title
		}
	}
	if name == "" {
		return cmp.Or(s.Config.Title, "Release notes")
	}
	return cmp.Or(s.Config.Title, name+" release notes")
}

// label returns what goes before a version to say whose it is, with its space.
func (p *product) label() string {
	if p.Title == "" {
		return ""
	}
	return p.Title + " "
}

// sigLabel returns what the product calls its groups.
func (p *product) sigLabel() string {
	if p.HasSIGs {
		return cmp.Or(p.site.Config.SIGLabel, "SIG")
	}
	return cmp.Or(p.site.Config.SIGLabel, "Component")
}

func (s *Site) productIndex(name string) int {
	return slices.IndexFunc(s.products, func(p *product) bool { return p.Name == changelog.Slug(name) })
}

func (s *Site) unknownProduct(at diag.Position, name string) diag.Problem {
	var names []string
	for _, p := range s.products {
		names = append(names, p.Name)
	}
	return diag.Errorf(at, "there is no product %q", name).WithHint("The products are %s.", strings.Join(names, ", "))
}
