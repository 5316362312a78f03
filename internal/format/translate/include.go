package translate

import (
	"errors"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/collect"
	"changesite/internal/text/conflict"
	"changesite/internal/text/decode"
)

// Beside returns the path in the tree that a name stands for, in the file of a line.
func (t *Translation) Beside(l Line, name string) string {
	return path.Join(path.Dir(t.paths[l.At.File]), name)
}

// Include translates the file at a path of the tree, which the given line asks for.
func (t *Translation) Include(l Line, name string, markup func([]Line) []Line) []Line {
	switch {
	case slices.Contains(t.open, name):
		t.Warn(l.At, "Remove this line.", "%s includes itself, and is read only once", name)
		return nil
	case !t.Enter(l.At):
		return nil
	}
	defer t.Leave()
	const costOfOpening = 2 << 10
	if !t.Grow(l.At, costOfOpening) {
		return nil
	}
	lines, err := t.readIncluded(name)
	if err != nil {
		t.Warn(l.At, "Correct the path, or name the file as a source. What it holds is missing from the site.",
			"cannot include %s: %v", name, err)
		return nil
	}
	t.open = append(t.open, name)
	defer func() { t.open = t.open[:len(t.open)-1] }()
	return markup(lines)
}

var errNoFile = errors.New("there is no such file")

// readIncluded returns the lines of a file of the tree, as a part of the document.
func (t *Translation) readIncluded(name string) ([]Line, error) {
	if t.Doc.Tree == nil {
		return nil, errNoFile
	}
	data, err := t.Doc.Tree.ReadPublic(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errNoFile
	} else if err != nil {
		return nil, err
	}
	file := t.File(name)
	text, warnings, err := decode.Text(file.Name, data)
	if err != nil || !t.Grow(changelog.Origin{File: file, Line: 1}, len(text)) {
		return nil, err
	}
	t.problems = collect.AppendNew(t.problems, append(warnings, conflict.Find(file.Name, text)...)...)
	return t.split(file, text), nil
}

// File describes a file of the tree, by the way to it from the document's own.
func (t *Translation) File(name string) *changelog.File {
	if file := t.files[name]; file != nil {
		return file
	}
	own := t.Doc.File
	way, _ := filepath.Rel(filepath.FromSlash(t.Doc.TreePath), filepath.FromSlash(name)) // both are relative
	file := &changelog.File{Name: filepath.Join(own.Name, way), Path: path.Join(own.Path, filepath.ToSlash(way))}
	if !fs.ValidPath(file.Path) {
		file.Path = name
	}
	if own.RepoPath != "" {
		file.RepoPath = path.Join(own.RepoPath, filepath.ToSlash(way))
	}
	t.files[name], t.paths[file] = file, name
	return file
}

// ReadFile returns the start of a file in a tree, which may be nil: as much as [decode.Text] needs.
func ReadFile(tree fs.FS, name string) ([]byte, error) {
	if tree == nil {
		return nil, fs.ErrNotExist
	}
	file, err := tree.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, decode.MaxFileSize+1))
}

// Peek returns the text of a file that only helps to read a document, so that its problems do not matter.
func Peek(tree fs.FS, name string) (text string, ok bool) {
	data, err := ReadFile(tree, name)
	if err == nil {
		text, _, err = decode.Text(name, data)
	}
	return text, err == nil
}

// Select returns the lines in ranges such as "1,4-6,9-", where dash is the mark between two numbers.
func Select(lines []Line, ranges, dash string) []Line {
	wanted := make([]bool, len(lines))
	for part := range strings.FieldsFuncSeq(ranges, func(r rune) bool { return r == ',' || r == ';' }) {
		from, to, isRange := strings.Cut(strings.TrimSpace(part), dash)
		first, _ := strconv.Atoi(from) // an open start is 0
		last := first
		if to == "-1" || isRange && to == "" {
			last = len(lines)
		} else if isRange {
			last, _ = strconv.Atoi(to) // what is no number selects nothing
		}
		for n := max(first, 1); n <= min(last, len(lines)); n++ {
			wanted[n-1] = true
		}
	}
	var selected []Line
	for i, l := range lines {
		if wanted[i] {
			selected = append(selected, l)
		}
	}
	return selected
}
