package urls

import (
	"changesite/internal/changelog"
	"changesite/internal/links/manifest"
)

// IsSameSite reports whether a manifest is from an earlier build of these
// products: they still have at least half of its notes. One repository may
// build several sites, and each must keep to its own history.
func IsSameSite(products []*changelog.Product, earlier *manifest.Manifest) bool {
	var listings []manifest.Listing
	for _, product := range products {
		listings = append(listings, (&Product{Changelog: product}).listings()...)
	}
	overlap := manifest.NewOverlap(listings)
	notes, shared := 0, 0
	for _, page := range earlier.Releases {
		notes, shared = notes+len(page.Notes), shared+overlap.With(page)
	}
	return shared > 0 && 2*shared >= notes
}
