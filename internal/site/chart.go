package site

import (
	"html/template"
	"slices"
	"strconv"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
)

// LandingsView is where a change shipped, for pr.html.
type LandingsView struct {
	Lanes []Lane
	// Onward names the release from which every later series has the change.
	Onward string
}

// Lane is where a change first appears in one series.
type Lane struct {
	Series template.HTML
	First  template.HTML
	Final  template.HTML // if First is a pre-release that led to one
}

// BranchesView draws each lane as a branch that leaves the trunk, for the "branches" fragment.
type BranchesView struct {
	Height int
	Lanes  template.HTML
}

// Point is where a change landed in its lane, in pixels, for the "branch" fragment.
type Point struct{ X, Y int }

// The picture's measures, in pixels. A lane is as high as a row of the table beside it.
const (
	laneHeight = 32
	laneStart  = 30
	laneLength = 60
)

// landings draws and lists where a change landed.
func (p *productPages) landings(change *catalog.Change) (picture template.HTML, view *LandingsView) {
	landings := p.Landings(change.Listings)
	view = &LandingsView{}
	branches := BranchesView{Height: laneHeight * len(landings)}
	for i, landing := range landings {
		releases := landing.Series.Releases
		age := releases[len(releases)-1].Index - landing.First.Release.Index
		branches.Lanes += p.fragment("branch", Point{laneStart + laneLength*age/len(releases), laneHeight*i + laneHeight/2})
		lane := Lane{Series: p.facts.series[landing.Series], First: p.datedNoteLink(landing.First)}
		if landing.Final != nil && landing.Final != landing.First {
			lane.Final = p.datedNoteLink(landing.Final)
		}
		if landing.Final != nil && landing.Series != p.Series[0] && p.History.Contains(p.Releases[0], landing.Final.Release) {
			view.Onward = landing.Final.Release.Version.String()
		}
		view.Lanes = append(view.Lanes, lane)
	}
	return p.fragment("branches", &branches), view
}

func (p *productPages) datedNoteLink(note *changelog.Note) template.HTML {
	link := p.noteLink(note)
	link.Note = dateOf(note.Release)
	return p.fragment("dated-link", &link)
}

// ChartView is a bar for each series, oldest first, for the "chart" fragment.
type ChartView struct {
	Bars        []Bar
	First, Last string
	Most        int
}

// Bar is one series' count. X and Width are percentages; Y and Height are pixels.
type Bar struct {
	Title     string
	X, Width  string
	Y, Height int
}

const (
	chartHeight  = 100
	minChartBars = 3
)

// chart draws counts by series, from the first series that has any to the newest.
func (p *productPages) chart(bySeries map[*catalog.Series][]*catalog.Change) template.HTML {
	series := slices.Clone(p.Series)
	slices.Reverse(series)
	series = series[slices.IndexFunc(series, func(s *catalog.Series) bool { return len(bySeries[s]) > 0 }):]
	if len(bySeries) < minChartBars {
		return ""
	}
	view := ChartView{First: series[0].Name, Last: series[len(series)-1].Name}
	for _, changes := range bySeries {
		view.Most = max(view.Most, len(changes))
	}
	step := 100 / float64(len(series))
	percent := func(x float64) string { return strconv.FormatFloat(x, 'f', 2, 64) + "%" }
	for i, s := range series {
		if n := len(bySeries[s]); n > 0 {
			height := max(2, chartHeight*n/view.Most)
			view.Bars = append(view.Bars, Bar{
				Title: s.Name + ": " + count(n, "change"), X: percent(step * (float64(i) + 0.1)), Width: percent(step * 0.8),
				Y: chartHeight - height, Height: height,
			})
		}
	}
	return p.fragment("chart", &view)
}
