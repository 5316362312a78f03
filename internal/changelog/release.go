package changelog

import (
	"slices"
	"time"

	"changesite/internal/changelog/version"
)

// Release is one version.
type Release struct {
	Origin
	Index   int // its place in [Product.Releases]
	Version version.Version
	Date    time.Time // midnight UTC, or zero if the day is unknown
	Month   time.Time // the first of the month, if the changelog gives no day
	Tag     string    // the name of its git tag, if one is known
	Heading string    // the heading as plain text, if it says more than version and date
	Link    string    // where the heading links to
	Anchor  string    // the heading's id in the changelog
	Since   version.Version
	Yanked  bool
	Draft   bool // it is not out yet
	// Untagged is set if it is a draft only because it has no tag and no date.
	Untagged bool

	Announcement *Announcement // nil if it has none
	Body         *Section
	Notes        []*Note // in the order of Body
	Dependencies []*Dependency
}

// IsPublished reports whether the release has really come out.
func (r *Release) IsPublished() bool { return !r.Draft && !r.Version.IsUnreleased() }

// Period returns the first and the last day on which the release may have come
// out. They differ if only its month is known, and are zero if nothing is.
func (r *Release) Period() (first, last time.Time) {
	if !r.Date.IsZero() || r.Month.IsZero() {
		return r.Date, r.Date
	}
	return r.Month, r.Month.AddDate(0, 1, -1)
}

// Reindex lists the notes and dependencies of the release's body again.
func (r *Release) Reindex() {
	r.Notes, r.Dependencies = nil, nil
	r.indexSection(r.Body)
}

func (r *Release) indexSection(section *Section) {
	for _, block := range section.Blocks {
		switch {
		case block.Note != nil:
			block.Note.Release = r
			block.Note.ActionRequired = block.Note.ActionRequired || section.Role == RoleAction
			r.Notes = append(r.Notes, block.Note)
		case block.Section != nil:
			r.indexSection(block.Section)
		}
		r.Dependencies = append(r.Dependencies, block.Dependencies...)
	}
}

// Remove takes the notes that hide selects out of the release.
func (r *Release) Remove(hide func(*Note) bool) {
	for section := range r.Body.All() {
		section.Blocks = slices.DeleteFunc(section.Blocks, func(b Block) bool { return b.Note != nil && hide(b.Note) })
	}
	r.Notes = slices.DeleteFunc(r.Notes, hide)
}
