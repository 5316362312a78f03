package view

import "html/template"

// Digest is a release to read in a list of releases, for the "digest" fragment.
type Digest struct {
	ReleaseSummary
	Product      string // set where releases of several products stand together
	Day          string // Date, in words
	Announcement *Link  // with its summary as the Remark
	Intro        *Brief // the text that the release opens with
	Advisories   []Link
	Groups       []DigestGroup
	Chores       *Chores
	More         string // "12 more changes", if any are left out
	Sections     []Link // known issues, themes and other text on the release's page
	Empty        bool   // the changelog says nothing of it
}

// Intro is what the authors say of a release, for the "intro" fragment.
type Intro struct {
	Announcement *Link // with its summary as the Remark
	Text         *Brief
}

// Featured is the announcement that leads the home page.
type Featured struct {
	Release      Link
	Announcement Link // with its summary as the Remark
}

// DigestGroup is the first changes of one kind, or of those that need action.
type DigestGroup struct {
	Title  string        // "" if the release has no other group to tell it from
	Class  string        // as in [Label]
	Briefs template.HTML // "brief" fragments
	Share  string        // "5 of 12", if some are left out
}

// Brief is a note without its facts, for the "brief" fragment.
type Brief struct {
	Text template.HTML
	Long bool // it is clamped
	PR   Link // empty if it has none
}

// Chores is dependency bumps and housekeeping behind one line, for the "chores" fragment.
type Chores struct {
	Summary string
	List    template.HTML
}

// Products is what products.html is given: the releases of all products.
type Products struct {
	Masthead      // it has a Description only on the home page of a portal
	Summary       string
	Feed          string
	Announcements []Digest     // the newest releases that have one, without their changes
	CVEs          []CVESummary // the newest fixes
	AllCVEs       string
	AllReleases   string          // set if that is another page
	Digests       []Digest        // the newest
	Products      []SeriesSummary // each product, with its latest release
	MoreProducts  []SeriesSummary // those that a home page folds
}
