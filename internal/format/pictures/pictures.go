// Package pictures finds the files of the pictures that a document shows.
package pictures

import (
	"cmp"
	"errors"
	"io/fs"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/collect"
	"changesite/internal/diag"
	"changesite/internal/format"
	"changesite/internal/format/translate"
	"changesite/internal/text/markdown"
	"changesite/internal/text/picture"
)

// Finder finds the pictures of one product. It is not safe for concurrent use.
type Finder struct {
	Product  *changelog.Product
	Problems diag.List

	read map[treeFile]result
}

type treeFile struct {
	doc  *format.Document
	name string
}

// localFolder is a [format.Tree] on disk.
type localFolder interface{ Dir() string }

type result struct {
	file *picture.File
	err  error
}

// Complete returns a text of doc, written at or below a line, with its pictures found. The text may be nil.
func (f *Finder) Complete(text *markdown.Text, doc *format.Document, at changelog.Origin) *markdown.Text {
	return text.WithPictures(func(written string) markdown.Source { return f.Find(written, doc, at) })
}

// Find returns where a picture of doc comes from. If that is a file which cannot be shown, it warns.
func (f *Finder) Find(written string, doc *format.Document, at changelog.Origin) markdown.Source {
	source, repository := markdown.SourceOf(written), f.Product.Repository
	name, isRelative := pathOf(written)
	switch upload := repository.Upload(written); {
	case source.Address != "":
		// The copy has a known size, and tells no other host about the reader.
		if own, ok := repository.OwnFile(source.Address); ok && doc.File.RepoPath == doc.TreePath {
			source.File, _ = f.first(doc, []string{own})
		}
		source.Address = changelog.RawAddress(source.Address)
	case !isRelative:
	case upload != "":
		source.Address = markdown.SourceOf(upload).Address
	case doc.Tree == nil && repository.URL != "": // a release's page, or a commit
		source.Address = markdown.SourceOf(repository.Raw(doc.Head.Tag, name)).Address
	default:
		var err error
		if source.File, err = f.first(doc, candidates(name, doc, at.File)); err != nil {
			f.warn(written, doc, at, err)
		}
	}
	if source.File != nil {
		source.Address = ""
	}
	return source
}

// pathOf returns the path in a relative address, without such things as "?raw=true".
func pathOf(address string) (name string, isRelative bool) {
	if i := strings.IndexAny(address, "?#"); i >= 0 {
		address = address[:i]
	}
	if decoded, err := url.PathUnescape(address); err == nil {
		name = decoded
	}
	return cmp.Or(name, address), markdown.Scheme(address) == ""
}

// treePath returns the place in doc's tree of its own file, or of one that it includes.
func treePath(doc *format.Document, file *changelog.File) string {
	way, _ := filepath.Rel(doc.File.Name, file.Name) // the name of an included file is made from the document's
	return path.Join(doc.TreePath, filepath.ToSlash(way))
}

// candidates returns the paths in the tree that a name may stand for, the likeliest first.
func candidates(name string, doc *format.Document, file *changelog.File) (paths []string) {
	folder := path.Dir(treePath(doc, file))
	if !strings.HasPrefix(name, "/") {
		// Changelogs get moved into folders, fragments are written for the changelog at the
		// top, and that is often written for the page of the docs which includes it.
		for _, from := range []string{folder, path.Dir(doc.TreePath), ".", "docs", "doc", "docs/source", "doc/source"} {
			if found := path.Join(from, name); paths == nil || fs.ValidPath(found) {
				paths = collect.AppendNew(paths, found)
			}
		}
		return paths
	}
	// On a forge, "/" is the top of the repository. On a project's website, it is the folder of static files.
	paths = []string{path.Join(".", name)}
	for ; ; folder = path.Dir(folder) {
		paths = append(paths, path.Join(folder, "static", name), path.Join(folder, "public", name), path.Join(folder, name))
		if folder == path.Dir(folder) {
			return paths
		}
	}
}

var errNoFile = errors.New("there is no such file")

// first returns the first of the files that exists, or why it cannot be shown.
func (f *Finder) first(doc *format.Document, paths []string) (*picture.File, error) {
	if !picture.HasName(paths[0]) {
		return nil, picture.ErrName
	}
	for _, name := range paths {
		if file, err := f.readFile(doc, name); !errors.Is(err, fs.ErrNotExist) {
			return file, err
		}
	}
	return nil, errNoFile
}

func (f *Finder) readFile(doc *format.Document, name string) (*picture.File, error) {
	if doc.Tree == nil {
		return nil, fs.ErrNotExist
	}
	key := treeFile{doc, name}
	r, known := f.read[key]
	if known {
		return r.file, r.err
	}
	if f.read == nil {
		f.read = map[treeFile]result{}
	}
	if folder, ok := doc.Tree.(localFolder); ok && fs.ValidPath(name) {
		f.Product.PicturePaths = append(f.Product.PicturePaths, filepath.Join(folder.Dir(), filepath.FromSlash(name)))
	}
	data, err := doc.Tree.ReadPublic(name)
	if r.err = err; err == nil {
		r.file, r.err = picture.Read(name, data)
	}
	f.read[key] = r
	return r.file, r.err
}

func (f *Finder) warn(written string, doc *format.Document, at changelog.Origin, err error) {
	if text, ok := translate.Peek(doc.Tree, treePath(doc, at.File)); ok {
		at.Line = lineOf(text, written, at.Line)
	}
	f.Problems = collect.AppendNew(f.Problems, Warning(at.Position(), written, err))
}

// Warning says why a picture is left out, and what to do.
func Warning(at diag.Position, name string, err error) diag.Problem {
	hint := "Use a picture of at most 16 MiB that is committed outside any hidden folder, or write an https address."
	switch {
	case errors.Is(err, errNoFile):
		hint = "Correct the path, or write an https address."
	case errors.Is(err, picture.ErrScript):
		hint = "Take that out of it, or save it as a PNG."
	case errors.Is(err, picture.ErrPointer):
		hint = "Build from a checkout after `git lfs pull`, or write an https address."
	}
	return diag.Warningf(at, "cannot show %s: %v", name, err).WithHint("%s", hint)
}

// lineOf returns the first line from start on that has an address. A markup may have put a
// folder before it, and a definition may stand above its use.
func lineOf(text, address string, start int) int {
	lines := strings.Split(text, "\n")
	name, _ := pathOf(address)
	from := min(max(start, 1), len(lines)) - 1
	for _, offset := range []int{from, 0} {
		for _, wanted := range []string{address, path.Base(name)} {
			if i := slices.IndexFunc(lines[offset:], func(line string) bool { return strings.Contains(line, wanted) }); i >= 0 {
				return offset + i + 1
			}
		}
	}
	return start
}
