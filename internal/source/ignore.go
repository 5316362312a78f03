package source

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"changesite/internal/collect"
	"changesite/internal/source/git"
)

// ignoreRules says which paths of a folder git ignores. Such files are often private.
type ignoreRules struct {
	ctx     context.Context
	dir     string // absolute, and without links
	folders collect.LazyMap[string, ignoredEntries]
}

// ignoredEntries is git's answer for one folder. Asking for each file would take a process each.
type ignoredEntries struct {
	byName map[string]bool
	err    error
}

// check returns errIgnored for a path that git ignores, and another error if git cannot tell.
// Nothing counts as ignored if the whole folder is: the user then named it on purpose.
func (r *ignoreRules) check(name string) error {
	if err := r.ask(name); err == nil || !errors.Is(r.ask("."), errIgnored) {
		return err
	}
	return nil
}

// ignores is like check, but false if git cannot tell, so that a changelog can be read without git.
func (r *ignoreRules) ignores(name string) bool { return errors.Is(r.check(name), errIgnored) }

// ask asks each repository that holds a path, from the innermost up to that of
// the folder itself. A submodule has ignore rules of its own.
func (r *ignoreRules) ask(name string) error {
	for file := filepath.Join(r.dir, filepath.FromSlash(name)); ; {
		parent := filepath.Dir(file)
		top, prefix, ok := findCheckout(parent)
		if _, err := os.Lstat(filepath.Join(r.dir, ".git")); !ok || file == r.dir && err == nil {
			return nil
		}
		entries := r.folders.Get(parent, func() ignoredEntries { return listIgnored(r.ctx, top, prefix) })
		switch ignored, listed := entries.byName[filepath.Base(file)]; {
		case entries.err != nil:
			return fmt.Errorf("git cannot tell whether it is ignored: %w", entries.err)
		case !listed:
			return fs.ErrNotExist // also a name in the wrong letter case, which some systems would open
		case ignored:
			return errIgnored
		}
		if file = top; len(top) <= len(r.dir) {
			return nil
		}
	}
}

// listIgnored asks the checkout at top about every entry of one of its folders.
func listIgnored(ctx context.Context, top, folder string) ignoredEntries {
	entries, err := os.ReadDir(filepath.Join(top, filepath.FromSlash(folder)))
	if err != nil {
		return ignoredEntries{err: err}
	}
	byName := map[string]bool{}
	var paths strings.Builder
	for _, e := range entries {
		byName[e.Name()] = false
		paths.WriteString("./" + path.Join(folder, e.Name()) + "\x00") // "./" keeps git from reading a leading colon
	}
	ignored, err := git.Repository{Dir: top, Offline: true}.Output(ctx, paths.String(), "check-ignore", "-z", "--stdin")
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 {
		err = nil // none is ignored
	}
	for name := range strings.SplitSeq(ignored, "\x00") {
		byName[path.Base(name)] = true
	}
	return ignoredEntries{byName, err}
}
