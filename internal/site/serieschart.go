package site

import (
	"fmt"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/site/view"
	"changesite/internal/text/english"
)

const (
	// Where each series ends as the next begins, more rows would only repeat the pattern.
	maxSuccessiveRows  = 12
	maxOverlappingRows = 30
)

// chartRow is a line's final releases that are out, oldest first.
type chartRow struct {
	*releaseLine
	marks []chartMark
}

type chartMark struct {
	*changelog.Release
	fixes bool // it has a security fix
}

// seriesChart draws the newest series with their releases and support. It returns nil if there is little to see.
func (p *product) seriesChart() *view.SeriesChart {
	all := p.chartRows()
	limit := maxSuccessiveRows
	if len(p.Support) > 0 || p.maintainsSeveralSeries() {
		limit = maxOverlappingRows
	}
	rows := all[:min(len(all), limit)]
	chart := &view.SeriesChart{}
	var releases, undated int
	for _, row := range rows {
		chart.Rows = append(chart.Rows, p.lineSummary(row.releaseLine))
		chart.HasSupport = chart.HasSupport || row.support != nil
		for _, mark := range row.marks {
			releases, chart.HasFixes = releases+1, chart.HasFixes || mark.fixes
			if mark.day().IsZero() {
				undated++
			}
		}
	}
	var remarks []string
	if len(rows) < len(all) {
		remarks = append(remarks, fmt.Sprintf("Shows the newest %d of %d series.", len(rows), len(all)))
	}
	if 2*undated <= releases && !slices.ContainsFunc(rows[:min(1, len(rows))], chartRow.isUndated) {
		if chart.Plots = plotOverTime(rows, true); undated > 0 {
			remarks = append(remarks, "Leaves out "+english.Count(undated, "release")+" with no date.")
		}
	} else if chart.Plots = plotOverTime(rows, false); releases > len(rows) {
		chart.Plots = append(chart.Plots, plotInOrder(rows))
		remarks = append(remarks, "Releases are evenly spaced, as not all dates are known.")
	}
	if len(rows) < 2 || len(chart.Plots) == 0 {
		return nil
	}
	chart.Remark = strings.Join(remarks, " ")
	return chart
}

// isUndated reports whether a picture over time would leave the row empty.
func (r chartRow) isUndated() bool {
	return r.support == nil && !slices.ContainsFunc(r.marks, func(m chartMark) bool { return !m.day().IsZero() })
}

func (p *product) chartRows() []chartRow {
	var rows []chartRow
	for _, line := range p.releaseLines() {
		row := chartRow{releaseLine: line}
		for _, release := range slices.Backward(line.releases) {
			if release.IsPublished() && !release.Version.IsPrerelease() {
				row.marks = append(row.marks, chartMark{release, len(p.FixedIn(release)) > 0})
			}
		}
		if len(row.marks) > 0 {
			rows = append(rows, row)
		}
	}
	return rows
}
