// Package output puts a site into a folder that may hold other files, as one
// transaction.
//
// Files that differ from the last site are first written to a staging folder
// inside the output. Renaming that folder commits the transaction: a build
// killed before it has changed nothing, and one killed after it is finished by
// the next [Open].
package output

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"changesite/internal/diag"
)

// The names that this package keeps for itself in the output folder.
const (
	ownPrefix     = ".changesite-"
	stagingName   = ownPrefix + "staging"
	committedName = ownPrefix + "committed"
)

// Stats counts what a build did to the folder.
type Stats struct {
	Written, Unchanged, Removed int
}

// Folder is an output folder, locked for one build.
type Folder struct {
	DiscardEdits bool // lets Commit replace or remove files that were edited by hand

	dir      string
	lock     *lock
	last     Record // the files of the last site
	existing *existing
	staging  staging
	names    *Names // the files of this site

	mu     sync.Mutex
	stats  Stats
	edited []string // the files that Write would replace, although they were edited
	failed error    // the first failure of Write
}

// Open locks dir for one build, waiting for any other build to end, and clears
// up after a build that was killed. It refuses a dir that is or contains one of
// sources. The caller must call [Folder.Close].
func Open(ctx context.Context, dir string, sources []string) (*Folder, error) {
	dir = filepath.Clean(dir)
	if err := refuseSources(dir, sources); err != nil {
		return nil, err
	}
	lock, err := acquire(ctx, dir)
	if err != nil {
		return nil, explain(dir, err)
	}
	last, err := recoverFolder(dir)
	if err != nil {
		return nil, explain(dir, errors.Join(err, lock.release()))
	}
	return &Folder{
		dir:      dir,
		lock:     lock,
		last:     last,
		existing: newExisting(dir),
		staging:  staging{dir: filepath.Join(dir, stagingName)},
		names:    NewNames(len(last)),
	}, nil
}

// Prepare creates the new ones among folders ahead of time, until ctx is done,
// so that Write has less to do. Each must get a file before [Folder.Commit]. A
// failure is left for Write to report. Prepare yields to other goroutines, and
// may run at the same time as Write.
func (f *Folder) Prepare(ctx context.Context, folders []string) {
	for _, folder := range folders {
		runtime.Gosched()
		if ctx.Err() != nil || !isSitePath(folder) {
			return
		}
		exists, obstacle, err := f.existing.reach(folder)
		if err != nil || !exists && obstacle == "" && f.staging.makeFolder(folder) != nil {
			return
		}
	}
}

// Write adds a file to the site, at a slash-separated path. It takes effect at
// [Folder.Commit]. Write is safe for concurrent use, and does not keep data.
func (f *Folder) Write(path string, data []byte) error {
	found, err := f.stageIfChanged(path, data)

	f.mu.Lock()
	defer f.mu.Unlock()
	switch {
	case err != nil:
		err = explain(f.dir, err)
		if f.failed == nil {
			f.failed = err
		}
	case found == upToDate:
		f.stats.Unchanged++
	case found == edited:
		f.edited = append(f.edited, path)
		fallthrough
	default:
		f.stats.Written++
	}
	return err
}

func (f *Folder) stageIfChanged(path string, data []byte) (state, error) {
	if err := f.names.Add(path, data); err != nil {
		return outdated, err
	}
	found, err := f.existing.compare(path, data, f.last)
	if err != nil || found == upToDate {
		return found, err
	}
	return found, f.staging.write(path, data)
}

// Commit replaces the last site with the files given to Write, and removes the
// files of earlier builds that this one lacks. It fails if any Write did,
// or if an edit by hand would be lost.
func (f *Folder) Commit() (Stats, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.failed != nil {
		return Stats{}, f.failed
	}
	next := f.names.files
	if f.stats.Written == 0 && maps.Equal(next, f.last) {
		return f.stats, nil
	}
	err := f.refuseEdits(next)
	if err == nil {
		err = f.staging.commit(next)
	}
	if err == nil {
		f.stats.Removed, err = apply(f.dir, f.last, next)
	}
	if err != nil {
		return Stats{}, explain(f.dir, err)
	}
	return f.stats, nil
}

func (f *Folder) refuseEdits(next Record) error {
	if f.DiscardEdits {
		return nil
	}
	stale, err := f.existing.editedStale(f.last, next)
	if err != nil {
		return err
	}
	return RefuseEdits(f.dir, append(stale, f.edited...))
}

// Close drops what was not committed, and unlocks the folder. Further calls do
// nothing.
func (f *Folder) Close() error {
	if f.lock == nil {
		return nil
	}
	err := errors.Join(f.staging.discard(), f.lock.release())
	f.lock = nil
	return explain(f.dir, err)
}

// refuseSources compares files and not names, since links and letter case give
// one folder many names.
func refuseSources(dir string, sources []string) error {
	folder, err := os.Stat(dir)
	if err != nil {
		return nil //nolint:nilerr // a folder that does not exist holds no source
	}
	for _, source := range sources {
		if source == "" {
			continue
		}
		path, _ := filepath.Abs(source)
		resolved, _ := filepath.EvalSymlinks(path)
		if resolved != "" && (within(folder, path) || within(folder, resolved)) {
			return diag.Errorf(diag.Position{File: dir}, "the output folder is or contains the source %s", source).
				WithHint("Give the site a folder of its own, for example with -o public.")
		}
	}
	return nil
}

func within(folder fs.FileInfo, path string) bool {
	if info, err := os.Stat(path); err == nil && os.SameFile(folder, info) {
		return true
	}
	parent := filepath.Dir(path)
	return parent != path && within(folder, parent)
}

// explain adds a cure to an error from the file system.
func explain(dir string, err error) error {
	var problem diag.Problem
	if err == nil || errors.As(err, &problem) || errors.Is(err, context.Canceled) {
		return err
	}
	return diag.Errorf(diag.Position{File: dir}, "cannot write the site: %v", err).
		WithHint("Check that this is a folder you may write to and that the disk has room, then build again.")
}
