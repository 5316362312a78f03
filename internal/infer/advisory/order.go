package advisory

import (
	"cmp"
	"slices"
	"strings"

	"changesite/internal/changelog"
)

// WorstFirst returns advisories by severity and score, and otherwise in the order given.
func WorstFirst(advisories []*changelog.Advisory) []*changelog.Advisory {
	return slices.SortedStableFunc(slices.Values(advisories), func(a, b *changelog.Advisory) int {
		return cmp.Or(cmp.Compare(b.Level(), a.Level()), cmp.Compare(b.Score, a.Score))
	})
}

// sortByRecency puts first the advisory that came out later: by date
// where the releases have dates, and otherwise by version.
func sortByRecency(product *changelog.Product, advisories []*changelog.Advisory) {
	slices.SortStableFunc(advisories, func(a, b *changelog.Advisory) int {
		x, y := Debut(product, a), Debut(product, b)
		dateX, _ := x.Period()
		dateY, _ := y.Period()
		return cmp.Or(dateY.Compare(dateX), x.Index-y.Index, len(b.ID)-len(a.ID), strings.Compare(b.ID, a.ID))
	})
}

// Debut returns the release that stands for when an advisory came out: the newest of its first fixes that is out,
// or else the newest that names it. For one that only a record has, it is the newest affected release.
func Debut(product *changelog.Product, a *changelog.Advisory) *changelog.Release {
	for _, fix := range a.Fixed {
		if fix.Release != nil && fix.Release.IsPublished() {
			return fix.Release
		}
	}
	if len(a.Statements) > 0 {
		return a.Statements[0].Release
	}
	for _, release := range product.Releases {
		if release.IsPublished() && a.Lists(release.Version) {
			return release
		}
	}
	return product.Releases[len(product.Releases)-1]
}
