package output

import (
	"bytes"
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

// state is how a file of the next site compares with what is in its place.
type state int

const (
	outdated state = iota // absent, or as the last build wrote it
	upToDate
	edited // changed since the last build wrote it
)

// compare compares data with what is at path. It fails if writing there would
// harm something that is not in last.
func (e *existing) compare(path string, data []byte, last Record) (state, error) {
	reachable, obstacle, err := e.reach(parent(path))
	switch {
	case err != nil:
		return outdated, err
	case obstacle != "":
		return outdated, e.requireOwned(obstacle, last)
	case !reachable:
		return outdated, nil
	}
	earlier, known := last[fold(path)]
	if known && earlier.path != path {
		// Only the letter case is new. The old name is removed as stale, so the
		// file must be written again where the file system ignores case.
		return outdated, e.requireOwned(earlier.path, last)
	}
	file := onDisk(e.dir, path)
	if !isRegular(file) {
		return outdated, e.requireOwned(path, last)
	}
	held, err := os.ReadFile(file)
	switch {
	case err != nil:
		return outdated, err
	case bytes.Equal(held, data):
		return upToDate, nil
	case !known:
		return outdated, foreign(file)
	case last.IsEdited(path, held):
		return edited, nil
	}
	return outdated, nil
}

// stale returns the paths that last has and next lacks, except those behind a symbolic link.
func (e *existing) stale(last, next Record) (paths []string, err error) {
	for key, file := range last {
		if next[key].path == file.path {
			continue
		}
		if _, obstacle, err := e.reach(parent(file.path)); err != nil {
			return nil, err
		} else if obstacle == "" {
			paths = append(paths, file.path)
		}
	}
	return paths, nil
}

// editedStale returns the stale files that were changed since the last build wrote them.
func (e *existing) editedStale(last, next Record) (paths []string, err error) {
	stale, err := e.stale(last, next)
	for _, path := range stale {
		if file := onDisk(e.dir, path); isRegular(file) {
			if held, err := os.ReadFile(file); err != nil {
				return nil, err
			} else if last.IsEdited(path, held) {
				paths = append(paths, path)
			}
		}
	}
	return paths, err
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

// requireOwned fails unless last lists every file at or under path.
func (e *existing) requireOwned(path string, last Record) error {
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
		if err != nil || !entry.Type().IsRegular() || !last.Has(filepath.ToSlash(relative)) {
			return foreign(file)
		}
		return nil
	})
}

func foreign(file string) error {
	return diag.Errorf(diag.Position{File: file}, "the site needs this path, but something that changesite did not write is there").
		WithHint("Move it away, or build into another folder with -o.")
}

func child(folder, name string) string {
	if folder == "" {
		return name
	}
	return folder + "/" + name
}
