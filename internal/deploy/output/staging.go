package output

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// staging is a tree of the changed files, laid out like the site. It appears
// on disk with its first file, so a build that changes nothing touches nothing.
type staging struct {
	dir string

	making sync.Once
	tree   *handle // nil until it is made
	failed error   // to make it
}

func (s *staging) open() error {
	s.making.Do(func() {
		if s.failed = os.Mkdir(s.dir, 0o777); s.failed == nil {
			s.tree, s.failed = openHandle(s.dir)
		}
	})
	return s.failed
}

func (s *staging) write(path string, data []byte) error {
	if err := s.open(); err != nil {
		return err
	}
	if err := s.tree.createFile(path, data); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := s.makeFolder(parent(path)); err != nil {
		return err
	}
	return s.tree.createFile(path, data)
}

// makeFolder allows for another goroutine that is making the same one.
func (s *staging) makeFolder(folder string) error {
	if err := s.open(); err != nil || folder == "" {
		return err
	}
	err := s.tree.makeFolder(folder)
	if errors.Is(err, fs.ErrNotExist) {
		if err := s.makeFolder(parent(folder)); err != nil {
			return err
		}
		err = s.tree.makeFolder(folder)
	}
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	return err
}

// commit marks the tree as whole. From here on it will be applied, by this
// process or the next.
func (s *staging) commit(files record) error {
	if err := s.write(RecordName, files.encode()); err != nil {
		return err
	}
	return os.Rename(s.dir, filepath.Join(filepath.Dir(s.dir), committedName))
}

// discard ends the use of the tree, and removes it unless it was committed.
func (s *staging) discard() error {
	if s.tree == nil {
		return removeIfPresent(s.dir)
	}
	return errors.Join(s.tree.close(), removeIfPresent(s.dir))
}

// removeIfPresent looks first, so that a read-only folder gives no error.
func removeIfPresent(path string) error {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return os.RemoveAll(path)
}
