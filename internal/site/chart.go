package site

import (
	"html/template"
	"slices"
	"strconv"

	"changesite/internal/catalog"
	"changesite/internal/site/view"
	"changesite/internal/text/english"
)

const (
	chartHeight  = 100
	minChartBars = 3
)

// chart draws counts by series, from the first series that has any to the newest.
func (p topicPages) chart(bySeries map[*catalog.Series][]*catalog.Change) template.HTML {
	series := slices.Clone(p.Series)
	slices.Reverse(series)
	series = series[slices.IndexFunc(series, func(s *catalog.Series) bool { return len(bySeries[s]) > 0 }):]
	if len(bySeries) < minChartBars {
		return ""
	}
	v := view.Chart{First: series[0].Name, Last: series[len(series)-1].Name}
	for _, changes := range bySeries {
		v.Most = max(v.Most, len(changes))
	}
	step := 100 / float64(len(series))
	percent := func(x float64) string { return strconv.FormatFloat(x, 'f', 2, 64) + "%" }
	for i, s := range series {
		if n := len(bySeries[s]); n > 0 {
			height := max(2, chartHeight*n/v.Most)
			v.Bars = append(v.Bars, view.Bar{
				Title: s.Name + ": " + english.Count(n, "change"), X: percent(step * (float64(i) + 0.1)), Width: percent(step * 0.8),
				Y: chartHeight - height, Height: height,
			})
		}
	}
	return p.fragment("chart", &v)
}
