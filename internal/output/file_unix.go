//go:build unix

package output

import (
	"bytes"
	"errors"
	"io/fs"
	"slices"
	"sync"
	"syscall"
)

// These functions use bare descriptors, because package os offers every file
// to the network poller, which more than doubles the system calls for a page.

var readBuffers = sync.Pool{New: func() any { return new([]byte) }}

// fileHolds reports whether the file holds exactly data. It fails on a link or
// a folder.
func fileHolds(file string, data []byte) (bool, error) {
	fd, err := open(file, syscall.O_RDONLY|syscall.O_NOFOLLOW|syscall.O_NONBLOCK)
	if err != nil {
		return false, err
	}
	defer syscall.Close(fd)

	buffer := readBuffers.Get().(*[]byte)
	defer readBuffers.Put(buffer)
	// One byte more shows whether the file is longer. A short read can only
	// cause a needless rewrite.
	*buffer = slices.Grow((*buffer)[:0], len(data)+1)[:len(data)+1]
	n, err := uninterrupted(func() (int, error) { return syscall.Read(fd, *buffer) })
	if err != nil {
		return false, &fs.PathError{Op: "read", Path: file, Err: err}
	}
	return bytes.Equal((*buffer)[:n], data), nil
}

// createFile writes a file that does not exist yet.
func createFile(file string, data []byte) error {
	fd, err := open(file, syscall.O_WRONLY|syscall.O_CREAT|syscall.O_EXCL)
	if err != nil {
		return err
	}
	for len(data) > 0 && err == nil {
		var n int
		n, err = uninterrupted(func() (int, error) { return syscall.Write(fd, data) })
		data = data[max(n, 0):]
	}
	if err = errors.Join(err, syscall.Close(fd)); err != nil {
		return &fs.PathError{Op: "write", Path: file, Err: err}
	}
	return nil
}

func open(file string, flags int) (int, error) {
	fd, err := uninterrupted(func() (int, error) { return syscall.Open(file, flags|syscall.O_CLOEXEC, 0o666) })
	if err != nil {
		return 0, &fs.PathError{Op: "open", Path: file, Err: err}
	}
	return fd, nil
}

func uninterrupted(call func() (int, error)) (int, error) {
	for {
		if n, err := call(); !errors.Is(err, syscall.EINTR) {
			return n, err
		}
	}
}
