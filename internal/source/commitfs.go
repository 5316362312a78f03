package source

import (
	"bytes"
	"context"
	"io"
	"io/fs"
	"path"
	"slices"
	"sync"
	"time"
)

// commitFS is a commit in the cache, as a [format.Tree]. It has no links. Opening a
// file fetches those beside it too, as includes and fragments come by the folder.
type commitFS struct {
	// fetch makes the files at paths readable.
	fetch func(paths []string) error
	tree  *commitTree
	mutex sync.Mutex
}

func (c *Clone) filesOf(ctx context.Context, tree *commitTree) *commitFS {
	return &commitFS{tree: tree, fetch: func(paths []string) error {
		cache, err := openCache(ctx, c.location, c.options)
		if err != nil {
			return err
		}
		defer cache.close()
		tree.repo = cache.repository(filesRepo)
		if err := tree.load(ctx, paths); err != nil {
			return fetchProblem(c.location, err)
		}
		return nil
	}}
}

func (c *commitFS) Open(name string) (fs.File, error) {
	if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	e, ok := lookup(c.tree, name)
	if !ok || e.kind == outerLink {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	file := &commitFile{entry: e, in: c, Reader: bytes.NewReader(nil)}
	if e.kind == folder {
		file.unlisted = slices.DeleteFunc(slices.Clone(c.tree.folders[name]), func(e entry) bool { return e.kind == outerLink })
		return file, nil
	}
	data, err := c.read(name)
	if err != nil {
		return nil, err
	}
	file.Reset(data)
	return file, nil
}

func (c *commitFS) ReadPublic(name string) ([]byte, error) {
	if err := checkName(name); err != nil {
		return nil, err
	}
	if e, ok := lookup(c.tree, name); ok && e.kind != plainFile {
		return nil, errNotRegular
	}
	return readWhole(c, name)
}

func (c *commitFS) read(name string) ([]byte, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if data, ok := c.tree.contents[name]; ok {
		return data, nil
	}
	var alike []string
	for _, e := range c.tree.folders[path.Dir(name)] {
		if e.kind == plainFile && path.Ext(e.path) == path.Ext(name) {
			alike = append(alike, e.path)
		}
	}
	if err := c.fetch(alike); err != nil {
		return nil, err
	}
	return c.tree.contents[name], nil
}

// commitFile is an open file or folder of a [commitFS], and its own description.
type commitFile struct {
	entry
	*bytes.Reader
	in       *commitFS
	unlisted []entry
}

func (f *commitFile) Stat() (fs.FileInfo, error) { return f, nil }
func (f *commitFile) Close() error               { return nil }
func (f *commitFile) Name() string               { return f.base() }
func (f *commitFile) IsDir() bool                { return f.kind == folder }
func (f *commitFile) Mode() fs.FileMode          { return commitEntry{entry: f.entry}.Type() }
func (f *commitFile) ModTime() time.Time         { return time.Time{} }
func (f *commitFile) Sys() any                   { return nil }

func (f *commitFile) ReadDir(limit int) ([]fs.DirEntry, error) {
	if limit > 0 && len(f.unlisted) == 0 {
		return nil, io.EOF
	}
	var entries []fs.DirEntry
	for len(f.unlisted) > 0 && (limit <= 0 || len(entries) < limit) {
		entries, f.unlisted = append(entries, commitEntry{f.unlisted[0], f.in}), f.unlisted[1:]
	}
	return entries, nil
}

// commitEntry names a file without fetching it.
type commitEntry struct {
	entry
	in *commitFS
}

func (e commitEntry) Name() string               { return e.base() }
func (e commitEntry) IsDir() bool                { return e.kind == folder }
func (e commitEntry) Info() (fs.FileInfo, error) { return fs.Stat(e.in, e.path) }

func (e commitEntry) Type() fs.FileMode {
	if e.IsDir() {
		return fs.ModeDir
	}
	return 0
}
