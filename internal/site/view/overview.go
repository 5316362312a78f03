package view

import "html/template"

// Masthead is the top of a product's or a portal's home page, for the "masthead" fragment.
type Masthead struct {
	Title       string
	Description string
	Search      string
	Scope       string // the `product` that keeps a search to this one, if the form needs it
	Compare     *CompareForm
}

// Home is what home.html is given.
type Home struct {
	Masthead
	Site        *Chrome
	Featured    *Featured       // nil if the list of releases opens with it, or if there is none
	Series      []SeriesSummary // the newest that are out
	OlderSeries []SeriesSummary
	CVEs        []CVESummary

	SeveralSeries      bool     // older series still get patches, so they are worth a table
	HasSupport         bool     // the end of support is stated for one of Series
	Digests            []Digest // the newest releases, or the latest of each of the newest series
	Upcoming           []Link   // drafts and unreleased notes
	HasOlder           bool     // than Digests
	HasPrereleases     bool     // among Digests
	AllReleases        string
	Feed, SecurityFeed string
}

// SeriesSummary is a series with its newest release, or with all of them.
type SeriesSummary struct {
	Link
	Releases   []ReleaseSummary
	Prerelease bool     // it has nothing but pre-releases
	Support    *Support // nil if none is stated
}

// ReleaseSummary is a release in a list.
type ReleaseSummary struct {
	Link
	Flags       []Label
	Notes       string // "12 notes"
	Actions     int
	Security    int
	Prerelease  bool
	Prereleases []ReleaseSummary
}

// Releases is what releases.html is given.
type Releases struct {
	Summary        string
	Chart          *SeriesChart // nil if there is too little to draw
	Series         []SeriesSummary
	Prefaces       []Preface
	HasPrereleases bool
}

// Preface is what a changelog says before its first release.
type Preface struct {
	File string
	Text template.HTML
}

// Series is what series.html is given.
type Series struct {
	SeriesSummary
	Product        string
	AllReleases    string
	Summary        string
	SupportDates   string // the page that has them all, if any is stated
	Older          *Link
	Newer          *Link
	Kinds, SIGs    template.HTML // "count" fragments
	SIGLabel       string
	Actions        template.HTML
	Security       template.HTML
	HasPrereleases bool
	Advisories     []CVESummary // that its releases fix
}
