package output

import (
	"cmp"
	"io/fs"
	"path/filepath"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"changesite/internal/diag"
)

// names holds the paths of a site's files and folders, by their [fold]ed forms.
type names struct {
	files   record
	folders map[string]string
}

func newNames(expected int) names {
	return names{files: make(record, expected), folders: make(map[string]string, expected)}
}

// claim adds a file, given its path and that path folded. It refuses one that
// could not stand beside the others on every system.
func (n names) claim(path, key string) error {
	if taken := cmp.Or(n.files[key], n.folders[key]); taken != "" {
		return collision(taken, path)
	}
	n.files[key] = path
	for path, key = parent(path), parent(key); path != ""; path, key = parent(path), parent(key) {
		folder := n.folders[key]
		if folder == path {
			break
		}
		if taken := cmp.Or(folder, n.files[key]); taken != "" {
			return collision(taken, path)
		}
		n.folders[key] = path
	}
	return nil
}

func collision(one, other string) error {
	return diag.Errorf(diag.Position{}, "%q and %q would be the same file in the site", one, other).
		WithHint("Rename one of them. On macOS and Windows, letter case does not tell names apart.")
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
