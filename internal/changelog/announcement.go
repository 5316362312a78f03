package changelog

import (
	"iter"
	"time"

	"changesite/internal/text/markdown"
)

// Announcement is the post in which its authors tell of a release.
type Announcement struct {
	Origin
	Title   string // plain text
	Summary string // likewise: its description, or else how it starts
	Date    time.Time
	Authors []Link
	Image   string         // the picture for shared links, as an address or a path from its file
	Cover   *markdown.Text // that picture as a text, or nil
	Page    string         // its path in the folder of pages, or "" for a post that was found

	Text  string // Markdown, without the title
	Plain string
	// Body has only prose and sections. It is nil if the post is the release's notes, and so opens the release's own Body.
	Body *Section
}

// PostIsNotes reports whether the release's notes are read from its announcement.
func (r *Release) PostIsNotes() bool { return r.Announcement != nil && r.Announcement.Body == nil }

// Sections yields all that the release's page shows: the sections of its body, and then those of its announcement.
func (r *Release) Sections() iter.Seq[*Section] {
	return func(yield func(*Section) bool) {
		if r.Body.walk(yield) && r.Announcement != nil && r.Announcement.Body != nil {
			r.Announcement.Body.walk(yield)
		}
	}
}
