// Package fragments reads the notes that towncrier, Changesets, reno and changie
// keep in a file each, until a release gathers them.
package fragments

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/diag"
	"changesite/internal/format"
	"changesite/internal/format/translate"
	"changesite/internal/text/conflict"
	"changesite/internal/text/decode"
)

// Project is a folder that may have fragments.
type Project struct {
	Tree format.Tree
	Dir  string // in Tree
	// Fetched is set if each folder that is read costs a download.
	Fetched bool
	// Name returns how messages call a path of the tree.
	Name func(path string) string
	// Tagged returns what a folder of the tree held at each version tag of this
	// branch, from the lowest version up.
	Tagged func(folder string) ([]Snapshot, error)
}

// Snapshot is the names of a folder's files at a tag.
type Snapshot struct {
	Tag     string
	Version version.Version
	Files   []string
}

// Found is what a project's fragments give.
type Found struct {
	Documents []format.Document // by package, with the project's own first
	Folders   []string          // where the tools keep their files, none of which is a changelog
	Problems  diag.List
}

// tool is a program that keeps fragments.
type tool struct {
	marks []string // the files or folders that may show that a project uses it
	read  func(r *reader, mark string)
}

var tools = []tool{
	{[]string{"towncrier.toml", "pyproject.toml"}, (*reader).towncrier},
	{[]string{".changeset"}, (*reader).changesets},
	{[]string{".changie.yaml", ".changie.yml"}, (*reader).changie},
	{[]string{"releasenotes/config.yaml", "reno.yaml", "releasenotes/notes"}, (*reader).reno},
}

// Find reads the fragments of every tool that a project uses.
func Find(p Project) Found {
	r := reader{Project: p}
	for _, t := range tools {
		if i := slices.IndexFunc(t.marks, func(mark string) bool { return r.exists(path.Join(p.Dir, mark)) }); i >= 0 {
			t.read(&r, path.Join(p.Dir, t.marks[i]))
		}
	}
	slices.SortStableFunc(r.Documents, func(a, b format.Document) int { return strings.Compare(a.Head.Package, b.Head.Package) })
	return r.Found
}

type reader struct {
	Project
	Found
}

func (r *reader) exists(name string) bool {
	_, err := fs.Stat(r.Tree, name)
	return err == nil
}

// filesIn returns the paths of a folder's files, but for hidden ones and its README.
func (r *reader) filesIn(folder string) (paths []string) {
	entries, err := fs.ReadDir(r.Tree, folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		r.skip(folder, 0, err.Error(), "Check that you may read it.")
	}
	for _, e := range entries {
		if stem, _, _ := strings.Cut(e.Name(), "."); !e.IsDir() && stem != "" && !strings.EqualFold(stem, "readme") {
			paths = append(paths, path.Join(folder, e.Name()))
		}
	}
	return paths
}

func (r *reader) text(file string) (string, bool) {
	var text string
	var warnings diag.List
	data, err := translate.ReadFile(r.Tree, file)
	if err == nil {
		text, warnings, err = decode.Text(r.Name(file), data)
	}
	r.Problems = append(r.Problems, append(warnings, conflict.Find(r.Name(file), text)...)...)
	if problem, ok := errors.AsType[diag.Problem](err); ok {
		r.skip(file, problem.Line, problem.Message, problem.Hint)
	} else if err != nil {
		r.skip(file, 0, err.Error(), "Check that it is a file of this repository, and that you may read it.")
	}
	return text, err == nil
}

// loadYAML fills value from a file.
func (r *reader) loadYAML(file string, value any) bool {
	text, ok := r.text(file)
	return ok && r.decodeYAML(file, text, value)
}

func (r *reader) decodeYAML(file, text string, value any) bool {
	err := yaml.Unmarshal([]byte(text), value)
	if err != nil {
		line, message := 0, err.Error()
		if loadErr, ok := errors.AsType[*yaml.LoadError](err); ok {
			line, message = loadErr.Mark.Line, loadErr.Message
		}
		r.skip(file, line, "its YAML cannot be read: "+message, "Check the indentation, and put quotes around a value that holds ': '.")
	}
	return err == nil
}

// skip warns that a file's notes are missing from the site.
func (r *reader) skip(file string, line int, why, cure string) {
	r.Problems = append(r.Problems, diag.Warningf(diag.Position{File: r.Name(file), Line: line}, "skipped: %s", why).WithHint("%s", cure))
}

// add makes a document of the fragments of each package and release. They lie in folder.
func (r *reader) add(folder string, all []fragment) {
	var heads []format.Head
	byHead := map[[2]string][]fragment{}
	for _, f := range all {
		key := [2]string{f.pkg, f.shipped.Tag}
		if byHead[key] == nil {
			heads = append(heads, format.Head{Package: f.pkg, Tag: f.shipped.Tag, Version: f.shipped.Version})
		}
		byHead[key] = append(byHead[key], f)
	}
	for _, head := range heads {
		doc := format.Document{
			File: &changelog.File{Name: r.Name(folder), Path: folder}, Tree: r.Tree, TreePath: folder,
			Read: readerOf(byHead[[2]string{head.Package, head.Tag}]), Head: head,
		}
		if head.Tag == "" {
			doc.Extent, doc.Head.Version = format.PartOfRelease, version.Unreleased
		} else {
			doc.Extent, doc.Standing = format.OneRelease, format.Standing{Authority: format.Generated, FillsGaps: true}
		}
		r.Documents = append(r.Documents, doc)
	}
}
