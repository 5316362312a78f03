// Package changelog reads changelog files into releases and notes.
//
// There is one parser for every convention. It cuts a file into releases, a
// release into sections, and a section into notes and prose, and each step is
// guided by a small table of rules. Every line that a reader of the file would
// see ends up in exactly one block.
package changelog

import (
	"iter"
	"time"

	"changesite/internal/diag"
	"changesite/internal/distinct"
	"changesite/internal/markdown"
	"changesite/internal/version"
)

// Product is one thing that has versions. Most sites have one.
type Product struct {
	Name       string // a slug, such as "create-vite"
	Title      string // as its changelogs spell it, or "" if they do not say
	Repository Repository
	Releases   []*Release // newest first
	Prefaces   []Preface
	NoteCount  int

	HasSIGs   bool              // its groups are SIGs, rather than scopes
	SIGNames  map[string]string // by slug
	KindNames map[string]string // by slug
}

// Notes yields every note, from the newest release to the oldest.
func (p *Product) Notes() iter.Seq[*Note] {
	return func(yield func(*Note) bool) {
		for _, release := range p.Releases {
			for _, note := range release.Notes {
				if !yield(note) {
					return
				}
			}
		}
	}
}

// number gives each release and note its Index, so that later stages can keep
// what they know of them in slices.
func (p *Product) number() {
	for i, release := range p.Releases {
		release.Index = i
		for _, note := range release.Notes {
			note.Index = p.NoteCount
			p.NoteCount++
		}
	}
}

// File is a changelog file.
type File struct {
	Name     string // for messages
	Path     string // for the site: the same from any working folder
	RepoPath string // its path in the repository, if that is known
}

// Origin is where something stands in its changelog.
type Origin struct {
	File *File
	Line int
}

// Position returns the origin as a message gives it.
func (o Origin) Position() diag.Position { return diag.Position{File: o.File.Name, Line: o.Line} }

// Preface is the text of a file before its first release.
type Preface struct {
	File *File
	Body *markdown.Text
}

// Release is one version.
type Release struct {
	Origin
	Index   int // its place in [Product.Releases]
	Version version.Version
	Date    time.Time // midnight UTC, or zero if unknown
	Heading string    // the heading as plain text, if it says more than version and date
	Link    string    // where the heading links to
	Anchor  string    // the heading's id in the changelog
	Since   version.Version
	Yanked  bool
	Draft   bool // from a draft file, or marked as still to come

	Body         *Section
	Notes        []*Note // in the order of Body
	Dependencies []*Dependency
}

// IsPublished reports whether the release has really come out.
func (r *Release) IsPublished() bool { return !r.Draft && !r.Version.IsUnreleased() }

// Advisories returns the CVEs that the release's headings name.
func (r *Release) Advisories() []string {
	var ids []string
	for section := range r.Body.All() {
		ids = distinct.Append(ids, FindCVEs(section.Name())...)
	}
	return ids
}

// Role says how a section is read and shown. Subsections inherit it.
type Role uint8

// The roles of a section. From RoleProse on, a bullet is a note only if it
// credits both a PR and an author.
const (
	RoleNotes Role = iota
	RoleAction
	RoleProse
	RoleKnownIssues
	RoleAdvisory
	RoleDependencies
	RoleDownloads
)

// Section is a heading and what stands under it. A release's Body has no title.
type Section struct {
	Origin
	Title  *markdown.Text
	Anchor string // the heading's id in the changelog
	Label  bool   // the title is a bullet or a paragraph, not a heading
	Role   Role
	Parent *Section
	Blocks []Block

	level int
	topic topic
	lines []markdown.Line // its own lines, until they are read into Blocks
}

// Block is one piece of a section. Exactly one field is set.
type Block struct {
	Note         *Note
	Prose        *Prose
	Dependencies []*Dependency
	Section      *Section
}

// Prose is text that is not a note.
type Prose struct {
	Text string // Markdown
	Body *markdown.Text
}

// All yields s and every section below it, in order.
func (s *Section) All() iter.Seq[*Section] {
	return func(yield func(*Section) bool) { s.walk(yield) }
}

func (s *Section) walk(yield func(*Section) bool) bool {
	if !yield(s) {
		return false
	}
	for _, block := range s.Blocks {
		if block.Section != nil && !block.Section.walk(yield) {
			return false
		}
	}
	return true
}

// Name returns the title as plain text.
func (s *Section) Name() string {
	if s.Title == nil {
		return ""
	}
	return s.Title.Plain
}

// Note is one entry as it stands in one release.
type Note struct {
	Origin
	Index   int // its place in [Product.Notes]
	Release *Release
	Section *Section

	Text string // Markdown, without the credit
	Body *markdown.Text
	Tag  string // a kind's tag that opened the note, such as "BUGFIX"

	PRs     []PR
	Authors []string
	Links   []Link // commits and other parts of the credit
	Docs    []Link // from krel; Text is the type, such as "KEP"

	SIGs           []string // slugs
	Kinds          []string // slugs
	Areas          []string
	CVEs           []string
	ActionRequired bool
	Corrected      bool // the config changed its text
}

// PR is a pull or merge request that a note credits.
type PR struct {
	Number int
	URL    string // as written, or "" for a bare number

	stated int // the link's text, where it names another number than its address
}

// Link is a label with an address, which may be empty.
type Link struct {
	Text, URL string
}

// Dependency is a line of a generated dependency list. From is empty for a
// module that was added, and To for one that was removed.
type Dependency struct {
	Module, From, To string
	URL              string
}

// Action returns "added", "changed" or "removed".
func (d *Dependency) Action() string {
	switch {
	case d.From == "":
		return "added"
	case d.To == "":
		return "removed"
	}
	return "changed"
}
