package output

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const lockRetry = 20 * time.Millisecond

// lock keeps other builds out of a folder. The system releases it when the
// process dies, and it leaves no file in the folder.
type lock struct {
	file    *flock.Flock
	dir     string
	created bool // the folder did not exist before
}

// acquire creates dir if need be, and waits until it holds the lock.
func acquire(ctx context.Context, dir string) (*lock, error) {
	for {
		_, err := os.Stat(dir)
		l := &lock{file: lockFile(dir), dir: dir, created: errors.Is(err, fs.ErrNotExist)}
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return nil, err
		}
		_, err = l.file.TryLockContext(ctx, lockRetry)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		if err == nil && l.guardsFolder() {
			return l, nil
		}
		// The build that we waited for failed, and removed the folder it had made.
		if err := l.file.Close(); err != nil {
			return nil, err
		}
	}
}

// lockFile is the folder itself, except on Windows, which locks only files.
func lockFile(dir string) *flock.Flock {
	if runtime.GOOS != "windows" {
		return flock.New(dir, flock.SetFlag(os.O_RDONLY))
	}
	path, _ := filepath.Abs(dir)
	name := fmt.Sprintf("changesite-%x.lock", sha256.Sum256([]byte(strings.ToLower(path))))
	return flock.New(filepath.Join(os.TempDir(), name))
}

func (l *lock) guardsFolder() bool {
	folder, err := os.Stat(l.dir)
	if err != nil || runtime.GOOS == "windows" {
		return err == nil
	}
	locked, err := l.file.Stat()
	return err == nil && os.SameFile(folder, locked)
}

func (l *lock) release() error {
	if l.created {
		_ = os.Remove(l.dir) // succeeds only if the build left it empty
	}
	return l.file.Close()
}
