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
	v.Description = cmp.Or(p.description, "What is new, in "+summary+".")
	if p.URLs.Overview() != "" {
		v.Scope = p.URLs.SearchScope()
		v.Title, v.Description = p.Title, "What is new in "+p.Title+", in "+summary+"."
	}
	return content{template: "home", title: v.Title, description: v.Description, main: v}
}

func (p overviewPages) allReleases() content {
	v := view.Releases{Summary: size(p.Releases, p.Changes), HasPrereleases: mixesPrereleases(p.Releases)}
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
	v := &view.Home{Title: p.chrome.Title, Site: p.chrome, Compare: p.compareForm(true)}
	p.fillReading(v)
	v.Featured = p.featured(v)
	for i, series := range p.outSeries() {
		summary := view.SeriesSummary{Link: p.seriesLink(series), Releases: []view.ReleaseSummary{p.summarize(series.Latest())}}
		if i < homeSeries {
			v.Series = append(v.Series, summary)
		} else {
			v.OlderSeries = append(v.OlderSeries, summary)
		}
	}
	fixed := p.recentFixes()
	v.CVEs = p.cveSummaries(fixed[:min(len(fixed), homeFixes)])
	return v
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
	summary := view.SeriesSummary{Link: p.seriesLink(series)}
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

func (p overviewPages) seriesView(index int) *view.Series {
	series := p.Series[index]
	v := &view.Series{
		SeriesSummary: p.seriesSummary(series), Product: p.Label(), AllReleases: href(p.URLs.Folder(urls.Releases)),
		SIGLabel: english.Plural(p.sigLabel), Summary: size(series.Releases, series.Changes),
		HasPrereleases: mixesPrereleases(series.Releases),
		Actions:        p.rowList(filter(series.Changes, needsAction)),
		Security:       p.rowList(filter(series.Changes, func(c *catalog.Change) bool { return c.IsSecurityFix() && !c.ActionRequired })),
	}
	v.Advisories = p.summariesIn(series, slices.DeleteFunc(p.FixedIn(series.Releases...), func(a *changelog.Advisory) bool {
		return a.ID == "" && a.Source.Note != nil // it is among the changes
	}))
	if index > 0 {
		v.Newer = new(p.seriesLink(p.Series[index-1]))
	}
	if index+1 < len(p.Series) {
		v.Older = new(p.seriesLink(p.Series[index+1]))
	}
	kinds, sigs := tally(series.Changes)
	kindLinks, sigLinks := p.kindCounts(kinds), p.counts(urls.SIGs, sigs, p.SIGNames)
	for i, link := range sigLinks {
		sigLinks[i].URL = href(p.URLs.TopicIn(urls.SIGs, link.Slug, series))
	}
	for i, link := range kindLinks {
		if isLong(p.Kinds.Find(link.Slug)) {
			kindLinks[i].URL = href(p.URLs.TopicIn(urls.Kinds, link.Slug, series))
		}
	}
	v.Kinds, v.SIGs = each(p.fragments, "count", kindLinks), each(p.fragments, "count", sigLinks)
	return v
}
