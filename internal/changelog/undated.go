package changelog

import (
	"maps"
	"slices"
	"strings"
	"time"

	"changesite/internal/config"
	"changesite/internal/diag"
	"changesite/internal/version"
)

// applyConfiguredDates dates the releases whose headings do not.
func applyConfiguredDates(products []*Product, cfg *config.Config) diag.List {
	var problems diag.List
	for _, key := range slices.Sorted(maps.Keys(cfg.Dates)) {
		at := strings.LastIndex(key, "@")
		v, _ := version.Parse(key[at+1:])
		found := false
		for _, product := range products {
			release := product.Release(v)
			if release == nil || at >= 0 && Slug(key[:at]) != product.Name {
				continue
			}
			if found = true; release.Date.IsZero() {
				release.Date = cfg.Dates[key]
			}
		}
		if !found {
			problems = append(problems, diag.Warningf(cfg.At("dates"), "dates names %s, which no changelog has", key).
				WithHint("Correct the version, or remove the line."))
		}
	}
	return problems
}

// Release returns the release of a version in any spelling, or nil.
func (p *Product) Release(v version.Version) *Release {
	i, found := slices.BinarySearchFunc(p.Releases, v, func(r *Release, v version.Version) int { return version.Compare(v, r.Version) })
	if !found {
		return nil
	}
	return p.Releases[i]
}

// applyTagDates dates the rest by their git tags: "v1.2.0", "1.2.0", or with
// the product's name in front, as in "vite@1.2.0". A bare tag belongs to the main product.
func (g *group) applyTagDates() {
	seen := map[*Source]bool{}
	for _, in := range g.inputs {
		if seen[in.from] || in.from.Repository != "" && !g.repository.owns(in.from.Repository) && !in.from.Fetched {
			continue
		}
		seen[in.from] = true
		// Sorted backwards, so that a tag with a name comes before one that starts with a digit.
		for _, tag := range slices.Backward(slices.Sorted(maps.Keys(in.from.TagDates))) {
			name, v := splitTag(tag)
			ours := strings.HasSuffix("-"+Slug(name), "-"+g.product.Name) ||
				(g.main || in.from.Product != "") && (genericName.MatchString(phrase(name)) || strings.EqualFold(name, g.repository.Name()))
			if release := g.product.Release(v); ours && release != nil && release.Date.IsZero() && !v.IsUnreleased() {
				year, month, day := in.from.TagDates[tag].Date()
				release.Date = time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
			}
		}
	}
}

func splitTag(tag string) (name string, v version.Version) {
	for i := range len(tag) {
		if i == 0 || strings.ContainsAny(tag[i-1:i], "@/-_") {
			if v, ok := version.Parse(tag[i:]); ok {
				return tag[:max(i-1, 0)], v
			}
		}
	}
	return tag, version.Unreleased
}
