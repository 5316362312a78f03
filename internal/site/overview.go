package site

import (
	"cmp"
	"slices"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/links/urls"
	"changesite/internal/site/view"
	"changesite/internal/text/english"
)

const (
	homeSeries = 10
	homeFixes  = 5
)

// overviewPages is the home page, the list of releases, and a page for each series.
type overviewPages struct {
	*parts
	chrome      *view.Chrome
	description string // the owner's, of the whole site
}

func (p overviewPages) all() []page {
	pages := []page{{url: p.URLs.Overview(), content: p.home}, {url: p.URLs.Folder(urls.Releases), content: p.allReleases}}
	for i, series := range p.Series {
		pages = append(pages, page{url: p.URLs.Series(series), content: func() content {
			v, title := p.seriesView(i), p.Label()+series.Name+" series"
			return content{template: "series", title: title, description: "The " + title + ": " + v.Summary + ".", main: v}
		}})
	}
	return pages
}

func size(releases []*changelog.Release, changes []*catalog.Change) string {
	return english.Count(len(releases), "release") + " and " + english.Count(len(changes), "change")
}

func (p overviewPages) home() content {
	v, summary := p.homeView(), size(p.Releases, p.Changes)
	v.Description = cmp.Or(p.description, "Browse and search "+summary+".")
	if p.URLs.Overview() != "" {
		v.Scope = p.URLs.SearchScope()
		v.Title, v.Description = p.Title, "What's new in "+p.Title+": "+summary+"."
	}
	return content{template: "home", title: v.Title, description: v.Description, main: v}
}

func (p overviewPages) allReleases() content {
	v := view.Releases{Summary: size(p.Releases, p.Changes), HasPrereleases: mixesPrereleases(p.Releases), Chart: p.seriesChart()}
	for _, series := range p.Series {
		v.Series = append(v.Series, p.seriesSummary(series))
	}
	for _, preface := range p.Prefaces {
		text := p.prose(preface.Body, nil, &changelog.Section{Origin: changelog.Origin{File: preface.File}})
		v.Prefaces = append(v.Prefaces, view.Preface{File: preface.File.Path, Text: text})
	}
	description := "Every " + p.Label() + "release, newest first: " + v.Summary + "."
	return content{template: "releases", title: "All releases", description: description, main: v}
}

func (p overviewPages) homeView() *view.Home {
	v := &view.Home{Site: p.chrome}
	v.Masthead = view.Masthead{Title: p.chrome.Title, Search: href(p.URLs.Folder(urls.Search)), Compare: p.compareForm(true)}
	p.fillReading(v)
	v.Featured = p.featured(v)
	p.fillSeries(v)
	fixed := p.recentFixes()
	v.CVEs = p.cveSummaries(fixed[:min(len(fixed), homeFixes)])
	return v
}

// fillSeries lists the newest series, and any older one that may still be supported.
func (p overviewPages) fillSeries(v *view.Home) {
	lines, newest := p.releaseLines(), homeSeries
	v.HasSupport = slices.ContainsFunc(lines, func(line *releaseLine) bool { return line.support != nil })
	if v.HasSupport && !v.SeveralSeries {
		newest = timelineSeries
	}
	day := lastKnownDay(lines)
	for i, line := range lines {
		summary := p.lineSummary(line)
		summary.Releases = []view.ReleaseSummary{p.summarize(catalog.Latest(line.releases))}
		if i < newest || line.wasSupported(day) {
			v.Series = append(v.Series, summary)
		} else if v.SeveralSeries || !v.HasSupport {
			v.OlderSeries = append(v.OlderSeries, summary)
		}
	}
}

// recentFixes returns the advisories whose fix is out, newest first. One note may fix several, and counts once.
func (p *product) recentFixes() []*changelog.Advisory {
	fixed := slices.DeleteFunc(slices.Clone(p.Advisories), func(a *changelog.Advisory) bool { return !slices.ContainsFunc(a.Fixed, isOut) })
	return slices.CompactFunc(fixed, func(a, b *changelog.Advisory) bool { return a.Source == b.Source && a.Title == b.Title })
}

// isOut reports whether a fix is released. A version that the changelogs lack counts as released.
func isOut(fix changelog.Fix) bool { return fix.Release == nil || fix.Release.IsPublished() }

// seriesSummary lists a series' releases, with pre-releases under the release that they led to.
func (p overviewPages) seriesSummary(series *catalog.Series) view.SeriesSummary {
	summary := view.SeriesSummary{Link: p.seriesLink(series), Support: p.supportBeside(series.Name, series.Latest().Version)}
	summary.Prerelease = isPrerelease(series.Releases[0]) && !mixesPrereleases(series.Releases)
	var final *changelog.Release
	for _, release := range series.Releases {
		if final != nil && release.Version.IsPrerelease() && release.Version.SameBase(final.Version) {
			last := &summary.Releases[len(summary.Releases)-1]
			last.Prereleases = append(last.Prereleases, p.summarize(release))
			continue
		}
		summary.Releases = append(summary.Releases, p.summarize(release))
		if !release.Version.IsPrerelease() {
			final = release
		}
	}
	return summary
}
