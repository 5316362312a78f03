package review

import (
	"slices"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/links/linked"
)

// farAhead leaves room for a planned release, but not for a mistyped year.
const farAhead = 90 * day

// checkDate judges a date that the change adds or alters.
func (r reviewer) checkDate(product *linked.Product, release *changelog.Release) {
	if release.Date.IsZero() {
		return
	}
	date := catalog.DateOf(release)
	if release.Date.Sub(r.Today) > farAhead {
		r.warn(release.Origin, `Check the year and the month. If the day is not known yet, write "Unreleased".`,
			"the date of %s, %s, is more than three months ahead", release.Version, date)
		return
	}
	const hint = "Check the year and the month of both."
	if earlier := r.predecessor(product, release); earlier != nil && earlier.Date.Sub(release.Date) > day {
		r.warn(release.Origin, hint, "%s is dated %s, before %s of %s", release.Version, date, earlier.Version, catalog.DateOf(earlier))
	} else if later := successor(product, release); later != nil && !later.Date.IsZero() && release.Date.Sub(later.Date) > day {
		r.warn(release.Origin, hint, "%s is dated %s, after %s of %s", release.Version, date, later.Version, catalog.DateOf(later))
	}
}

// predecessor returns a release that must have come out before this one, or nil.
func (r reviewer) predecessor(product *linked.Product, release *changelog.Release) *changelog.Release {
	isNewest := !slices.ContainsFunc(product.Releases[:release.Index], (*changelog.Release).IsPublished)
	_, old := r.inBase(product, release)
	for _, lower := range product.Releases[release.Index+1:] {
		_, oldLower := r.inBase(product, lower)
		// An older series may get patches later, but those that the base has came before a release that it lacks.
		if !lower.Date.IsZero() && (lower.Version.SameSeries(release.Version) || !lower.Version.IsPatch() ||
			isNewest && oldLower != nil && (old == nil || !old.IsPublished())) {
			return lower
		}
	}
	return nil
}

// successor returns the next release of the same series, or nil.
func successor(product *linked.Product, release *changelog.Release) *changelog.Release {
	if release.Index > 0 && product.Releases[release.Index-1].Version.SameSeries(release.Version) {
		return product.Releases[release.Index-1]
	}
	return nil
}

// checkVersion warns of a new release that is written as the newest, but is numbered below an earlier one.
func (r reviewer) checkVersion(product *linked.Product, release *changelog.Release) {
	var overtaken *changelog.Release
	for _, higher := range product.Releases[:release.Index] {
		if _, old := r.inBase(product, higher); old != nil && old.IsPublished() && isOutOfPlace(product, release, higher) {
			overtaken = higher
			break
		}
	}
	if overtaken != nil && (!isNextInSeries(product, release) || r.isCut(release) && !overtaken.Version.IsPrerelease()) {
		r.warn(release.Origin, "Give it a higher number. If it is an older release, move it to its place in the file.",
			"the version goes backwards: %s comes after %s", release.Version, overtaken.Version)
	}
}

// isOutOfPlace reports whether a release stands on the newer side of a higher one, in a file that may run either way.
func isOutOfPlace(product *linked.Product, release, higher *changelog.Release) bool {
	lowest := higher
	for _, other := range product.Releases[higher.Index:] {
		if other != release && other.File.Name == higher.File.Name {
			lowest = other
		}
	}
	return release.File.Name == higher.File.Name && release.Line > 0 && (release.Line < higher.Line) == (higher.Line <= lowest.Line)
}

// isCut reports whether a release is made of notes that were unreleased.
func (r reviewer) isCut(release *changelog.Release) bool {
	return slices.ContainsFunc(release.Notes, func(note *changelog.Note) bool {
		before, existed := r.before[note]
		return existed && before.Release.Version.IsUnreleased()
	})
}

// isNextInSeries reports whether a release continues an older line of versions, as a backport does.
func isNextInSeries(product *linked.Product, release *changelog.Release) bool {
	if release.Index+1 == len(product.Releases) {
		return false
	}
	v, lower := release.Version, product.Releases[release.Index+1].Version
	if !isSemantic(v) {
		return v.SameSeries(lower)
	}
	return v.SameBase(lower) || v.SameBase(mustParse(bump(lower, patch))) || v.SameBase(mustParse(bump(lower, minor)))
}
