//go:build unix

package output

import (
	"bytes"
	"errors"
	"io/fs"
	"slices"
	"sync"

	"golang.org/x/sys/unix"
)

// These functions use bare descriptors, because package os offers every file
// to the network poller, which more than doubles the system calls for a page.

var readBuffers = sync.Pool{New: func() any { return new([]byte) }}

// fileHolds reports whether the file holds exactly data. It fails on a link or
// a folder.
func fileHolds(file string, data []byte) (bool, error) {
	fd, err := open(unix.AT_FDCWD, file, unix.O_RDONLY|unix.O_NOFOLLOW|unix.O_NONBLOCK)
	if err != nil {
		return false, failure("open", file, err)
	}
	defer unix.Close(fd)

	buffer := readBuffers.Get().(*[]byte)
	defer readBuffers.Put(buffer)
	// One byte more shows whether the file is longer. A short read can only
	// cause a needless rewrite.
	*buffer = slices.Grow((*buffer)[:0], len(data)+1)[:len(data)+1]
	n, err := uninterrupted(func() (int, error) { return unix.Read(fd, *buffer) })
	if err != nil {
		return false, failure("read", file, err)
	}
	return bytes.Equal((*buffer)[:n], data), nil
}

// handle is an open folder. Starting each path from there spares the kernel the way to it.
type handle struct {
	dir string
	fd  int
}

func openHandle(dir string) (*handle, error) {
	fd, err := open(unix.AT_FDCWD, dir, unix.O_RDONLY|unix.O_DIRECTORY)
	if err != nil {
		return nil, failure("open", dir, err)
	}
	return &handle{dir, fd}, nil
}

func (h *handle) close() error { return unix.Close(h.fd) }

func (h *handle) makeFolder(path string) error {
	_, err := uninterrupted(func() (int, error) { return 0, unix.Mkdirat(h.fd, path, 0o777) })
	if err != nil {
		return failure("mkdir", onDisk(h.dir, path), err)
	}
	return nil
}

// createFile writes a file that does not exist yet.
func (h *handle) createFile(path string, data []byte) error {
	fd, err := open(h.fd, path, unix.O_WRONLY|unix.O_CREAT|unix.O_EXCL)
	if err != nil {
		return failure("open", onDisk(h.dir, path), err)
	}
	for len(data) > 0 && err == nil {
		var n int
		n, err = uninterrupted(func() (int, error) { return unix.Write(fd, data) })
		data = data[max(n, 0):]
	}
	if err = errors.Join(err, unix.Close(fd)); err != nil {
		return failure("write", onDisk(h.dir, path), err)
	}
	return nil
}

func open(folder int, path string, flags int) (int, error) {
	return uninterrupted(func() (int, error) { return unix.Openat(folder, path, flags|unix.O_CLOEXEC, 0o666) })
}

func failure(operation, file string, err error) error {
	return &fs.PathError{Op: operation, Path: file, Err: err}
}

func uninterrupted(call func() (int, error)) (int, error) {
	for {
		if n, err := call(); !errors.Is(err, unix.EINTR) {
			return n, err
		}
	}
}
