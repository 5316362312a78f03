package site

import (
	"crypto/rand"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/diag"
)

// Draft is a site that has its URLs and anchors, and lacks its catalogs. It
// needs only the changelogs, so it can be made while their notes are grouped.
type Draft struct{ site *Site }

// NewDraft gives every release, section and note its URL.
func NewDraft(products []*changelog.Product, options Options) (Draft, diag.List) {
	s := &Site{Options: options, basePath: "/", root: "/~" + rand.Text()[:10] + "/", paths: casing{}}
	if base, err := url.Parse(options.BaseURL); err == nil {
		s.basePath = strings.TrimRight(base.EscapedPath(), "/") + "/"
		if base.Host != "" {
			s.origin = base.Scheme + "://" + base.Host
		}
	}
	for _, published := range options.Previous.URLs {
		if strings.ToLower(published) != published {
			s.paths.claim(published)
		}
	}
	for _, read := range products {
		p := &product{Product: read, site: s}
		p.assignAnchors()
		s.products = append(s.products, p)
	}
	problems := s.chooseDefault()
	for i, p := range s.products {
		if i > 0 {
			p.prefix = s.productFolder(p.Name) + "/"
		}
		p.assignURLs()
	}
	s.carryAnchors()
	for _, p := range s.products {
		p.indexSections()
	}
	s.loadedTheme = sync.OnceValues(func() (*theme, error) { return loadTheme(s.Config, s.Extras) })
	return Draft{s}, problems
}

// PreloadTheme spares [Site.Render] that work. A failure is left for it to report.
func (d Draft) PreloadTheme() { _, _ = d.site.loadedTheme() }

// Folders returns the folders of the PR and author pages, which are most of a site.
func (d Draft) Folders() []string {
	var folders []string
	for _, p := range d.site.products {
		prs, authors := map[int]bool{}, map[string]bool{}
		for note := range p.Notes() {
			for _, pr := range note.PRs {
				if !prs[pr.Number] {
					folders, prs[pr.Number] = append(folders, path.Clean(p.prURL(pr.Number))), true
				}
			}
			for _, handle := range note.Authors {
				if !authors[handle] {
					folders, authors[handle] = append(folders, path.Clean(p.authorURL(handle))), true
				}
			}
		}
	}
	return folders
}

// Complete returns the site, given the catalog of each of its products.
func (d Draft) Complete(catalogs []*catalog.Catalog) *Site {
	for _, p := range d.site.products {
		p.Catalog = catalogs[slices.IndexFunc(catalogs, func(c *catalog.Catalog) bool { return c.Product == p.Product })]
		p.indexFiles()
	}
	return d.site
}

// chooseDefault moves to the front the product that gets the site's root: the
// config's, or else the one whose notes the root had before.
func (s *Site) chooseDefault() diag.List {
	chosen, most := 0, 0
	for i, p := range s.products {
		if n := p.publishedAtRoot(); n > most {
			chosen, most, s.formerDefault = i, n, p
		}
	}
	if name := s.Config.DefaultProduct; name != "" {
		if chosen = s.productIndex(name); chosen < 0 {
			return diag.List{s.unknownProduct(s.Config.At("default_product"), name)}
		}
	}
	p := s.products[chosen]
	s.products = slices.Insert(slices.Delete(s.products, chosen, chosen+1), 0, p)
	return nil
}

// publishedAtRoot counts the product's releases and notes that the last build had at the root.
func (p *product) publishedAtRoot() int {
	count := 0
	for _, release := range p.Releases {
		page := p.site.Previous.Releases[releasePath(release)]
		if page == nil || page.Notes == nil && page.Gone != nil {
			continue
		}
		published := map[string]bool{}
		for _, note := range page.Notes {
			published[note.Anchors[0]] = true
		}
		count++
		for _, note := range release.Notes {
			if published[p.anchors[note.Index][0]] {
				count += 10 // products share version numbers far more readily than notes
			}
		}
	}
	return count
}
