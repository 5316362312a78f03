package site

import (
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/collect"
	"changesite/internal/export"
	"changesite/internal/infer/advisory"
	"changesite/internal/site/view"
)

// exposureLooks has the class and the words of each exposure.
var exposureLooks = [advisory.Exposures]struct{ class, words string }{
	advisory.Unrelated: {"unknown", "not stated"},
	advisory.Outside:   {"outside", "not affected"},
	advisory.Fixed:     {"fixed", "fixed"},
	advisory.Unstated:  {"maybe", "may be affected"},
	advisory.Unfixed:   {"open", "likely affected"},
	advisory.Affected:  {"open", "affected"},
}

// minStripCells keeps the cells of short series from growing into bars.
const minStripCells = 8

// stretch is some releases in a row that stand alike with an advisory.
type stretch struct {
	first    version.Version
	length   int
	exposure advisory.Exposure
	fix      *changelog.Fix // if first is one
}

// strip is the stretches of one series, or of several series in a row that are all alike.
type strip struct {
	newest    version.Version
	stretches []stretch
}

func (s strip) oldest() version.Version { return s.stretches[0].first }

func (s strip) isPlain() bool { return len(s.stretches) == 1 && s.stretches[0].fix == nil }

// stripsOf returns where each series stands with an advisory, oldest first.
func (p *product) stripsOf(a *changelog.Advisory) []strip {
	var strips []strip
	for place, t := range slices.Backward(p.Targets) {
		next := stretch{first: t.Version, length: 1, exposure: p.Exposures(place)[a.Index]}
		if own := advisory.FixInSeries(a, t.Version); own >= 0 && version.Compare(a.Fixed[own].Version, t.Version) == 0 {
			next.fix = &a.Fixed[own]
		}
		if next.fix == nil && !p.isDrawn(t, next.exposure) {
			continue
		}
		if len(strips) == 0 || !strips[len(strips)-1].newest.SameSeries(t.Version) {
			strips = append(strips, strip{newest: t.Version})
		}
		strips[len(strips)-1].add(next)
	}
	return joinPlain(strips)
}

// isDrawn reports whether a version has a cell. A pre-release has one only while its series has nothing else.
func (p *product) isDrawn(t advisory.Target, exposure advisory.Exposure) bool {
	if !t.Listed {
		return t.Release != nil && exposure.IsOpen()
	}
	return t.Release.IsPublished() && (!t.Version.IsPrerelease() || p.SeriesOf(t.Release).Latest().Version.IsPrerelease())
}

func (s *strip) add(next stretch) {
	if n := len(s.stretches); n > 0 && next.fix == nil && s.stretches[n-1].exposure == next.exposure {
		s.stretches[n-1].length++
	} else {
		s.stretches = append(s.stretches, next)
	}
}

func joinPlain(strips []strip) (joined []strip) {
	for _, s := range strips {
		n := len(joined)
		if n > 0 && s.isPlain() && joined[n-1].isPlain() && s.stretches[0].exposure == joined[n-1].stretches[0].exposure {
			joined[n-1].newest = s.newest
		} else {
			joined = append(joined, s)
		}
	}
	return joined
}

// exposureChart returns a row for each strip, newest first, or nil if nothing is known of any release.
func (p *product) exposureChart(a *changelog.Advisory, strips []strip) *view.ExposureChart {
	if len(a.Fixed)+len(a.Affected)+len(a.Reverted()) == 0 {
		return nil
	}
	chart := &view.ExposureChart{Cells: minStripCells}
	for _, s := range slices.Backward(strips) {
		row, cells := view.ExposureRow{Series: p.seriesOfVersion(s.newest)}, 0
		for i, run := range s.stretches {
			row.Stretches = append(row.Stretches, p.stretchView(run, i == 0, cells))
			cells += run.length
			look := exposureLooks[run.exposure]
			chart.Keys = collect.AppendNew(chart.Keys, view.ExposureKey{Class: look.class, Words: capitalized(look.words)})
		}
		if row.IsSeveral = !s.newest.SameSeries(s.oldest()); row.IsSeveral {
			row.Series = view.Link{Text: p.seriesOfVersion(s.oldest()).Text + "–" + row.Series.Text}
		} else {
			chart.Cells = max(chart.Cells, cells)
		}
		if !row.IsSeveral && slices.ContainsFunc(a.Fixed, func(fix changelog.Fix) bool { return fix.Version.SameSeries(s.newest) }) {
			row.Support = p.supportBeside(row.Series.Text, s.newest)
		}
		chart.Rows = append(chart.Rows, row)
	}
	return chart
}

func (p *product) stretchView(run stretch, isFirst bool, start int) view.Stretch {
	look := exposureLooks[run.exposure]
	v := view.Stretch{Class: look.class, Start: start, Length: run.length, Words: look.words}
	switch {
	case run.fix != nil:
		v.Words, v.Fix = "fixed in", p.fixLink(*run.fix)
		if run.exposure != advisory.Fixed {
			v.Words = "disputed fix in"
		}
		if source := run.fix.Source; source.Record == nil && source.Release == run.fix.Release {
			v.Fix.URL = href(p.URLs.Statement(source))
		} else if source.Record == nil {
			v.Source = href(p.URLs.Statement(source))
		}
	case !isFirst:
		v.Words += " from " + run.first.String()
	}
	if isFirst {
		v.Words = capitalized(v.Words)
	}
	return v
}

func capitalized(words string) string { return strings.ToUpper(words[:1]) + words[1:] }

// fixLink has no URL if the changelogs lack the version.
func (p *product) fixLink(fix changelog.Fix) (link view.Link) {
	if fix.Release != nil {
		link = p.releaseLink(fix.Release)
	}
	link.Text = export.FixName(fix)
	return link
}

func (p *product) seriesOfVersion(v version.Version) view.Link {
	for _, series := range p.Series {
		if series.Releases[0].Version.SameSeries(v) {
			return p.seriesLink(series)
		}
	}
	return view.Link{Text: export.SeriesName(v)}
}
