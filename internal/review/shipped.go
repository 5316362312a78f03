package review

import (
	"slices"
	"time"

	"changesite/internal/changelog"
	"changesite/internal/links/linked"
	"changesite/internal/text/english"
)

// inBase returns a release of the head as the base has it, with its product there. Either may be nil.
func (r reviewer) inBase(product *linked.Product, release *changelog.Release) (*linked.Product, *changelog.Release) {
	for _, old := range r.Base.Products {
		if old.Name == product.Name || len(r.Base.Products) == 1 && len(r.Head.Products) == 1 {
			return old, old.Release(release.Version)
		}
	}
	return nil, nil
}

// wasTagged reports whether a release had its tag before the change.
func (r reviewer) wasTagged(release *changelog.Release) bool {
	return release.Tag != "" && !slices.Contains(r.LaterTags, release.Tag)
}

// hadShipped reports whether users had a release of the base. Many projects write a
// release's heading first and go on adding notes, so the heading alone does not tell.
func (r reviewer) hadShipped(product *linked.Product, release *changelog.Release) bool {
	if !release.IsPublished() || release.Tag != "" {
		return release.IsPublished() && r.wasTagged(release)
	}
	higher, lower := product.Releases[:release.Index], product.Releases[release.Index+1:]
	isFollowed := len(higher) > 0 && higher[len(higher)-1].Version.SameSeries(release.Version)
	if !isFollowed && len(lower) > 0 && lower[0].Tag != "" && !slices.ContainsFunc(higher, r.wasTagged) {
		return false // the project tags its releases, and has not tagged this one yet
	}
	if release.Date.IsZero() {
		return len(higher) > 0
	}
	return isFollowed || r.Today.Sub(release.Date) > 2*day // a day of any time zone has ended by then
}

const day = 24 * time.Hour

// checkAdditions warns of notes that a release gains after it has shipped.
func (r reviewer) checkAdditions(product *linked.Product, release *changelog.Release, arrived []*changelog.Note) {
	oldProduct, old := r.inBase(product, release)
	if old == nil || len(old.Notes) == 0 || oldProduct.IsStopgap(old) || !r.hadShipped(oldProduct, old) {
		return // the first notes of a release may well be written after its tag
	}
	for _, note := range arrived {
		if before, existed := r.before[note]; !existed || !before.Release.Version.SameBase(release.Version) {
			r.warn(note.Origin, "If the change is not in that release, move the note to the unreleased ones.",
				"this note is added to %s, which has shipped", release.Version)
		}
	}
}

// checkRemovals warns once of each shipped release that loses notes.
func (r reviewer) checkRemovals() {
	lost := map[*changelog.Release][]Note{}
	var firsts []Note
	lose := func(note Note) {
		if lost[note.Release] == nil {
			firsts = append(firsts, note)
		}
		lost[note.Release] = append(lost[note.Release], note)
	}
	for _, note := range r.Removed {
		if !r.leadsOn(note) && note.File.Path != "" { // notes from commits give way to a changelog
			lose(note)
		}
	}
	for _, edit := range r.Changed {
		// A final release often takes over its pre-releases' notes.
		if edit.Moved() && !edit.Before.Release.Version.SameBase(edit.After.Release.Version) {
			lose(edit.Before)
		}
	}
	for _, first := range firsts {
		if r.hadShipped(first.Product, first.Release) {
			r.warn(r.placeInHead(first), "Restore these notes unless they were wrong: people link to them, and plan upgrades by them.",
				"%s has shipped, and loses %s: %s", first.Release.Version,
				english.Count(len(lost[first.Release]), "note"), quote(first.Note))
		}
	}
}

// placeInHead returns the heading of the release that a note has left, as the head has it or else as the base did.
func (r reviewer) placeInHead(removed Note) changelog.Origin {
	for _, product := range r.Head.Products {
		if release := product.Release(removed.Release.Version); release != nil && release.Line > 0 && product.Name == removed.Product.Name {
			return release.Origin
		}
	}
	return removed.Release.Origin
}

func quote(note *changelog.Note) string { return `"` + english.Excerpt(note.Body.Plain, 70) + `"` }
