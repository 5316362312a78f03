package output

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"changesite/internal/collect"
)

// staging is a tree of the changed files, laid out like the site. It appears
// on disk with its first file, so a build that changes nothing touches nothing.
type staging struct {
	dir     string
	folders collect.LazyMap[string, error] // the result of making each
}

func (s *staging) write(path string, data []byte) error {
	if err := s.makeFolder(parent(path)); err != nil {
		return err
	}
	// O_NONBLOCK means nothing to a file, but os would take four system calls to set and clear it.
	file, err := os.OpenFile(onDisk(s.dir, path), os.O_WRONLY|os.O_CREATE|os.O_TRUNC|syscall.O_NONBLOCK, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}

// makeFolder makes a folder and those above it. Nearly every page has its own,
// and os.MkdirAll would take three system calls for each where this takes one.
func (s *staging) makeFolder(folder string) error {
	return s.folders.Get(folder, func() error {
		if folder != "" {
			if err := s.makeFolder(parent(folder)); err != nil {
				return err
			}
		}
		if err := os.Mkdir(onDisk(s.dir, folder), 0o777); !errors.Is(err, fs.ErrExist) {
			return err
		}
		return nil // another goroutine was first
	})
}

// commit marks the tree as complete. From here on it will be applied, by this
// process or the next.
func (s *staging) commit(files Record) error {
	if err := s.write(RecordName, files.encode()); err != nil {
		return err
	}
	return os.Rename(s.dir, filepath.Join(filepath.Dir(s.dir), committedName))
}

// discard removes the tree, unless it was committed.
func (s *staging) discard() error { return removeIfPresent(s.dir) }

// removeIfPresent looks first, so that a read-only folder gives no error.
func removeIfPresent(path string) error {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return os.RemoveAll(path)
}
