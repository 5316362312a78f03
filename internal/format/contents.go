package format

import (
	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/diag"
	"changesite/internal/text/markdown"
)

// Contents is what was read from one document.
type Contents struct {
	Listings    []Listing
	Facts       []Facts
	Preface     *markdown.Text // the text before the first release, or nil
	ProjectName string         // as the headings give it, or ""
	Included    []string       // the files of the document's Tree that it took in
	Chapters    bool           // the headings of its releases look like the numbered chapters of a manual
	Problems    diag.List
	// Rejection says why the document is no changelog. That is an error only if the user named it.
	Rejection *diag.Problem
}

// Reject records that the document is no changelog.
func (c *Contents) Reject(message, hint string) {
	c.Rejection = &diag.Problem{Message: message, Hint: hint}
}

// Listing is a release as one document lists it. Its notes' SIGs and Kinds are
// still names as they were spelled, and become slugs once the product is assembled.
type Listing struct {
	*changelog.Release
	Package string // the name in a heading or tag such as "name@1.2.3"
	// Apart is set if Package is not the file's own project but a predecessor or a sibling, with numbers of its own.
	Apart bool
}

// Facts is what a document knows of a PR, for whichever notes credit it.
type Facts struct {
	PR                 int
	SIGs, Kinds, Areas []string
	Docs               []changelog.Link
	ActionRequired     bool
	Withheld           bool // its note is not to be published
}

// NewRelease returns a release with an empty body. Once that has its blocks,
// [changelog.Release.Reindex] completes it.
func NewRelease(at changelog.Origin, v version.Version) *changelog.Release {
	return &changelog.Release{Origin: at, Version: v, Body: &changelog.Section{Origin: at}}
}
