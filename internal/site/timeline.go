package site

import (
	"slices"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/links/urls"
	"changesite/internal/site/view"
)

const (
	timelineReleases = 10
	timelineSeries   = 3
)

// outSeries returns the series that have a published release, or all series if nothing is published.
func (p *product) outSeries() []*catalog.Series {
	out := slices.DeleteFunc(slices.Clone(p.Series), func(s *catalog.Series) bool {
		return !slices.ContainsFunc(s.Releases, (*changelog.Release).IsPublished)
	})
	if len(out) == 0 {
		return p.Series
	}
	return out
}

// maintainsSeveralSeries reports whether the series before the newest still
// got patches after it came. One late patch is not enough.
func (p *product) maintainsSeveralSeries() bool {
	series, late := p.outSeries(), 0
	for i := 1; i < min(len(series), timelineSeries); i++ {
		newer := series[i-1].Releases
		for _, first := range slices.Backward(newer) {
			if first.Version.IsPrerelease() || !first.IsPublished() {
				continue
			}
			for _, release := range series[i].Releases {
				if release.IsPublished() && p.History.CameAfter(release, first) {
					late++
				}
			}
			break
		}
	}
	return len(series) > 1 && p.History.Branches || late > 2
}

// timeline returns the newest published releases to read, and whether there
// are older ones. A pre-release appears under what it led to.
func (p *parts) timeline() (digests []view.Digest, hasOlder bool) {
	releases := slices.DeleteFunc(slices.Clone(p.Releases), func(r *changelog.Release) bool { return !r.IsPublished() })
	if len(releases) == 0 {
		releases = p.Releases
	}
	var last *changelog.Release
	for _, release := range releases {
		switch {
		case last != nil && release.Version.IsPrerelease() && release.Version.SameBase(last.Version):
			under := &digests[len(digests)-1]
			under.Prereleases = append(under.Prereleases, p.summarize(release))
		case len(digests) == timelineReleases:
			return digests, true
		default:
			digests, last = append(digests, p.digest(release)), release
		}
	}
	return digests, false
}

// upcoming returns the releases that are not out yet and have something to say, unless there are no others.
func (p *product) upcoming() []view.Link {
	if !slices.ContainsFunc(p.Releases, (*changelog.Release).IsPublished) {
		return nil
	}
	var links []view.Link
	for _, release := range p.Releases {
		if !release.IsPublished() && !p.isEmpty(release) {
			links = append(links, p.releaseLink(release))
		}
	}
	return links
}

// fillReading chooses the releases whose changes the home page shows.
func (p *parts) fillReading(v *view.Home) {
	v.SeveralSeries, v.Upcoming = p.maintainsSeveralSeries(), p.upcoming()
	v.AllReleases, v.Feed = href(p.URLs.Folder(urls.Releases)), p.feedHref(p.URLs.Home())
	v.SecurityFeed = p.feedHref(p.URLs.Folder(urls.CVEs))
	if v.SeveralSeries {
		series := p.outSeries()
		for _, s := range series[:min(len(series), timelineSeries)] {
			v.Digests = append(v.Digests, p.digest(s.Latest()))
		}
		v.HasOlder = len(p.Releases) > len(v.Digests)
		return
	}
	v.Digests, v.HasOlder = p.timeline()
	showsPrerelease := func(d view.Digest) bool { return d.Prerelease || len(d.Prereleases) > 0 }
	v.HasPrereleases = slices.ContainsFunc(v.Digests, showsPrerelease) && mixesPrereleases(p.Releases)
}

// mixesPrereleases reports whether hiding the pre-releases would hide some of a list, and not all.
func mixesPrereleases(releases []*changelog.Release) bool {
	isFinal := func(r *changelog.Release) bool { return !isPrerelease(r) }
	return slices.ContainsFunc(releases, isPrerelease) && slices.ContainsFunc(releases, isFinal)
}

func isPrerelease(release *changelog.Release) bool {
	return release.Version.IsPrerelease() && !release.Version.IsUnreleased()
}
