package urls

import (
	"maps"
	"slices"
)

// These span all of a site's products.
const (
	// SiteSearch is the search page, and the folder of the one index.
	SiteSearch = string(Search) + "/"
	// AllAdvisories is the page of every product's advisories.
	AllAdvisories = string(CVEs) + "/all/"
)

// IsPortal reports whether the site's home page belongs to all products, as they are peers.
func (s *Site) IsPortal() bool {
	return len(s.Products) > 1 && s.options.Config.DefaultProduct == "" && !s.Products[0].Changelog.Whole
}

// Overview returns the page that introduces the product. It is the product's home, unless a portal stands there.
func (p *Product) Overview() string { return p.overview }

// SearchScope returns the value of `product` that keeps a search to this
// product, or "" if the search in its folder does so anyway.
func (p *Product) SearchScope() string { return p.searchScope }

// assignOverviews needs the products' homes and the extra pages.
func (s *Site) assignOverviews() {
	for _, p := range s.Products {
		p.overview = p.root
	}
	first := s.Products[0]
	if first.root != "" || len(s.Products) == 1 {
		return
	}
	first.searchScope = first.Changelog.Name
	if s.IsPortal() {
		first.overview = productFolder(first.Changelog.Name)
		if slices.Contains(slices.Collect(maps.Values(s.extraPages)), first.overview) {
			first.overview = Segment(first.Changelog.Name) + "-product/"
		}
	}
}

// wasOverview reports whether a URL is where a portal put the overview of the root's product.
func (s *Site) wasOverview(url string) bool {
	name := s.options.Previous.RootProduct
	return name != "" && (url == productFolder(name) || url == Segment(name)+"-product/")
}
