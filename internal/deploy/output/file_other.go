//go:build !unix

package output

import (
	"bytes"
	"io/fs"
	"os"
)

// fileHolds reports whether the file holds exactly data. It fails on a link or
// a folder.
func fileHolds(file string, data []byte) (bool, error) {
	info, err := os.Lstat(file)
	switch {
	case err != nil:
		return false, err
	case !info.Mode().IsRegular():
		return false, &fs.PathError{Op: "read", Path: file, Err: fs.ErrInvalid}
	case info.Size() != int64(len(data)):
		return false, nil
	}
	held, err := os.ReadFile(file)
	return bytes.Equal(held, data), err
}

// handle is a folder to write in.
type handle struct{ dir string }

func openHandle(dir string) (*handle, error) { return &handle{dir}, nil }

func (h *handle) close() error { return nil }

func (h *handle) makeFolder(path string) error { return os.Mkdir(onDisk(h.dir, path), 0o777) }

// createFile writes a file that does not exist yet.
func (h *handle) createFile(path string, data []byte) error {
	return os.WriteFile(onDisk(h.dir, path), data, 0o666)
}
