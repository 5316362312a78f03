package evidence

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/format/tag"
)

// Product is a line of versions, as far as it can be compared with a repository.
type Product struct {
	Name     string
	Folder   string // in the repository's tree, or "" if it has none
	Main     bool   // tags that name no package are its own
	Versions Versions
}

// fit is how well the name in a tag suits a product.
type fit int

const (
	noFit    fit = iota
	partFit      // one name ends in the other: web-v1.0 for glow-web
	stemFit      // they differ only in a scope, folders or the repository's name
	exactFit     // it is the product's name, package or folder
)

// names is what a product may be called in a tag.
type names struct {
	exact, stems []string
}

func (r *Repository) namesOf(p Product) (n names) {
	for _, name := range []string{p.Name, r.Package(p.Folder).Name, p.Folder} {
		if slug := changelog.Slug(name); slug != "" {
			n.exact, n.stems = append(n.exact, slug), append(n.stems, tag.Stem(name, r.name))
		}
	}
	return n
}

func (n names) fit(slug, stem string) fit {
	endsInOther := func(name string) bool { return strings.HasSuffix(name, "-"+slug) || strings.HasSuffix(slug, "-"+name) }
	switch {
	case slices.Contains(n.exact, slug):
		return exactFit
	case slices.Contains(n.stems, stem):
		return stemFit
	case slug != "" && slices.ContainsFunc(n.exact, endsInOther):
		return partFit
	}
	return noFit
}

// claim is a family that a product's name suits.
type claim struct {
	*family
	product int
	fit     fit
	shared  int // how many of the product's versions it has
}

// namedFamilies gives each family to the product whose name suits it best. A part of a name
// counts only if the versions agree, and if the product has no tags under its whole name.
func (r *Repository) namedFamilies(products []Product) [][]claim {
	called := make([]names, len(products))
	for i, p := range products {
		called[i] = r.namesOf(p)
	}
	won := make([][]claim, len(products))
	for _, f := range r.families {
		var best claim
		stem := tag.Stem(f.prefix, r.name)
		for i, p := range products {
			c := claim{family: f, product: i, fit: called[i].fit(f.slug, stem)}
			if c.fit == noFit || c.fit == partFit && f.ofProject {
				continue
			}
			c.shared = p.Versions.countTagged(f.tags)
			if (c.fit > partFit || c.shared > 0) && cmp.Or(cmp.Compare(c.fit, best.fit), c.shared-best.shared) > 0 {
				best = c
			}
		}
		if best.family != nil {
			won[best.product] = append(won[best.product], best)
		}
	}
	for i, claims := range won {
		slices.SortStableFunc(claims, func(a, b claim) int { return cmp.Compare(b.fit, a.fit) })
		if len(claims) > 0 && claims[0].fit > partFit {
			won[i] = slices.DeleteFunc(claims, func(c claim) bool { return c.fit == partFit })
		}
	}
	return won
}

// Tags returns each product's tags. Of two for one version, the one that suits it better is first.
func (r *Repository) Tags(products []Product) [][]Tag {
	tags, taken := make([][]Tag, len(products)), map[*family]bool{}
	for i, claims := range r.namedFamilies(products) {
		for _, c := range claims {
			tags[i], taken[c.family] = append(tags[i], c.tags...), true
		}
	}
	plain := r.tagsOf(func(f *family) bool { return f.ofProject && !taken[f] })
	slices.SortFunc(plain, func(a, b Tag) int { return cmp.Compare(b.Name, a.Name) }) // v1.2 before 1.2
	released := finals(plain)
	for i, p := range products {
		if p.Main || len(tags[i]) == 0 && p.isInStepWith(released) {
			tags[i] = append(tags[i], plain...)
		}
		if p.Main {
			tags[i] = append(tags[i], r.tagsOf(func(f *family) bool { return !f.ofProject && !taken[f] && p.isTaggedAs(f, tags[i]) })...)
		}
		tags[i] = p.withoutDayStamps(tags[i])
	}
	return tags
}

// withoutDayStamps reads a tag such as 1.2-20240425 as one of 1.2, if it is the only tag of
// that release. Nightly builds have the same form, but come in numbers.
func (p Product) withoutDayStamps(tags []Tag) []Tag {
	count := map[string]int{}
	for _, t := range tags {
		count[t.Version.Base()]++
	}
	for i, t := range tags {
		text, stamp, _ := strings.Cut(t.Version.String(), "-")
		if _, err := time.Parse("20060102", stamp); err != nil || count[t.Version.Base()] > 1 || p.Versions.has(t.Version) {
			continue
		}
		if plain, ok := version.Parse(text); ok && p.Versions.has(plain) {
			tags[i].Version = plain
		}
	}
	return tags
}

// minInStep is how many shared versions are more than chance.
const minInStep = 3

// isInStepWith reports whether a package is released together with the whole
// repository: it has the highest of the final tags, and most of its versions have one.
func (p Product) isInStepWith(finals []Tag) bool {
	shared := p.Versions.countTagged(finals)
	return shared >= minInStep && 2*shared > len(p.Versions) && p.Versions.has(finals[0].Version)
}

// isTaggedAs reports whether a family is the product's under some other name, such as
// REL_1_2: most of its tags are the product's versions, and known has hardly any of those.
func (p Product) isTaggedAs(f *family, known []Tag) bool {
	shared := p.Versions.countTagged(f.tags)
	added := p.Versions.countTagged(slices.Concat(known, f.tags)) - p.Versions.countTagged(known)
	return shared >= min(minInStep, max(len(p.Versions), 2)) && 4*shared >= 3*len(finals(f.tags)) && 4*added >= 3*shared
}

// hasNamedTags reports whether some tags are named after a package, and have one of its versions.
func (r *Repository) hasNamedTags(folder string, versions Versions) bool {
	claims := r.namedFamilies([]Product{{Name: path.Base(folder), Folder: folder, Versions: versions}})[0]
	return slices.ContainsFunc(claims, func(c claim) bool { return c.shared > 0 })
}

// maxUpcoming is how many versions a project may prepare at once. If more have no tag, it has stopped tagging.
const maxUpcoming = 2

// Upcoming returns the newest releases of a product if they are not out yet: they have no
// tag and no date, while the releases before them have tags. The releases are newest first,
// and have their tags but no date from them yet.
//
// Where no release is dated, a manifest that has the version shows that it is out, since
// many tools tag a release only after its changelog is merged.
func (r *Repository) Upcoming(p Product, releases []*changelog.Release) []*changelog.Release {
	if stoppedTagging(releases) {
		return nil
	}
	releases = slices.DeleteFunc(slices.Clone(releases), func(r *changelog.Release) bool {
		return !r.IsPublished() || r.Version.IsPrerelease()
	})
	hasDays := slices.ContainsFunc(releases, func(r *changelog.Release) bool { return !r.Date.IsZero() })
	// Among releases that have days, a month alone is a plan.
	isDated := func(r *changelog.Release) bool { return !r.Date.IsZero() || !hasDays && !r.Month.IsZero() }
	out := slices.IndexFunc(releases, func(r *changelog.Release) bool { return r.Tag != "" || isDated(r) })
	if out <= 0 || out > maxUpcoming {
		return nil
	}
	before := releases[out:min(out+2, len(releases))]
	if slices.ContainsFunc(before, func(r *changelog.Release) bool { return r.Tag == "" }) {
		return nil
	}
	declared, ok := version.Parse(r.Package(p.Folder).Version)
	return slices.DeleteFunc(releases[:out], func(r *changelog.Release) bool {
		return ok && !isDated(before[0]) && version.Compare(r.Version, declared) <= 0
	})
}

// stoppedTagging reports whether several dated releases came after the last tag, which is a pre-release's.
// Such a project tagged everything once, so a missing tag no longer says that a version is not out.
func stoppedTagging(releases []*changelog.Release) bool {
	last := slices.IndexFunc(releases, func(r *changelog.Release) bool { return r.Tag != "" })
	if last < 0 || !releases[last].Version.IsPrerelease() {
		return false
	}
	dated := slices.DeleteFunc(slices.Clone(releases[:last]), func(r *changelog.Release) bool { return r.Date.IsZero() })
	return len(dated) > 1
}
