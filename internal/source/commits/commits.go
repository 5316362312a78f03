// Package commits makes releases of a repository's version tags, and notes of
// the commits that each brings.
package commits

import (
	"slices"
	"time"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/format"
	"changesite/internal/source/git"
)

// Release is a version and its tag.
type Release struct {
	git.Tag
	Version version.Version
	// Covers reports whether a commit is about the release's package. If it is nil, all are.
	Covers func(hash string) bool
	// Follows is the commit of the release before a package's first, if that was tagged as the whole repository's.
	Follows string
}

// Document returns the notes of one package, whose releases are ordered from
// the lowest version to the highest. Any other source of a release takes precedence.
func (l *Log) Document(name, pkg string, releases []Release) format.Document {
	return format.Document{
		File:     &changelog.File{Name: name},
		Standing: format.Standing{Authority: format.CommitLog, FillsGaps: true},
		Head:     format.Head{Package: pkg},
		Read: func(doc format.Document, context *format.Context) format.Contents {
			return format.Contents{Listings: l.listings(withoutAliases(releases), doc.File, context)}
		},
	}
}

func (l *Log) listings(releases []Release, file *changelog.File, context *format.Context) []format.Listing {
	var listings []format.Listing
	for i, brought := range l.divide(releases) {
		r := releases[i]
		entries := l.entriesOf(brought, r.Covers)
		if r.Version.IsUnreleased() && len(entries) == 0 {
			continue
		}
		release := format.NewRelease(changelog.Origin{File: file}, r.Version)
		if release.Tag = r.Name; !r.Date.IsZero() {
			year, month, day := r.Date.Date()
			release.Date = time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
		}
		l.fill(release, entries, context)
		listings = append(listings, format.Listing{Release: release})
	}
	return listings
}

// withoutAliases leaves one tag of each version, and drops moving tags such as v2.
func withoutAliases(releases []Release) []Release {
	deepest := map[string]version.Version{} // by commit
	for _, r := range releases {
		if r.Version.Depth() > deepest[r.Commit].Depth() && !r.Version.IsPrerelease() {
			deepest[r.Commit] = r.Version
		}
	}
	kept := slices.DeleteFunc(slices.Clone(releases), func(r Release) bool {
		v, full := r.Version, deepest[r.Commit]
		return v.Depth() < full.Depth() && (v.Depth() == 1 && v.Major() == full.Major() || v.Depth() == 2 && v.SameSeries(full))
	})
	return slices.CompactFunc(kept, func(a, b Release) bool { return a.Version.Key() == b.Version.Key() })
}
