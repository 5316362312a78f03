// Package view is the data that templates are given. Themes use these fields,
// so renaming or removing one needs an upgrade step in CHANGELOG.md.
package view

import (
	"html/template"
	"strings"
)

// Join returns pieces of HTML as one, with gap between those that are not empty.
func Join(pieces []template.HTML, gap template.HTML) template.HTML {
	if len(pieces) == 1 {
		return pieces[0]
	}
	size := 0
	for _, piece := range pieces {
		size += len(piece) + len(gap)
	}
	var whole strings.Builder
	whole.Grow(size)
	for _, piece := range pieces {
		if whole.Len() > 0 && piece != "" {
			whole.WriteString(string(gap))
		}
		whole.WriteString(string(piece))
	}
	return template.HTML(whole.String()) //nolint:gosec // each piece is HTML already
}

// Page is what layout.html is given.
type Page struct {
	Title       string // without the site's name
	FullTitle   string
	Description string
	Canonical   string
	Root        string // a link to the product's home page
	Head        template.HTML
	Header      template.HTML
	Footer      template.HTML
	Main        any // for the "main" template of the page's own file
}

// Head is what a page adds to the "head" fragment.
type Head struct {
	Site     *Chrome
	Feeds    []Link
	Script   string
	Styles   string // a further stylesheet, which "stylesheet" links to
	Preloads []string
	NoIndex  bool
	Redirect string
	Image    string // for shared links, if the page has its own
}

// Chrome is what the "head", "header" and "footer" fragments show on every page.
type Chrome struct {
	Title       string
	Home        string
	Root        string // the product's home
	Assets      string // the folder of assets
	Logo        string
	Banner      template.HTML
	Footer      template.HTML
	Nav         []Link
	Products    []Link // at most the first 30, and the current one
	Product     string // the current one's name, if there are several
	AllProducts string // the page of them all, likewise
	Image       string // the whole address of the picture for shared links
	Sections    []Link
	Repository  string
	Search      bool // whether the header has a search box
}

// Link is a link's address and text, with what a list shows beside it.
type Link struct {
	URL, Text string
	Date      string // of a release
	Slug      string // of a SIG or kind
	Remark    string // what an advisory is about
	Count     int
	Current   bool
}

// LinkList is links that fold when there are many, for the "links" fragment.
type LinkList struct {
	Label   string
	Links   []Link
	Summary string // set if the list is folded
}

// Label is a kind or a flag, for the "label" fragment.
type Label struct {
	Class, Text, URL string
}

// Row is a change in a list, for the "change" fragment.
type Row struct {
	Texts []template.HTML
	Long  bool // they are clamped
	Facts template.HTML
}

// Search is what search.html is given.
type Search struct {
	SIGLabel string
	Sections []Link // for a reader without JavaScript
	Product  string // set on the page that searches one of several products
	Scope    string // likewise: its slug, for the box's data-product
	Others   []Link // likewise: the search of all products
}

// Text is what page.html is given: one of the owner's Markdown pages.
type Text struct {
	Title   string // set if the text has no title of its own
	Content template.HTML
}

// Gone is what gone.html is given: a page that an earlier build had.
type Gone struct {
	Name     string
	Moved    string // where it is now, if anywhere
	Parent   Link   // the nearest page above it
	Search   string
	Anchors  []GoneAnchor
	Headings []string
}

// GoneAnchor is a note that a page once had.
type GoneAnchor struct {
	ID      string
	Now     *Link
	Guessed bool // Now is only the likeliest note
}

// FeedEntry is one release in a feed, for the "entry" fragment.
type FeedEntry struct {
	Advisories []Link
	Changes    template.HTML
	Release    Link // Count is the changes that are left out
}

// CompareForm is the version pickers, for compare.html and the "pickers" fragment.
type CompareForm struct {
	Action   string
	From, To []PickerSeries
	SIGLabel string
}

// PickerSeries is one series in a picker. The chosen version is Current, and a draft has a Remark.
type PickerSeries struct {
	Name     string
	Versions []Link
}
