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
	return manifest.NewOverlap(listings).IsMostOf(earlier)
}
