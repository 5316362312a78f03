package site

import (
	"slices"
	"time"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/collect"
	"changesite/internal/links/urls"
	"changesite/internal/site/view"
	"changesite/internal/upgrade"
)

// support returns what is stated about a version's support, or nil.
func (p *product) support(v version.Version) *view.Support {
	s := p.SupportOf(v)
	if s == nil {
		return nil
	}
	return &view.Support{Series: s.Label(), Until: s.Day(), Ended: s.Ended, Source: view.Link{URL: s.Origin.URL, Text: s.Origin.Publisher}}
}

// supportBeside is like support, for a place where name already stands.
func (p *product) supportBeside(name string, v version.Version) *view.Support {
	s := p.support(v)
	if s != nil && s.Series == name {
		s.Series = ""
	}
	return s
}

// advisedSupport returns the support of each series that the advice leads to.
func (p *product) advisedSupport(advice upgrade.Advice) (all []view.Support) {
	for _, target := range advice.Named() {
		if s := p.support(target.Version); s != nil {
			all = collect.AppendNew(all, *s)
		}
	}
	return all
}

// releaseSupport returns the support of a release's series, unless the advice on its page says it. advice may be nil.
func (p *product) releaseSupport(release *changelog.Release, advice *view.Advice) *view.Support {
	s := p.support(release.Version)
	if s != nil && advice != nil && slices.Contains(advice.Support, *s) {
		return nil
	}
	return s
}

// releaseLine is the releases that are supported together: a series, or all those of a major version.
type releaseLine struct {
	view.Link
	releases []*changelog.Release // newest first
	support  *catalog.Support     // nil if none is stated
}

// releaseLines returns the lines that have a published release, newest first.
func (p *product) releaseLines() []*releaseLine {
	var lines []*releaseLine
	majors := map[*catalog.Support]*releaseLine{}
	for _, series := range p.outSeries() {
		support := p.SupportOf(series.Latest().Version)
		line := majors[support]
		if line == nil {
			line = &releaseLine{Link: p.seriesLink(series), support: support}
			lines = append(lines, line)
			if support != nil && support.SpansSeries() { // it has no page, so it leads to where the list of releases starts on it
				line.Link = view.Link{URL: href(p.URLs.Folder(urls.Releases)) + "#" + series.Name, Text: support.Label()}
				majors[support] = line
			}
		}
		line.releases = append(line.releases, series.Releases...)
	}
	return lines
}

func (p *product) lineSummary(line *releaseLine) view.SeriesSummary {
	return view.SeriesSummary{Link: line.Link, Support: p.supportBeside(line.Text, catalog.Latest(line.releases).Version)}
}

// lastKnownDay returns the newest day on which something is known to have come out. It stands in for
// today, since no clock may reach the pages.
func lastKnownDay(lines []*releaseLine) time.Time {
	days := []time.Time{{}}
	for _, line := range lines {
		for _, release := range line.releases {
			if release.IsPublished() {
				days = append(days, release.Date)
			}
		}
		if line.support != nil {
			days = append(days, line.support.Released)
		}
	}
	return slices.MaxFunc(days, time.Time.Compare)
}

// wasSupported reports whether a line was still supported on a day.
func (l *releaseLine) wasSupported(day time.Time) bool {
	return l.support != nil && !l.support.HasEnded(day)
}
