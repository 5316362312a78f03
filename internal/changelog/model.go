// Package changelog is the model that every format is read into: products,
// releases, sections and notes. It reads nothing itself.
package changelog

import (
	"iter"
	"slices"

	"changesite/internal/changelog/version"
	"changesite/internal/diag"
	"changesite/internal/text/markdown"
)

// Product is one thing that has versions. Most sites have one.
type Product struct {
	Name       string // a slug, such as "create-vite"
	Title      string // as its changelogs spell it, or "" if they do not say
	Repository Repository
	Package    Package    // zero if it is unknown
	Whole      bool       // the site's other products are its parts, rather than its peers
	Releases   []*Release // newest first
	Prefaces   []Preface
	NoteCount  int
	// UnlistedTags are the git tags of final versions that no source has notes for.
	UnlistedTags []string
	// PicturePaths are where on disk its pictures were looked for, so that a preview can watch them.
	PicturePaths []string

	HasSIGs   bool              // its notes name SIGs, rather than scopes
	SIGNames  map[string]string // by slug
	KindNames map[string]string // by slug
	// SIGForms has the slug that each other form of a SIG's name goes by: "scrape" for "scraping".
	SIGForms map[string]string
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

// Number gives each release and note its Index, so that later stages can keep
// what they know of them in slices.
func (p *Product) Number() {
	for i, release := range p.Releases {
		release.Index = i
		for _, note := range release.Notes {
			note.Index = p.NoteCount
			p.NoteCount++
		}
	}
}

// Release returns the release of a version in any spelling, or nil.
func (p *Product) Release(v version.Version) *Release {
	i, found := version.Search(p.Releases, v, func(r *Release) version.Version { return r.Version })
	if !found {
		return nil
	}
	return p.Releases[i]
}

// File says where notes were read: in a file, or else from an API or a commit log.
type File struct {
	Name     string   // for messages
	Path     string   // for the site: the same from any working folder; "" if it is no file
	RepoPath string   // its path in the repository, if that is known
	Beside   []string // the names in its folder of the repository, unless that is the top
}

// Origin is where something stands in its changelog.
type Origin struct {
	File *File
	Line int
}

// Position returns the origin as a message gives it.
func (o Origin) Position() diag.Position { return diag.Position{File: o.File.Name, Line: o.Line} }

// Place returns the origin as a page names it. A folder has no line.
func (o Origin) Place() string { return diag.Position{File: o.File.Path, Line: o.Line}.String() }

// Preface is the text of a file before its first release.
type Preface struct {
	File *File
	Body *markdown.Text
}

// Section is a heading and what stands under it. A release's Body has no title.
type Section struct {
	Origin
	Title  *markdown.Text
	Anchor string // the heading's id in the changelog
	Label  bool   // the title is a bullet or a paragraph, not a heading
	Role   Role
	Parent *Section
	Blocks []Block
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

// Spelled returns the name that anchors are made from, with emoji as their codes.
func (s *Section) Spelled() string {
	if s.Title == nil {
		return ""
	}
	return s.Title.Spelled()
}

// Note is the description of one change in one release.
type Note struct {
	Origin
	Index   int // its place in [Product.Notes]
	Release *Release
	Section *Section

	Text string // Markdown, without the credit
	Body *markdown.Text
	Tag  string // a kind's tag that opened the note, such as "BUGFIX"

	// What it credits, all in the product's own repository:
	PRs     []Reference
	Issues  []Reference // those that it closes, or that the forge numbers apart from PRs
	Commits []Reference
	Authors []string
	Docs    []Link // from krel; Text is the type, such as "KEP"

	SIGs           []string // slugs
	Kinds          []string // slugs
	Areas          []string
	CVEs           []string
	ActionRequired bool
	Chore          bool // a dependency update or housekeeping; pages may collapse it, and it never requires action
	Corrected      bool // the config changed its text

	// What the config says that the note does. The effect package reads the rest from its text.
	StatedEffects []Effect
	StatedRevert  *Revert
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

// Credits reports whether the note credits a PR.
func (n *Note) Credits(number int) bool {
	return slices.ContainsFunc(n.PRs, func(pr Reference) bool { return pr.Number == number })
}
