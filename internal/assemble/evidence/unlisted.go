package evidence

import (
	"maps"
	"path"
	"slices"

	"changesite/internal/changelog/version"
)

// recentTags is how many of the highest tags show whose they are.
const recentTags = 10

// findUnlisted looks for releases of the project as a whole that only its tags tell of.
func (w *weighing) findUnlisted() {
	if w.top != "." || len(w.products) == 0 {
		return
	}
	if top := w.products["."]; top != nil {
		w.Unlisted = namesOf(tagsAfter(top.versions, w.Tags([]Product{w.productAt(".", top.versions)})[0]))
		return
	}
	tags := w.projectTags()
	released := finals(tags)
	if len(released) < 2 || newest(tags).Date.AddDate(1, 0, 0).Before(w.Newest().Date) {
		return
	}
	recent := released[:min(recentTags, len(released))]
	for _, home := range slices.Sorted(maps.Keys(w.products)) {
		versions := w.products[home].versions
		isNamesake := w.isOwnName(path.Base(home)) || w.isOwnName(w.packageAt(home).Name) || path.Base(home) == w.name
		if isNamesake || 2*versions.countTagged(recent) >= len(recent) || versions.has(recent[0].Version) {
			return
		}
	}
	w.Unlisted, w.Rootless = namesOf(slices.Concat(released, slices.DeleteFunc(tags, func(t Tag) bool { return !t.Version.IsPrerelease() }))), true
}

// tagsAfter returns the final tags that are higher than all the versions, and were made
// after the tag of any of them. If none of the versions has a tag, the tags may be another product's.
func tagsAfter(versions Versions, tags []Tag) []Tag {
	last := newest(slices.DeleteFunc(slices.Clone(tags), func(t Tag) bool { return !versions.has(t.Version) }))
	highest := versions.highest()
	return slices.DeleteFunc(finals(tags), func(t Tag) bool {
		return last.Name == "" || t.Date.Before(last.Date) || version.Compare(t.Version, highest) <= 0
	})
}

func namesOf(tags []Tag) (names []string) {
	for _, t := range tags {
		names = append(names, t.Name)
	}
	return names
}
