package view

// Support is the stated end of a series' support, for the "support" fragment.
type Support struct {
	Series string // "v1.27" or "v20.x"; "" where the series is named right beside it
	Until  string // the last day, or "" if none is stated
	Ended  bool   // it is over, on a day that is not stated
	Source Link   // it has no URL if the source is not published
}

// SeriesChart is the picture of the series, for the "series-chart" fragment.
type SeriesChart struct {
	Rows       []SeriesSummary // without their releases
	Plots      []SeriesPlot
	HasSupport bool
	HasFixes   bool
	Remark     string // what it leaves out
}

// SeriesPlot draws each row along one axis. A row is 1 high, and 1000 wide.
type SeriesPlot struct {
	Title    string
	From, To string // the days at its edges, if the axis is time
	Ticks    []Tick
	Periods  []Period

	Grid, Lines, Patches, Firsts, Fixes string // path data
}

// Tick is a label on an axis.
type Tick struct{ X, Text string }

// Period is the time in which a row is supported.
type Period struct {
	Path  string
	Until string // "" if it has no end yet
}
