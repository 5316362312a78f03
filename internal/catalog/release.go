package catalog

import (
	"time"

	"changesite/internal/changelog"
)

// Label returns the product's name and a space, to put before a version, or "" if its changelogs give no name.
func (c *Catalog) Label() string {
	if c.Title == "" {
		return ""
	}
	return c.Title + " "
}

// NameOf returns a release's version, with a mark if it is a draft. It is for every
// text that names a release with no label beside it.
func NameOf(release *changelog.Release) string {
	if release.Draft && !release.Version.IsUnreleased() {
		return release.Version.String() + " (draft)"
	}
	return release.Version.String()
}

// maxLookBack bounds the search where many lower versions have later dates.
const maxLookBack = 500

// UpgradeFrom returns the release that most readers of this one come from, or nil:
// the highest one below it that is known to have been out.
func (c *Catalog) UpgradeFrom(release *changelog.Release) *changelog.Release {
	var prerelease *changelog.Release // for a first final release
	lower := c.Releases[release.Index+1:]
	for _, other := range lower[:min(len(lower), maxLookBack)] {
		switch wasOut := c.History.Contains(release, other) || c.History.CameAfter(release, other); {
		case !wasOut || !other.IsPublished() || c.History.CameAfter(other, release):
		case !other.Version.IsPrerelease() || release.Version.IsPrerelease():
			return other
		case prerelease == nil:
			prerelease = other
		}
	}
	return prerelease
}

// InEveryLaterSeries reports whether later series are out, and all are known to contain the release.
func (c *Catalog) InEveryLaterSeries(release *changelog.Release) bool {
	return c.inLater[release.Index]
}

// DateOf returns a release's date as pages and JSON give it, or "".
func DateOf(release *changelog.Release) string {
	if release.Date.IsZero() {
		return ""
	}
	return release.Date.Format(time.DateOnly)
}

// KnownIssues is a release's section of known issues.
type KnownIssues struct {
	Release *changelog.Release
	Section *changelog.Section
}

// KnownIssuesOf returns a release's sections of known issues.
func KnownIssuesOf(release *changelog.Release) []KnownIssues {
	var found []KnownIssues
	for section := range release.Body.All() {
		if section.Role == changelog.RoleKnownIssues && section.Parent.Role != changelog.RoleKnownIssues {
			found = append(found, KnownIssues{release, section})
		}
	}
	return found
}
