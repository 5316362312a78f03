package source

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// folderFS is a folder on disk, as a [format.Tree]. It follows a link only to a
// public file, and has no .git, whose config may hold credentials.
type folderFS struct {
	dir   string // absolute, and without links
	rules *ignoreRules
}

func newFolderFS(ctx context.Context, dir string) *folderFS {
	dir = realPath(dir)
	return &folderFS{dir: dir, rules: &ignoreRules{ctx: ctx, dir: dir}}
}

// Dir returns the absolute path of the folder.
func (f *folderFS) Dir() string { return f.dir }

// ReadDir leaves out what git ignores, so that a private fragment is not found.
func (f *folderFS) ReadDir(name string) ([]fs.DirEntry, error) {
	target, err := f.resolve(name)
	if err != nil {
		return nil, &fs.PathError{Op: "readdir", Path: name, Err: err}
	}
	entries, err := os.ReadDir(filepath.Join(f.dir, filepath.FromSlash(target)))
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return f.rules.ignores(path.Join(target, e.Name())) }), err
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
	if err := f.rules.check(target); err != nil {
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
		err = f.rules.check(relative)
	}
	if err != nil {
		return "", fmt.Errorf("it links to %s, and %w", relative, err)
	}
	return relative, nil
}
