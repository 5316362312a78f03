package output

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"changesite/internal/diag"
)

// existing answers questions about the folder as a build found it.
//
// One listing of pr/ tells the type of thousands of folders in a few system
// calls, where looking for links would otherwise take a call for each.
type existing struct {
	dir string

	mu     sync.Mutex
	listed map[string]bool
	types  map[string]fs.FileMode // of the entries of the listed folders
}

func newExisting(dir string) *existing {
	return &existing{dir: dir, listed: map[string]bool{}, types: map[string]fs.FileMode{}}
}

// needsWrite reports whether path lacks data. It fails if writing there would
// harm something that is not in last.
func (e *existing) needsWrite(path string, data []byte, last record) (bool, error) {
	reachable, obstacle, err := e.reach(parent(path))
	switch {
	case err != nil:
		return false, err
	case obstacle != "":
		return true, e.requireOwned(obstacle, last)
	case !reachable:
		return true, nil
	}
	earlier, known := last[fold(path)]
	if known && earlier != path {
		// Only the letter case is new. The old name goes as stale, and where
		// case is ignored it would take this file with it.
		return true, e.requireOwned(earlier, last)
	}
	same, err := fileHolds(onDisk(e.dir, path), data)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return true, nil
	case err == nil && (same || known):
		return !same, nil
	}
	return true, e.requireOwned(path, last)
}

// reach reports whether folder and all above it are real folders. If a file or
// a link stands in the place of one, that is the obstacle.
func (e *existing) reach(folder string) (reachable bool, obstacle string, err error) {
	if folder == "" {
		return true, "", nil
	}
	if reachable, obstacle, err = e.reach(parent(folder)); !reachable {
		return false, obstacle, err
	}
	mode, found, err := e.typeOf(folder)
	if found && !mode.IsDir() {
		return false, folder, nil
	}
	return found, "", err
}

func (e *existing) typeOf(path string) (mode fs.FileMode, found bool, err error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if folder := parent(path); !e.listed[folder] {
		entries, err := os.ReadDir(onDisk(e.dir, folder))
		if err != nil {
			return 0, false, err
		}
		for _, entry := range entries {
			e.types[child(folder, entry.Name())] = entry.Type()
		}
		e.listed[folder] = true
	}
	mode, found = e.types[path]
	return mode, found, nil
}

// requireOwned fails unless all that is at or under path is a file in last.
func (e *existing) requireOwned(path string, last record) error {
	return filepath.WalkDir(onDisk(e.dir, path), func(file string, entry fs.DirEntry, err error) error {
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		} else if err != nil || entry.IsDir() {
			return err
		}
		if entry.Type()&fs.ModeSymlink != 0 {
			return diag.Errorf(diag.Position{File: file}, "the site would be written through this symbolic link").
				WithHint("Remove the link, or build into another folder with -o.")
		}
		relative, err := filepath.Rel(e.dir, file)
		if err != nil || !entry.Type().IsRegular() || !last.has(filepath.ToSlash(relative)) {
			return foreign(file)
		}
		return nil
	})
}

func foreign(file string) error {
	return diag.Errorf(diag.Position{File: file}, "the site needs this place, but no build wrote what is there").
		WithHint("Move it away, or build into another folder with -o.")
}

func child(folder, name string) string {
	if folder == "" {
		return name
	}
	return folder + "/" + name
}
