package assemble

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/diag"
	"changesite/internal/format"
	"changesite/internal/format/registry"
	"changesite/internal/source"
)

// input is a document, with its source and the result of reading it.
type input struct {
	format.Document
	format.Contents             // set by read
	onDisk          source.File // zero if the document is not a file
	from            *Source
	order           int // the index of from among the sources
}

// inputsOf returns the files of all sources, once each, and then their other documents.
func inputsOf(sources []Source) []*input {
	var files, others []*input
	for i := range sources {
		from, order := &sources[i], i
		for _, file := range from.Files {
			files = append(files, &input{Document: documentOf(file, from), onDisk: file, from: from, order: order})
		}
		for _, doc := range documentsOf(from) {
			doc.File = new(*doc.File) // placeFiles completes it
			others = append(others, &input{Document: doc, from: from, order: order})
		}
	}
	// The shortest name first: CHANGELOG.md is the main file beside CHANGELOG-API.md.
	slices.SortStableFunc(files, func(a, b *input) int {
		x, y := a.baseName(), b.baseName()
		return cmp.Or(cmp.Compare(a.onDisk.Dir, b.onDisk.Dir), cmp.Compare(len(x), len(y)), cmp.Compare(x, y))
	})
	files = slices.CompactFunc(files, func(a, b *input) bool { return a.onDisk.Dir == b.onDisk.Dir && a.baseName() == b.baseName() })
	return append(files, others...)
}

func (in *input) isFile() bool { return in.onDisk.Path != "" }

func (in *input) baseName() string { return path.Base(in.onDisk.Path) }

// isChangelog reports whether the document can be the main record of a product.
// Other documents, such as drafts and fragments, are added to such a product.
func (in *input) isChangelog() bool {
	return in.Authority == format.Changelog && in.Extent != format.PartOfRelease
}

func (in *input) isDraft() bool { return in.Authority == format.Draft || isDraftName(in.onDisk.Path) }

// documentOf finds a file's format, and the version that its name implies.
func documentOf(file source.File, from *Source) format.Document {
	f := registry.For(path.Join(file.Dir, path.Base(file.Path)), file.Text)
	doc := format.Document{
		File: &changelog.File{Name: file.Name, Path: file.Path}, Text: file.Text,
		Read: f.Read, Standing: f.Standing, Extent: f.Extent,
		Tree: from.Tree, TreePath: file.TreePath,
	}
	if isDraftName(file.Path) && doc.Authority == format.Changelog {
		doc.Authority = format.Draft
	}
	switch {
	case from.Release != "":
		doc.Head.Version, _ = version.Parse(from.Release)
		doc.Head.FromUser = true
	case doc.Extent == format.PartOfRelease:
		doc.Head.Version = version.Unreleased
	default:
		doc.Head.Version = versionOfPath(file)
	}
	return doc
}

// draftName matches "release-notes-draft" and "draft-notes-1.2", but not "CHANGELOG-draft-js".
var draftName = regexp.MustCompile(`(?:^|[ \d]|notes|changelog)drafts?(?: ?(?:release|notes|changelog|changes|alpha|beta|rc|v|\d))*$`)

func isDraftName(name string) bool {
	base := path.Base(name)
	return draftName.MatchString(changelog.Words(strings.TrimSuffix(base, path.Ext(base))))
}

var versionInPath = regexp.MustCompile(`(?i)^(?:(?:changelog|changes|release|release[-_]?notes|notes)[-_ ]?)?(v?\d+\.\d[\w.+-]*)$`)

// versionOfPath returns the version that a file's name or folder gives, or the zero version.
func versionOfPath(file source.File) (v version.Version) {
	base := path.Base(file.Path)
	for _, name := range []string{strings.TrimSuffix(base, path.Ext(base)), path.Base(file.Dir)} {
		if parts := versionInPath.FindStringSubmatch(name); parts != nil {
			if v, _ = version.Parse(parts[1]); v.Depth() == 2 && !v.IsPrerelease() {
				v, _ = version.Parse("v" + v.Series() + ".0") // a series stands for its first release
			}
			break
		}
	}
	return v
}

// read parses the document and copies its releases. Later steps edit the copies,
// which leaves the cached originals as they were.
func (in *input) read(context *format.Context) {
	if memory := in.from.Memory; memory != nil && in.isFile() {
		in.Contents = memory.Read(in.Document, context)
	} else {
		in.Contents = in.Read(in.Document, context)
	}
	isDraft := in.isDraft()
	in.Listings = slices.Clone(in.Listings)
	for i, listing := range in.Listings {
		in.Listings[i].Release = listing.Clone()
		in.Listings[i].Draft = listing.Draft || isDraft
	}
}

// problems returns the document's problems. A file that turns out not to be a
// changelog is an error if the user named it, and a notice otherwise.
func (in *input) problems() diag.List {
	if in.Rejection == nil {
		return in.Problems
	}
	p := *in.Rejection
	p.File = in.File.Name
	if !in.onDisk.Named {
		p.Severity, p.Message = diag.Notice, "skipped: "+p.Message
	}
	return append(slices.Clip(in.Problems), p)
}
