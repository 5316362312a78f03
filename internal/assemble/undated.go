package assemble

import (
	"maps"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/config"
	"changesite/internal/diag"
)

// applyConfiguredDates gives the config's dates to the releases that have none.
func applyConfiguredDates(products []*changelog.Product, cfg *config.Config) diag.List {
	var problems diag.List
	for _, key := range slices.Sorted(maps.Keys(cfg.Dates)) {
		at := strings.LastIndex(key, "@")
		v, _ := version.Parse(key[at+1:])
		found := false
		for _, product := range products {
			release := product.Release(v)
			if release == nil || at >= 0 && changelog.Slug(key[:at]) != product.Name {
				continue
			}
			if found = true; release.Date.IsZero() {
				release.Date = cfg.Dates[key]
			}
		}
		if !found {
			problems = append(problems, diag.Warningf(cfg.At("dates"), "`dates` lists %s, which no changelog has", key).
				WithHint("Correct the version, or remove the line."))
		}
	}
	return problems
}

// applyFallbackDates fills in missing dates from documents that only fill gaps,
// such as a forge's release page for a version that the changelog also has.
func (b *bundle) applyFallbackDates() {
	for _, in := range b.byAuthority() {
		for _, listing := range in.Listings {
			if release := b.product.Release(listing.Version); in.FillsGaps && release != nil && release.Date.IsZero() {
				release.Date = listing.Date
			}
		}
	}
}
