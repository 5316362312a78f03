package view

import "html/template"

// PR is what pr.html is given.
type PR struct {
	Number     string
	Upstream   string // the PR itself
	MayBeIssue bool   // no note links to the number as a PR
	Original   *Link  // set on a backport's page
	Reason     string
	Reverts    template.HTML // notices of what it reverts, and what reverts it
	Evidence   *Link         // the commit that says so, if the reason is "git"
	Texts      []template.HTML
	Facts      template.HTML // labels, authors, SIGs and documents
	Branches   template.HTML
	Landings   *Landings

	// OriginalIsKnown is set if an x.y.0 or its pre-release lists the change. Where only
	// patches do, all of its PRs may be backports.
	OriginalIsKnown bool
	// AreBackports is set if each of Backports is known to be the original or a backport.
	AreBackports bool

	Backports []Backport
	Wordings  []Wording
	Shared    template.HTML // other changes whose notes credit or bundle this PR
	// RelatedList has the changes that read alike, in pieces as in [Group].
	RelatedList []template.HTML
}

// Backport is another PR of the same change.
type Backport struct {
	PR       template.HTML
	Original bool
	Authors  template.HTML
	Release  Link
	Reason   string
	Evidence *Link // as in [PR]
}

// Wording is another way that a release puts the change.
type Wording struct {
	Text    template.HTML
	Release Link
	Reason  string
}

// Landings is where a change shipped, for pr.html.
type Landings struct {
	Lanes []Lane
	// Onward names the release from which every later series has the change.
	Onward string
	// Unlisted has the series in which no final release lists the change.
	Unlisted []Unlisted
}

// Unlisted says what became of a change that only the pre-releases of a series list.
type Unlisted struct {
	Prerelease Link
	Final      *Link // nil if none has come of it
	Inherited  bool  // Final does not repeat its pre-releases, and ships the change
}

// Lane is where a change first appears in one series.
type Lane struct {
	Series template.HTML
	First  template.HTML
	Final  template.HTML // if First is a pre-release that led to one
}

// Branches draws each lane as a branch that leaves the trunk, for the "branches" fragment.
type Branches struct {
	Height int
	Lanes  template.HTML
}

// Point is where a change landed in its lane, in pixels, for the "branch" fragment.
type Point struct{ X, Y int }
