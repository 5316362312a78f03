package preview

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"changesite/internal/deploy/output"
)

const (
	// quietTime lets an editor finish the several steps of one save.
	quietTime = 15 * time.Millisecond
	// searchInterval is how often to look for files that no build has read yet.
	searchInterval = 500 * time.Millisecond
	// searchPause is how many times longer than a search the pause after it is, so that a huge project does not keep a core busy.
	searchPause = 10
	// clockSlack allows for file times coming from a coarser clock than ours.
	clockSlack = 20 * time.Millisecond
)

// watcher notices changes to files and to the trees under folders.
//
// It watches only folders. A watch on a file is lost when an editor saves by
// renaming a new file over it.
type watcher struct {
	events  *fsnotify.Watcher
	targets []string // absolute
}

func newWatcher() (*watcher, error) {
	// The buffer takes the events that come during a build.
	events, err := fsnotify.NewBufferedWatcher(1024)
	return &watcher{events: events}, err
}

func (w *watcher) close() { _ = w.events.Close() }

// watch makes paths the targets, or keeps the last ones if there are none. It
// reports whether a folder that was not watched yet may have changed since a
// build started, in which case no event will tell of it.
func (w *watcher) watch(paths []string, since time.Time) (missed bool, err error) {
	if len(paths) > 0 {
		w.targets = resolveTargets(paths)
	}
	wanted, watched := w.folders(), map[string]bool{}
	for _, dir := range w.events.WatchList() {
		if _, watched[dir] = slices.BinarySearch(wanted, dir); !watched[dir] {
			_ = w.events.Remove(dir) // it may be gone already
		}
	}
	// Add the watched ones again, as a new folder may have replaced one.
	for _, dir := range wanted {
		if addErr := w.events.Add(dir); addErr == nil {
			missed = missed || !watched[dir] && w.changedSince(dir, since.Add(-clockSlack))
		} else if err == nil && !errors.Is(addErr, fs.ErrNotExist) {
			err = fmt.Errorf("cannot watch %s, so edits there will not reload the preview: %w", dir, addErr)
		}
	}
	return missed, err
}

// resolveTargets gives each path in absolute form, and also where it leads if
// it is a link.
func resolveTargets(paths []string) []string {
	var targets []string
	for _, path := range paths {
		absolute, err := filepath.Abs(path)
		if path == "" || err != nil {
			continue
		}
		// Events name a folder in only one way, so use its real path.
		if dir, err := filepath.EvalSymlinks(filepath.Dir(absolute)); err == nil {
			absolute = filepath.Join(dir, filepath.Base(absolute))
		}
		targets = append(targets, absolute)
		if resolved, err := filepath.EvalSymlinks(absolute); err == nil && resolved != absolute {
			targets = append(targets, resolved)
		}
	}
	return targets
}

// folders returns, sorted, those under each target and the nearest one above
// it, where the target itself is created or replaced. It leaves out built sites,
// whose thousands of folders would use up the system's watches.
func (w *watcher) folders() []string {
	var found []string
	for _, target := range w.targets {
		found = append(found, existingParent(target))
		_ = filepath.WalkDir(target, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.IsDir() {
				return nil //nolint:nilerr // the build reports what cannot be read
			}
			if path != target && (isNoise(entry.Name()) || output.HoldsSite(path)) {
				return fs.SkipDir
			}
			found = append(found, path)
			return nil
		})
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func existingParent(path string) string {
	parent := filepath.Dir(path)
	if _, err := os.Stat(parent); err != nil && parent != path {
		return existingParent(parent)
	}
	return parent
}

func (w *watcher) changedSince(dir string, since time.Time) bool {
	entries, _ := os.ReadDir(dir)
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		path := filepath.Join(dir, entry.Name())
		if !w.isTarget(path) {
			return false
		}
		info, err := entry.Info()
		return err == nil && info.ModTime().After(since)
	})
}

// wait blocks until a target has changed and the changes have paused, or until
// outdated is true. It returns false if ctx ends first.
func (w *watcher) wait(ctx context.Context, outdated func() bool) bool {
	var quiet <-chan time.Time
	search := time.After(searchInterval)
	for {
		select {
		case <-search:
			start := time.Now()
			if quiet == nil && outdated != nil && outdated() {
				return true
			}
			search = time.After(max(searchInterval, searchPause*time.Since(start)))
		case event := <-w.events.Events:
			if event.Op != fsnotify.Chmod && (w.isTarget(event.Name) || w.leadsToTarget(event.Name)) {
				quiet = time.After(quietTime)
			}
		case <-w.events.Errors: // events were lost, and any of them may have mattered
			quiet = time.After(quietTime)
		case <-quiet:
			return true
		case <-ctx.Done():
			return false
		}
	}
}

// isTarget reports whether path is a target, or lies in one and is no noise.
func (w *watcher) isTarget(path string) bool {
	return slices.ContainsFunc(w.targets, func(target string) bool {
		return path == target || contains(target, path) && !isNoise(filepath.Base(path))
	})
}

func (w *watcher) leadsToTarget(path string) bool {
	return slices.ContainsFunc(w.targets, func(target string) bool { return contains(path, target) })
}

func contains(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

// isNoise is true of editors' working files, of logs, which our own output may
// be going to, and of folders that no build reads.
func isNoise(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "#") || strings.HasSuffix(name, "~") ||
		slices.Contains([]string{".swp", ".tmp", ".log", ".out"}, filepath.Ext(name)) ||
		slices.Contains([]string{"node_modules", "vendor", "testdata"}, name)
}
