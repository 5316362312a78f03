package output

import (
	"io/fs"
	"path/filepath"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"changesite/internal/diag"
)

// names holds the files and folders of a site, by their [fold]ed paths.
type names map[string]name

type name struct {
	path   string
	folder bool
}

// claim adds a file. It refuses one that could not stand beside the others on
// every system.
func (n names) claim(path string) error {
	if !isSitePath(path) {
		return diag.Errorf(diag.Position{}, "%q cannot be the name of a file in the site", path).
			WithHint("Rename what it was made from: a name must stay inside the output folder.")
	}
	for want := (name{path: path}); want.path != ""; want = (name{path: parent(want.path), folder: true}) {
		key := fold(want.path)
		taken, ok := n[key]
		switch {
		case !ok:
			n[key] = want
		case taken == want && want.folder:
			return nil
		default:
			return diag.Errorf(diag.Position{}, "%q and %q would be the same file in the site", taken.path, want.path).
				WithHint("Rename one of them. On macOS and Windows, letter case does not tell names apart.")
		}
	}
	return nil
}

func (n names) record() record {
	files := make(record, len(n)/2)
	for key, name := range n {
		if !name.folder {
			files[key] = name.path
		}
	}
	return files
}

// isSitePath reports whether path stays inside the folder, and clear of git's
// files and this package's.
func isSitePath(path string) bool {
	if !fs.ValidPath(path) || path == "." || !filepath.IsLocal(path) ||
		strings.ContainsFunc(path, func(r rune) bool { return r == '\\' || unicode.IsControl(r) }) {
		return false
	}
	for part := range strings.SplitSeq(strings.ToLower(path), "/") {
		if part == ".git" || strings.HasPrefix(part, ownPrefix) {
			return false
		}
	}
	return true
}

// fold is equal for paths that macOS or Windows takes for one.
func fold(path string) string {
	return strings.ToLower(norm.NFC.String(path))
}

// parent returns the folder of a clean slash path, or "" at the top.
func parent(path string) string {
	return path[:max(0, strings.LastIndexByte(path, '/'))]
}

// onDisk joins a folder and a clean slash path, without the cost of cleaning.
func onDisk(dir, path string) string {
	if path == "" {
		return dir
	}
	return dir + string(filepath.Separator) + filepath.FromSlash(path)
}
