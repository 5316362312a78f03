package site

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"changesite/internal/site/view"
)

const (
	plotWidth = 1000 // as in the "series-chart" fragment
	maxTicks  = 5
	// lastLabel leaves room for half of a tick's label.
	lastLabel = 940
	// minPeriod keeps support visible where its start is unknown.
	minPeriod = 8
)

// plot is a picture that is being drawn.
type plot struct{ view.SeriesPlot }

func (p *plot) tick(x, rows int, label string) {
	if p.Grid += fmt.Sprintf("M%d 0V%d", x, rows); x <= lastLabel {
		p.Ticks = append(p.Ticks, view.Tick{X: strconv.FormatFloat(100*float64(x)/plotWidth, 'f', -1, 64) + "%", Text: label})
	}
}

// bar returns a stroke along the middle of a row.
func bar(row, from, to int) string { return fmt.Sprintf("M%d %d.5H%d", from, row, to) }

// draw puts each of a row's releases at its x, and a line through them.
func (p *plot) draw(row int, marks []chartMark, xs []int) {
	if len(xs) > 1 {
		p.Lines += bar(row, slices.Min(xs), slices.Max(xs))
	}
	for i, mark := range marks {
		switch dot := fmt.Sprintf("M%d %d.5h.1", xs[i], row); {
		case mark.fixes:
			p.Fixes += dot
		case mark.Version.IsPatch():
			p.Patches += fmt.Sprintf("M%d %d.3v.4", xs[i], row)
		default:
			p.Firsts += dot
		}
	}
}

// plotInOrder spaces each row's releases evenly, for changelogs without dates.
func plotInOrder(rows []chartRow) view.SeriesPlot {
	p, most := plot{view.SeriesPlot{Title: "Releases in order"}}, 0
	for _, row := range rows {
		most = max(most, len(row.marks))
	}
	at := func(n int) int { return plotWidth * (2*n - 1) / (2 * most) }
	step := 1
	if most > maxTicks {
		step = 5 * ((most + 5*maxTicks - 1) / (5 * maxTicks))
	}
	for n := step; n <= most; n += step {
		p.tick(at(n), len(rows), strconv.Itoa(n))
	}
	for i, row := range rows {
		xs := make([]int, len(row.marks))
		for n := range xs {
			xs[n] = at(n + 1)
		}
		p.draw(i, row.marks, xs)
	}
	return p.SeriesPlot
}

// plotOverTime draws each row's support, and its dated releases if asked to. It returns nothing if no day is known.
func plotOverTime(rows []chartRow, withReleases bool) []view.SeriesPlot {
	var days []time.Time
	for _, row := range rows {
		if withReleases || row.support != nil {
			days = append(days, row.days()...)
		}
	}
	if len(days) == 0 {
		return nil
	}
	axis := axisAround(days)
	p := plot{view.SeriesPlot{Title: "Support over time", From: axis.from.Format(time.DateOnly), To: axis.to.Format(time.DateOnly)}}
	axis.addTicks(&p, len(rows))
	for i, row := range rows {
		p.addPeriod(i, row, axis)
		if withReleases {
			dated := slices.DeleteFunc(slices.Clone(row.marks), func(m chartMark) bool { return m.day().IsZero() })
			xs := make([]int, len(dated))
			for n, mark := range dated {
				xs[n] = axis.at(mark.day())
			}
			p.Title = "Releases over time"
			p.draw(i, dated, xs)
		}
	}
	return []view.SeriesPlot{p.SeriesPlot}
}

// addPeriod draws nothing for support that ended on an unknown day.
func (p *plot) addPeriod(i int, row chartRow, axis timeAxis) {
	days := row.days()
	if row.support == nil || row.support.Ended || len(days) == 0 {
		return
	}
	start, end := axis.at(slices.MinFunc(days, time.Time.Compare)), plotWidth
	if !row.support.Until.IsZero() {
		end = axis.at(row.support.Until)
	}
	p.Periods = append(p.Periods, view.Period{Path: bar(i, min(start, end-minPeriod), end), Until: row.support.Day()})
}

// day returns when a release came out, to the month at least, or zero.
func (m chartMark) day() time.Time {
	first, _ := m.Period()
	return first
}

// days returns all that are known of a row.
func (r chartRow) days() []time.Time {
	var days []time.Time
	for _, mark := range r.marks {
		days = append(days, mark.day())
	}
	if r.support != nil {
		days = append(days, r.support.Released, r.support.Until)
	}
	return slices.DeleteFunc(days, time.Time.IsZero)
}

// timeAxis runs from the first day of one month to the first of another.
type timeAxis struct{ from, to time.Time }

func axisAround(days []time.Time) timeAxis {
	month := func(day time.Time) time.Time { return day.AddDate(0, 0, 1-day.Day()) }
	return timeAxis{month(slices.MinFunc(days, time.Time.Compare)), month(slices.MaxFunc(days, time.Time.Compare)).AddDate(0, 1, 0)}
}

func (a timeAxis) at(day time.Time) int {
	return int(plotWidth * (day.Unix() - a.from.Unix()) / (a.to.Unix() - a.from.Unix()))
}

// addTicks marks years, or months if the axis is short.
func (a timeAxis) addTicks(p *plot, rows int) {
	const year = 12
	number := func(day time.Time) int { return year*day.Year() + int(day.Month()) - 1 }
	first, last := number(a.from), number(a.to)
	step, layout := year*((last-first+year*maxTicks-1)/(year*maxTicks)), "2006"
	for _, months := range []int{6, 3, 1} {
		if last-first <= months*(maxTicks-1) { // their labels are wider
			step, layout = months, "Jan 2006"
		}
	}
	for month := (first + step - 1) / step * step; month < last; month += step {
		day := a.from.AddDate(0, month-first, 0)
		p.tick(a.at(day), rows, day.Format(layout))
	}
}
