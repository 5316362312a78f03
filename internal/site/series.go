package site

import (
	"html/template"
	"net/url"
	"slices"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/links/urls"
	"changesite/internal/site/view"
	"changesite/internal/text/english"
)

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
	if len(p.Support) > 0 && series.Latest().IsPublished() {
		v.SupportDates = v.AllReleases
	}
	if index > 0 {
		v.Newer = new(p.seriesLink(p.Series[index-1]))
	}
	if index+1 < len(p.Series) {
		v.Older = new(p.seriesLink(p.Series[index+1]))
	}
	kinds, sigs := tally(series.Changes)
	v.Kinds = p.countsInSeries(urls.Kinds, p.Kinds, p.kindCounts(kinds), series)
	v.SIGs = p.countsInSeries(urls.SIGs, p.SIGs, p.counts(urls.SIGs, sigs, p.SIGNames), series)
	return v
}

// countsInSeries makes each link lead to its topic's changes in one series, and no others.
func (p overviewPages) countsInSeries(folder urls.Folder, topics catalog.Topics, links []view.Link, series *catalog.Series) template.HTML {
	for i, link := range links {
		place := p.topicIn(folder, link.Slug, series)
		if p.IsMinor(folder, link.Slug) && link.Count < len(topics.Find(link.Slug).Changes) { // its one list mixes the series
			place = p.URLs.SearchTopic(folder, link.Slug) + "&release=" + url.QueryEscape(searchName(series))
		}
		links[i].URL = href(place)
	}
	return each(p.fragments, "count", links)
}

// searchName names a series so that search cannot take it for a release, such as one called 0.3.
func searchName(series *catalog.Series) string {
	if series.Releases[0].Version.IsUnreleased() {
		return series.Name
	}
	return series.Name + ".x"
}
