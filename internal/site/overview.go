package site

import (
	"cmp"
	"html/template"
	"slices"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
)

// HomeView is what home.html is given.
type HomeView struct {
	Title       string
	Description string
	Site        *Chrome
	Series      []SeriesSummary // the newest
	OlderSeries []SeriesSummary
	Latest      Link
	Highlights  template.HTML // of the latest release
	CVEs        []CVESummary
	Fixes       template.HTML // security fixes, where no CVE has a page
	Compare     *CompareForm
}

// SeriesSummary is a series with its newest release, or with all of them.
type SeriesSummary struct {
	Link
	Releases []ReleaseSummary
}

// ReleasesView is what releases.html is given.
type ReleasesView struct {
	Summary  string
	Series   []SeriesSummary
	Prefaces []PrefaceView
}

// PrefaceView is what a changelog says before its first release.
type PrefaceView struct {
	File string
	Text template.HTML
}

// SeriesView is what series.html is given.
type SeriesView struct {
	SeriesSummary
	Product     string
	AllReleases string
	Summary     string
	Older       *Link
	Newer       *Link
	Kinds, SIGs template.HTML // "count" fragments
	SIGLabel    string
	Actions     template.HTML
	Security    template.HTML
}

const (
	homeSeries     = 10
	homeHighlights = 5
	homeFixes      = 5
)

func (p *productPages) planOverviews() {
	summary := count(len(p.Releases), "release") + " and " + count(len(p.Changes), "change")
	p.addPage(p.prefix, func() Page {
		view := p.homeView()
		view.Description = cmp.Or(p.Config.Description, "Search "+summary+", or see what an upgrade brings.")
		if p.prefix != "" {
			view.Title, view.Description = p.Title, "Search "+summary+" of "+p.Title+", or see what an upgrade brings."
		}
		return Page{template: "home", Title: view.Title, Description: view.Description, Main: view}
	})
	p.addPage(p.prefix+"releases/", func() Page {
		view := ReleasesView{Summary: summary}
		for _, series := range p.Series {
			view.Series = append(view.Series, p.seriesSummary(series))
		}
		for _, preface := range p.Prefaces {
			text := p.prose(preface.Body, nil, &changelog.Section{Origin: changelog.Origin{File: preface.File}})
			view.Prefaces = append(view.Prefaces, PrefaceView{File: preface.File.Path, Text: text})
		}
		return Page{template: "releases", Title: "All releases", Description: "Every " + p.label() + "release, newest first: " + summary + ".", Main: view}
	})
	for i, series := range p.Series {
		p.addPage(p.seriesURL(series), func() Page {
			view := p.seriesView(i)
			title := p.label() + series.Name + " series"
			return Page{template: "series", Title: title, Description: "The " + title + ": " + view.Summary + ".", Main: view}
		})
	}
}

func (p *productPages) homeView() *HomeView {
	view := &HomeView{Title: p.chrome.Title, Site: p.chrome, Compare: p.compareForm(true)}
	for i, series := range p.Series {
		if latest := series.Latest(); latest.Version.IsUnreleased() && len(latest.Body.Blocks) == 0 && len(p.Series) > 1 {
			continue
		}
		summary := SeriesSummary{Link: p.seriesLink(series), Releases: []ReleaseSummary{p.summarize(series.Latest())}}
		if i < homeSeries {
			view.Series = append(view.Series, summary)
		} else {
			view.OlderSeries = append(view.OlderSeries, summary)
		}
	}
	latest := p.latest()
	changes := p.InReadingOrder(p.ChangesIn(latest))
	view.Latest, view.Highlights = p.releaseLink(latest), p.rowList(changes[:min(len(changes), homeHighlights)])
	view.Latest.Count = len(latest.Notes)
	// One note may fix several CVEs, and should not fill the list.
	cves := slices.CompactFunc(slices.Clone(p.CVEs), func(a, b *catalog.CVE) bool {
		return a.Advisory == nil && b.Advisory == nil && slices.Equal(a.Changes, b.Changes)
	})
	for _, cve := range cves[:min(len(cves), homeFixes)] {
		view.CVEs = append(view.CVEs, p.cveSummary(cve))
	}
	if view.CVEs == nil {
		fixes := filter(p.Changes, (*catalog.Change).IsSecurityFix)
		view.Fixes = p.rowList(fixes[:min(len(fixes), homeFixes)])
	}
	return view
}

// latest returns the newest final release, or else the newest of any sort.
func (p *productPages) latest() *changelog.Release {
	return (&catalog.Series{Releases: p.Releases}).Latest()
}

// seriesSummary lists a series' releases, with pre-releases under the release that they led to.
func (p *productPages) seriesSummary(series *catalog.Series) SeriesSummary {
	summary := SeriesSummary{Link: p.seriesLink(series)}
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

func (p *productPages) seriesView(index int) *SeriesView {
	series := p.Series[index]
	view := &SeriesView{
		SeriesSummary: p.seriesSummary(series), Product: p.label(), AllReleases: p.href(p.prefix + "releases/"), SIGLabel: plural(p.sigLabel()),
		Summary:  count(len(series.Releases), "release") + " and " + count(len(series.Changes), "change"),
		Actions:  p.rowList(filter(series.Changes, needsAction)),
		Security: p.rowList(filter(series.Changes, func(c *catalog.Change) bool { return c.IsSecurityFix() && !c.ActionRequired })),
	}
	if index > 0 {
		view.Newer = new(p.seriesLink(p.Series[index-1]))
	}
	if index+1 < len(p.Series) {
		view.Older = new(p.seriesLink(p.Series[index+1]))
	}
	kinds, sigs := tally(series.Changes)
	kindLinks, sigLinks := p.kindCounts(kinds), p.counts("sig", sigs, p.SIGNames)
	for i, link := range sigLinks {
		sigLinks[i].URL = link.URL + series.Name + "/"
	}
	for i, link := range kindLinks {
		if isLong(p.Kinds.Find(link.Note)) {
			kindLinks[i].URL = link.URL + series.Name + "/"
		}
	}
	view.Kinds, view.SIGs = each(p.renderer, "count", kindLinks), each(p.renderer, "count", sigLinks)
	return view
}

// tally counts changes by kind and by SIG.
func tally(changes []*catalog.Change) (kinds, sigs map[string]int) {
	kinds, sigs = map[string]int{}, map[string]int{}
	for _, change := range changes {
		for _, kind := range change.Kinds {
			kinds[kind]++
		}
		for _, sig := range change.SIGs {
			sigs[sig]++
		}
	}
	return kinds, sigs
}

func needsAction(change *catalog.Change) bool { return change.ActionRequired }

func filter(changes []*catalog.Change, keep func(*catalog.Change) bool) []*catalog.Change {
	return slices.DeleteFunc(slices.Clone(changes), func(change *catalog.Change) bool { return !keep(change) })
}
