package evidence

import (
	"slices"

	"changesite/internal/changelog/version"
	"changesite/internal/diag"
)

// recentTags is how many of the highest tags show whose they are.
const recentTags = 10

// findUnlisted looks for releases of the project as a whole that only its tags tell of.
func (w *weighing) findUnlisted() {
	if w.top != "." || len(w.products) == 0 {
		return
	}
	if w.products["."] != nil {
		w.findLaterTags(".")
		return
	}
	tags := w.projectTags()
	released := finals(tags)
	if len(released) < 2 || newest(tags).Date.AddDate(1, 0, 0).Before(w.Newest().Date) {
		return
	}
	recent := released[:min(recentTags, len(released))]
	for home, p := range w.products {
		if w.isNamesake(home) || 2*p.versions.countTagged(recent) >= len(recent) || p.versions.has(recent[0].Version) {
			if len(w.products) == 1 {
				w.findLaterTags(home)
			}
			return
		}
	}
	prereleases := slices.DeleteFunc(tags, func(t Tag) bool { return !t.Version.IsPrerelease() })
	w.Unlisted, w.Rootless = namesOf(slices.Concat(released, prereleases)), true
}

// findLaterTags looks for the tags that came after the main product's notes end.
func (w *weighing) findLaterTags(home string) {
	p := w.products[home]
	main := w.productAt(home, p.versions)
	main.Main = true
	tags := w.Tags([]Product{main})[0]
	last := newest(slices.DeleteFunc(slices.Clone(tags), func(t Tag) bool { return !p.versions.has(t.Version) }))
	highest, released := p.versions.highest(), finals(tags)
	later := slices.DeleteFunc(slices.Clone(released), func(t Tag) bool {
		return t.Date.Before(last.Date) || len(p.versions) > 0 && version.Compare(t.Version, highest) <= 0
	})
	switch {
	case last.Name != "" || len(later) == len(released):
		w.Unlisted = namesOf(later)
	case len(released) >= minInStep && len(p.versions) >= minInStep && !highest.IsZero():
		w.Problems = append(w.Problems, diag.Warningf(diag.Position{File: p.files[0].Name},
			"none of its releases has a tag: it goes up to %s, and the tags to %s", highest, released[0].Name).
			WithHint("List the right notes under `sources` in the config: this file, another one, or `commits:.` for the commits."))
	}
}

func namesOf(tags []Tag) (names []string) {
	for _, t := range tags {
		names = append(names, t.Name)
	}
	return names
}
