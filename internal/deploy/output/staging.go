package output

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// staging is a tree of the changed files, laid out like the site. It appears
// on disk with its first file, so a build that changes nothing touches nothing.
type staging struct{ dir string }

func (s staging) write(path string, data []byte) error {
	file := onDisk(s.dir, path)
	if err := os.WriteFile(file, data, 0o666); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := s.makeFolder(parent(path)); err != nil {
		return err
	}
	return os.WriteFile(file, data, 0o666)
}

func (s staging) makeFolder(folder string) error { return os.MkdirAll(onDisk(s.dir, folder), 0o777) }

// commit marks the tree as complete. From here on it will be applied, by this
// process or the next.
func (s staging) commit(files Record) error {
	if err := s.write(RecordName, files.encode()); err != nil {
		return err
	}
	return os.Rename(s.dir, filepath.Join(filepath.Dir(s.dir), committedName))
}

// discard removes the tree, unless it was committed.
func (s staging) discard() error { return removeIfPresent(s.dir) }

// removeIfPresent looks first, so that a read-only folder gives no error.
func removeIfPresent(path string) error {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return os.RemoveAll(path)
}
