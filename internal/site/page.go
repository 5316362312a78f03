package site

import "changesite/internal/site/view"

// page is a page that has its URL, and is made when it is asked for.
type page struct {
	url      string
	content  func() content
	unlisted bool // in the sitemap
}

// content is a page without the frame that all pages share.
type content struct {
	template    string // its file's name, without ".html"
	title       string // without the site's name
	description string
	main        any    // for the file's "main" template
	canonical   string // a URL, if it is not the page's own
	head        view.Head
	ownSearch   bool // it has a search box, so its header has none
}
