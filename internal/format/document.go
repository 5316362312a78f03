package format

import (
	"cmp"
	"io/fs"
	"time"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
)

// Document is notes from one place: a file, an API's answer or a commit log.
type Document struct {
	File *changelog.File // only its Name is needed
	Text string          // may be empty, if Read holds the notes in another form
	Read Reader
	Standing
	Extent Extent
	Head   Head

	// Tree is the repository or folder that holds the document at TreePath, for
	// the files that it includes. It may be nil.
	Tree     Tree
	TreePath string
	// Origins says where each line of Text was written, if Text is a translation.
	Origins []changelog.Origin
}

// Tree is the repository or folder around a document.
type Tree interface {
	// FS is for finding files, and for reading the settings of the project's tools.
	fs.FS
	// ReadPublic returns a file that a document asks to have on the site, such as
	// an include or a picture. It refuses one that is outside the tree, hidden,
	// ignored by git or too large, also behind a symbolic link. The error says
	// why, in words that can follow "cannot include NAME: ".
	ReadPublic(name string) ([]byte, error)
}

// Origin returns where a line of the document's text was written.
func (d Document) Origin(line int) changelog.Origin {
	if line < 1 || line > len(d.Origins) {
		return changelog.Origin{File: d.File, Line: line}
	}
	return d.Origins[line-1]
}

// Standing says which document wins when several of a product list one release.
// The zero Standing is that of a changelog.
type Standing struct {
	Authority Authority
	// FillsGaps is set if the document is meant to repeat what others list. Their
	// notes win without a warning, and it supplies the dates that they lack.
	FillsGaps bool
}

// Authority decides whose notes a release gets when several documents list it.
type Authority uint8

// The authorities, from the highest to the lowest.
const (
	Changelog   Authority = iota
	ReleasePage           // what a project published on its forge
	Draft                 // the notes of releases that are not out
	Generated             // a tool's data, from which a changelog is made
	CommitLog
	Supplement // adds to a release, whichever of the others has its notes
)

// Compare returns a negative number if a is the higher authority, and 0 if neither is.
func (a Authority) Compare(b Authority) int { return cmp.Compare(a, b) }

// Extent says whether a document holds many releases, one, or a part of one.
type Extent uint8

// The extents.
const (
	WholeChangelog Extent = iota // any number of releases, each under its heading
	OneRelease                   // the release that its head names
	PartOfRelease                // notes that are added to those of the release that its head names
)

// Head is what is known of a document's release from outside its text. For a
// whole changelog, it applies only to notes that name no version.
type Head struct {
	Version  version.Version
	FromUser bool      // the user gave the version, so it counts for more than a guess
	Date     time.Time // midnight UTC
	Link     string
	Title    string // plain text, if it says more than the version
	Package  string // as in [Listing]
	Tag      string
}

// List gives release what the head knows and the document's text did not say.
func (h Head) List(release *changelog.Release) Listing {
	if release.Date.IsZero() {
		release.Date = h.Date
	}
	release.Link = cmp.Or(h.Link, release.Link)
	release.Heading, release.Tag = cmp.Or(release.Heading, h.Title), h.Tag
	return Listing{Release: release, Package: h.Package}
}
