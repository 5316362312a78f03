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
	"slices"
	"strings"

	"changesite/internal/collect"
	"changesite/internal/source/git"
)

// folderFS is a folder on disk, as a [format.Tree]. It follows a link only to a
// public file, and has no .git, whose config may hold credentials.
type folderFS struct {
	dir string // absolute, and without links
	// checkIgnored returns an error for a path of the folder that git ignores.
	checkIgnored func(name string) error
}

func newFolderFS(ctx context.Context, dir string) *folderFS {
	dir = realPath(dir)
	var answers collect.LazyMap[string, error]
	ask := func(name string) error {
		return answers.Get(name, func() error { return checkIgnored(ctx, dir, name) })
	}
	return &folderFS{dir: dir, checkIgnored: func(name string) error {
		// The user named a folder that is ignored as a whole, such as that of a build.
		if err := ask(name); err == nil || !errors.Is(ask("."), errIgnored) {
			return err
		}
		return nil
	}}
}

func (f *folderFS) Open(name string) (fs.File, error) {
	target, err := f.resolve(name)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return os.Open(filepath.Join(f.dir, filepath.FromSlash(target)))
}

func (f *folderFS) ReadPublic(name string) ([]byte, error) {
	if err := checkName(name); err != nil {
		return nil, err
	}
	target, err := f.resolve(name)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(filepath.Join(f.dir, filepath.FromSlash(target))); err != nil || !info.Mode().IsRegular() {
		return nil, errNotRegular
	}
	if err := f.checkIgnored(target); err != nil {
		return nil, err
	}
	return readWhole(f, target)
}

// resolve returns the path in the folder that a name leads to.
func (f *folderFS) resolve(name string) (string, error) {
	target := realPath(filepath.Join(f.dir, filepath.FromSlash(name)))
	if !fs.ValidPath(name) || target == "" || slices.Contains(strings.Split(strings.ToLower(name), "/"), ".git") {
		return "", fs.ErrNotExist
	}
	relative, err := filepath.Rel(f.dir, target)
	if relative = filepath.ToSlash(relative); err != nil {
		return "", errOutside
	} else if relative == name {
		return name, nil
	}
	if err = checkName(relative); err == nil {
		err = f.checkIgnored(relative)
	}
	if err != nil {
		return "", fmt.Errorf("it links to %s, and %w", relative, err)
	}
	return relative, nil
}

// checkIgnored asks each repository that holds a path of dir, from the innermost
// up to that of dir itself. A submodule has ignore rules of its own.
func checkIgnored(ctx context.Context, dir, name string) error {
	for file := filepath.Join(dir, filepath.FromSlash(name)); ; {
		top, prefix, ok := findCheckout(filepath.Dir(file))
		if _, err := os.Lstat(filepath.Join(dir, ".git")); !ok || file == dir && err == nil {
			return nil
		}
		inRepository := "./" + path.Join(prefix, filepath.Base(file)) // "./" keeps git from reading a leading colon
		_, err := git.Repository{Dir: top, Offline: true}.Output(ctx, inRepository+"\x00", "check-ignore", "-z", "--stdin")
		if err == nil {
			return errIgnored
		}
		if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 1 {
			return fmt.Errorf("git cannot tell whether it is ignored: %w", err)
		}
		if file = top; len(top) <= len(dir) {
			return nil
		}
	}
}
