package output

import (
	"cmp"
	"io/fs"
	"path/filepath"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"changesite/internal/diag"
)

// Names lists a site's files while it is being written.
type Names struct {
	mu      sync.Mutex
	files   Record
	folders map[string]string // by their [fold]ed forms, as the files are
}

// NewNames returns an empty list, with room for about as many files as expected.
func NewNames(expected int) *Names {
	return &Names{files: make(Record, expected), folders: make(map[string]string, expected)}
}

// Record returns the contents of the site's [RecordName].
func (n *Names) Record() []byte { return n.files.encode() }

// Has reports whether path was added.
func (n *Names) Has(path string) bool { return n.files.Has(path) }

// Add adds a file. It refuses a path that is invalid, or that collides with
// another on some operating system. It is safe for concurrent use.
func (n *Names) Add(path string, data []byte) error {
	if !isSitePath(path) {
		return diag.Errorf(diag.Position{}, "%q cannot be the name of a file in the site", path).
			WithHint("Rename what it was made from: a name must stay inside the output folder.")
	}
	key, file := fold(path), recordedFile{path, checksum(data)}
	n.mu.Lock()
	defer n.mu.Unlock()
	if taken := cmp.Or(n.files[key].path, n.folders[key]); taken != "" {
		return collision(taken, path)
	}
	n.files[key] = file
	for path, key = parent(path), parent(key); path != ""; path, key = parent(path), parent(key) {
		folder := n.folders[key]
		if folder == path {
			break
		}
		if taken := cmp.Or(folder, n.files[key].path); taken != "" {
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
