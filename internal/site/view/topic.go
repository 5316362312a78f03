package view

import "html/template"

// Index is what index.html is given: all SIGs, kinds, authors, terms or modules.
type Index struct {
	Title   string
	Summary string
	Items   template.HTML // "index-entry" fragments
	Code    bool          // the names are code
}

// Topic is what topic.html is given: one SIG, kind, author or term, in all
// series or in one.
type Topic struct {
	Trail   []Link
	Title   string
	Code    bool
	Summary string
	Links   []Link        // feed, profile, search
	Life    template.HTML // of a term
	Chart   template.HTML
	Series  template.HTML // "count" fragments
	Groups  []Group
}

// Group is changes under a heading.
type Group struct {
	ID, Title string
	URL       string
	List      []template.HTML // its list items in pieces, which spares a long list a copy
}

// Changes returns List as one piece.
func (g Group) Changes() template.HTML { return Join(g.List, "") }

// Chart is a bar for each series, oldest first, for the "chart" fragment.
type Chart struct {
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
