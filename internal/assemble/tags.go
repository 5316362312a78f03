package assemble

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/format/tag"
)

// versionTag is a git tag that names a version.
type versionTag struct {
	name    string
	version version.Version
	date    time.Time
}

// tagFamily is the tags that have the same words before their versions.
type tagFamily struct {
	prefix, slug string
	tags         []versionTag
	newest       versionTag
}

// indexTags sorts each source's tags into families, once for the sources of one repository.
func indexTags(sources []Source) {
	for i := range sources {
		if i > 0 && maps.Equal(sources[i].TagDates, sources[i-1].TagDates) {
			sources[i].tags = sources[i-1].tags
		} else {
			sources[i].tags = familiesOf(sources[i].TagDates)
		}
	}
}

func familiesOf(dates map[string]time.Time) []*tagFamily {
	var families []*tagFamily
	byPrefix := map[string]*tagFamily{}
	for _, name := range slices.Sorted(maps.Keys(dates)) {
		prefix, v, ok := tag.Split(name)
		if !ok {
			continue
		}
		family := byPrefix[prefix]
		if family == nil {
			family = &tagFamily{prefix: prefix, slug: changelog.Slug(prefix)}
			byPrefix[prefix], families = family, append(families, family)
		}
		t := versionTag{name, v, dates[name]}
		family.tags, family.newest = append(family.tags, t), newer(family.newest, t)
	}
	return families
}

func newer(a, b versionTag) versionTag {
	if cmp.Or(a.date.Compare(b.date), cmp.Compare(a.name, b.name)) > 0 {
		return a
	}
	return b
}

// isNamedIn reports whether text has the tag's version.
func (t versionTag) isNamedIn(text string) bool {
	return t.name != "" && strings.Contains(text, strings.TrimPrefix(t.version.String(), "v"))
}

// ownTags returns the product's tags: "v1.2.0" or "1.2.0" if it is the main one,
// and those with its name in front, as in "vite@1.2.0".
func (b *bundle) ownTags(from *Source) (tags []versionTag) {
	repository := b.repository.Name()
	stem := tag.Stem(b.product.Name, repository)
	for _, f := range from.tags {
		// The suffix check is a cheap way to skip most of a large monorepo's other packages.
		named := strings.HasSuffix(f.slug, stem) &&
			(tag.Names(f.prefix, b.product.Name, repository) || strings.HasSuffix(f.slug, "-"+b.product.Name))
		if named || (b.main || from.Product != "") && tag.IsOfProject(f.prefix, repository) {
			tags = append(tags, f.tags...)
		}
	}
	// Backwards, so that a tag with a name comes before one that starts with a digit.
	slices.SortFunc(tags, func(x, y versionTag) int { return cmp.Compare(y.name, x.name) })
	return tags
}

// applyTags finds the releases' git tags, which date those that have no date.
func (b *bundle) applyTags() {
	seen, unlisted := map[*Source]bool{}, map[string]version.Version{}
	for _, in := range b.inputs {
		isElsewhere := in.from.Repository != "" && b.repository.URL != "" && !b.repository.IsNamesake(in.from.Repository)
		if seen[in.from] || isElsewhere && !in.from.Fetched {
			continue
		}
		seen[in.from] = true
		for _, t := range b.ownTags(in.from) {
			release := b.product.Release(t.version)
			if release == nil {
				if !t.version.IsPrerelease() && t.version.Depth() > 1 {
					unlisted[t.name] = t.version
				}
				continue
			}
			if release.Tag = cmp.Or(release.Tag, t.name); release.Date.IsZero() {
				year, month, day := t.date.Date()
				release.Date = time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
			}
		}
	}
	b.product.UnlistedTags = slices.SortedFunc(maps.Keys(unlisted), func(x, y string) int {
		return cmp.Or(version.Compare(unlisted[y], unlisted[x]), cmp.Compare(x, y))
	})
}

// hasTaggedRelease reports whether a changelog names the source's newest tag.
func (b *bundle) hasTaggedRelease(from *Source) bool {
	var newest versionTag
	for _, family := range from.tags {
		newest = newer(newest, family.newest)
	}
	return slices.ContainsFunc(b.inputs, func(in *input) bool { return newest.isNamedIn(in.Text) })
}
