package urls

import (
	"maps"
	"slices"
)

// Removals is the page of deprecations and removals. It is not reserved: a
// product or a page of the owner's with that name keeps its URL.
const Removals Folder = "removals"

// RetirementsID is the id of a release page's list of deprecations and removals.
const RetirementsID = "retired-terms"

// IsTaken reports whether a URL is a product's home or a page of the owner's.
func (s *Site) IsTaken(url string) bool {
	return slices.ContainsFunc(s.Products, func(p *Product) bool { return p.root == url }) ||
		slices.Contains(slices.Collect(maps.Values(s.extraPages)), url)
}
