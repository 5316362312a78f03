package view

import "html/template"

// Release is what release.html is given.
type Release struct {
	Link
	Flags    []Label
	Notes    string // "12 notes"
	Product  string
	Heading  string // the changelog's heading, if it says more
	Series   Link
	Releases string // the list of all releases
	Source   Link
	Upstream string // where the changelog's heading links to
	Compare  Link
	Previous *Link
	Next     *Link
	Newer    *Link        // a later patch of the series that has no known advisory
	IsLatest bool         // of the final releases
	Support  *Support     // of its series; nil if none is stated, or if Advice has it
	Advice   *Advice      // nil if no advisory or regression affects it
	Fixes    []CVESummary // advisories that name it as fixed, and that its own notes leave out
	Leads    []template.HTML

	Announcement *Announcement // nil if it has none
	Post         template.HTML // the announcement's text, unless that is the Listing
	Intro        template.HTML // the prose that the notes open with
	Urgent       []Link        // to the security fixes and required actions, where much stands before them

	Chips                   template.HTML // a "chip" fragment for each kind, which sets the filter
	KindOptions, SIGOptions template.HTML // "option" fragments, for the filter
	SIGLabel                string
	Filter                  bool   // whether there are enough notes to need one
	Shipped                 string // how many notes earlier releases had, if any

	Contents template.HTML // "contents-entry" fragments
	Listing  template.HTML // the notes and sections that follow Post and Intro
	Body     template.HTML // all three, for a layout that puts nothing between them
	Empty    bool          // the changelog describes no change
	Retired  []string      // ids of headings that are gone
	Gone     []GoneAnchor
}

// Announcement is the head of a release's announcement.
type Announcement struct {
	Title     string
	Summary   string // "" if the text starts with it
	HasByline bool   // it has authors or a date
	Authors   []Link
	Date, Day string        // Day is in words
	Cover     template.HTML // its picture, unless the text shows that
	Source    Link
}

// Section is a heading with what appears under it, for the "section" fragment.
type Section struct {
	ID      string
	Level   int // 2 for h2; 0 for a label
	Title   template.HTML
	Class   string // "security", "action", "issues" or ""
	Folded  bool
	Content template.HTML
	Moved   int // how many of its notes stand at the top of the page instead
}

// Note is a note on its release page, for the "note" fragment.
type Note struct {
	ID       string
	Aliases  []string // its other anchors
	Filter   string   // words such as "kind:bug sig:node shipped"
	Text     template.HTML
	FactList []template.HTML // labels, PRs, authors, SIGs and other releases
}

// Dependency is a line of a dependency list, for the "dependency" fragment.
type Dependency struct {
	Module   Link
	Versions Link
}
