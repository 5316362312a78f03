package source

import (
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"changesite/internal/diag"
	"changesite/internal/source/git"
	"changesite/internal/text/decode"
)

func loadLocal(ctx context.Context, spec Spec, options Options) (Set, diag.List) {
	absolute, err := filepath.Abs(spec.Location)
	if err != nil {
		return Set{}, diag.List{asProblem(spec.Location, err)}
	}
	set := Set{Local: absolute}
	info, err := os.Stat(spec.Location)
	if err != nil {
		return set, diag.List{asProblem(git.WithoutCredentials(spec.Location), err)}
	}

	var problems diag.List
	dir := absolute
	if info.IsDir() {
		chosen := choose(newLocalTree(ctx, spec.Location, options.Skip), spec.Paths, IsProject(spec.Location))
		set.Finding = chosen.finding
		set.Files, problems = chosen.read()
	} else {
		dir = filepath.Dir(absolute)
		set.Files, problems = readNamed(spec.Location)
	}
	for i, file := range set.Files {
		set.Files[i].Dir = path.Join(filepath.ToSlash(dir), path.Dir(file.Path))
		set.Files[i].TreePath = file.Path
	}
	set.Tree = newFolderFS(ctx, dir)
	if len(set.Files) > 0 {
		problems = append(problems, describeCheckout(ctx, dir, &set)...)
	}
	return set, problems
}

func readNamed(name string) ([]File, diag.List) {
	data, err := decode.ReadFile(name)
	if err != nil {
		return nil, diag.List{asProblem(name, err)}
	}
	text, problems, err := textOf(name, data)
	if err != nil {
		return nil, diag.List{asProblem(name, err)}
	}
	return []File{{Name: name, Path: filepath.Base(name), Text: text, Named: true}}, problems
}

// localTree is a folder on disk.
type localTree struct {
	dir   string
	files *folderFS
	skip  []fs.FileInfo
}

func newLocalTree(ctx context.Context, dir string, skip []string) localTree {
	t := localTree{dir: dir, files: newFolderFS(ctx, dir)}
	for _, folder := range skip {
		if info, err := os.Stat(folder); err == nil {
			t.skip = append(t.skip, info)
		}
	}
	return t
}

func (t localTree) name(path string) string { return filepath.Join(t.dir, filepath.FromSlash(path)) }

func (t localTree) read(path string) ([]byte, error) { return decode.ReadFile(t.name(path)) }

func (t localTree) list(dir string) ([]entry, error) {
	found, err := os.ReadDir(t.name(dir))
	var entries []entry
	for _, item := range found {
		e := entry{path: path.Join(dir, item.Name())}
		switch {
		case item.Type().IsRegular():
			entries = append(entries, e)
		case item.IsDir() && !t.skips(item):
			e.kind = folder
			entries = append(entries, e)
		case item.Type()&fs.ModeSymlink != 0:
			e.kind, e.target = t.resolve(e.path)
			entries = append(entries, e)
		}
	}
	return entries, err
}

func (t localTree) skips(item fs.DirEntry) bool {
	info, err := item.Info()
	return err == nil && slices.ContainsFunc(t.skip, func(skip fs.FileInfo) bool { return os.SameFile(skip, info) })
}

func (t localTree) isPublic(path string) bool {
	return checkName(path) == nil && t.files.rules.check(path) == nil
}

func (t localTree) gitIgnores(path string) bool { return t.files.rules.ignores(path) }

// resolve allows a link only to a public file. Links to folders could form
// a loop, and what they hold is found under its own name anyway.
func (t localTree) resolve(link string) (entryKind, string) {
	if info, err := os.Stat(t.name(link)); err != nil || !info.Mode().IsRegular() {
		return outerLink, ""
	}
	target, err := t.files.resolve(link)
	if err != nil {
		return outerLink, ""
	}
	return innerLink, target
}

// IsProject reports whether dir is the top of a repository or of a package.
func IsProject(dir string) bool {
	entries, _ := os.ReadDir(dir) // walking the folder reports the error
	return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return isProjectMarker(e.Name()) })
}

// realPath returns the absolute path without links, or "" if there is none.
func realPath(name string) string {
	absolute, _ := filepath.Abs(name)
	resolved, _ := filepath.EvalSymlinks(absolute)
	return resolved
}
