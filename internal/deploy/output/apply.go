package output

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// recoverFolder drops what a killed build had only staged, or finishes what it
// had committed. It returns the files of the site that is then in dir.
func recoverFolder(dir string) (Record, error) {
	if err := removeIfPresent(filepath.Join(dir, stagingName)); err != nil {
		return nil, err
	}
	last, err := readRecord(dir)
	if err != nil {
		return nil, err
	}
	committed := filepath.Join(dir, committedName)
	if info, err := os.Lstat(committed); err == nil && !info.IsDir() {
		return nil, foreign(committed)
	}
	next, err := readRecord(committed)
	if err != nil {
		return nil, err
	}
	if next == nil { // the record moves last, so at most empty folders are left
		return last, removeIfPresent(committed)
	}
	_, err = apply(dir, last, next)
	return next, err
}

// apply turns the last site into the next, whose changed files are in the
// committed folder. It only renames and removes, so it can be cut short at any
// point and run again.
func apply(dir string, last, next Record) (removed int, err error) {
	// Stale files go first, as a new folder may need the name of one.
	if removed, err = removeStale(dir, last, next); err != nil {
		return removed, err
	}
	if err := moveEntries(dir, "", last); err != nil {
		return removed, err
	}
	committed := filepath.Join(dir, committedName)
	if err := os.Rename(filepath.Join(committed, RecordName), filepath.Join(dir, RecordName)); err != nil {
		return removed, err
	}
	return removed, os.RemoveAll(committed)
}

func removeStale(dir string, last, next Record) (removed int, err error) {
	stale, err := newExisting(dir).stale(last, next)
	if err != nil {
		return 0, err
	}
	for _, path := range stale {
		if file := onDisk(dir, path); isRegular(file) {
			if err := os.Remove(file); err != nil {
				return removed, err
			}
			removed++
		}
		removeEmptyFolders(dir, parent(path))
	}
	return removed, nil
}

func isRegular(file string) bool {
	info, err := os.Lstat(file)
	return err == nil && info.Mode().IsRegular()
}

// removeEmptyFolders climbs from folder until it meets one that is in use.
func removeEmptyFolders(dir, folder string) {
	for ; folder != ""; folder = parent(folder) {
		if err := os.Remove(onDisk(dir, folder)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return
		}
	}
}

// moveEntries moves the committed contents of folder into place.
func moveEntries(dir, folder string, last Record) error {
	entries, err := os.ReadDir(onDisk(filepath.Join(dir, committedName), folder))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if path := child(folder, entry.Name()); path != RecordName {
			if err := move(dir, path, entry.IsDir(), last); err != nil {
				return err
			}
		}
	}
	return nil
}

// move renames a new folder whole, so a first build takes only a few renames.
func move(dir, path string, isFolder bool, last Record) error {
	from, to := onDisk(filepath.Join(dir, committedName), path), onDisk(dir, path)
	there, err := os.Lstat(to)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return os.Rename(from, to)
	case err != nil:
		return err
	case isFolder && there.IsDir():
		return moveEntries(dir, path, last)
	case !isFolder && there.Mode().IsRegular() && last.Has(path):
		return os.Rename(from, to)
	case !isFolder && there.IsDir() && os.Remove(to) == nil: // an empty folder
		return os.Rename(from, to)
	}
	return foreign(to)
}
