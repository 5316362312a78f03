package source

import (
	"path"
	"slices"
	"strings"

	"changesite/internal/diag"
)

// tree is a local folder or a commit. Its paths are slash-separated, and "."
// is the top.
type tree interface {
	// list returns the entries of a folder, ordered by name.
	list(dir string) ([]entry, error)
	// read returns up to decode.MaxFileSize+1 bytes of a file.
	read(path string) ([]byte, error)
	// isPublic reports whether a changelog may pull in a path that is no link.
	isPublic(path string) bool
	// gitIgnores reports whether a path is known to be ignored by git.
	gitIgnores(path string) bool
	// name returns what to call a path in messages.
	name(path string) string
}

type entryKind int

const (
	plainFile entryKind = iota
	folder
	innerLink // a link to a file in the tree
	outerLink // a link that is not to be followed
)

type entry struct {
	path   string
	kind   entryKind
	target string // of an innerLink
}

func (e entry) base() string { return path.Base(e.path) }

// lookup finds a path without going through a link.
func lookup(t tree, target string) (entry, bool) {
	if target == "." {
		return entry{path: ".", kind: folder}, true
	}
	if parent, ok := lookup(t, path.Dir(target)); !ok || parent.kind != folder {
		return entry{}, false
	}
	entries, _ := t.list(path.Dir(target))
	if i := slices.IndexFunc(entries, func(e entry) bool { return e.path == target }); i >= 0 {
		return entries[i], true
	}
	return entry{}, false
}

// walk returns all but the folders at or under start.
func walk(t tree, start entry, problems *diag.List) []entry {
	if start.kind != folder {
		return []entry{start}
	}
	entries, err := t.list(start.path)
	if err != nil {
		*problems = append(*problems, asProblem(t.name(start.path), err))
	}
	var found []entry
	for _, e := range entries {
		if !isPassedOver(e) {
			found = append(found, walk(t, e, problems)...)
		}
	}
	return found
}

// isPassedOver is true of hidden entries, and of folders of other people's files.
func isPassedOver(e entry) bool {
	return strings.HasPrefix(e.base(), ".") ||
		slices.Contains([]string{"node_modules", "vendor", "testdata"}, e.base())
}
