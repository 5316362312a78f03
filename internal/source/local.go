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

	if info.IsDir() {
		return readFolder(ctx, absolute, spec.choose(newLocalTree(ctx, spec.Location, options.Skip), IsProject(spec.Location)))
	}
	var problems diag.List
	set.Files, problems = readNamed(spec.Location)
	problems = append(problems, set.place(ctx, filepath.Dir(absolute))...)
	return set, problems
}

// Search reads the files that may be the notes of the project in dir. Unlike [Load], it
// never guesses, and to find nothing is no error.
func Search(ctx context.Context, dir string, options Options) (Set, diag.List) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return Set{}, diag.List{asProblem(dir, err)}
	}
	t := newLocalTree(ctx, dir, options.Skip)
	set, problems := readFolder(ctx, absolute, chooseCandidates(t, search(t, IsProject(dir))))
	return set, slices.DeleteFunc(problems, func(p diag.Problem) bool { return p.Message == nothingFound })
}

func readFolder(ctx context.Context, dir string, chosen *choice) (Set, diag.List) {
	files, problems := chosen.read()
	set := Set{Files: files, Finding: chosen.finding, Local: dir, Searched: chosen.searched}
	problems = append(problems, set.place(ctx, dir)...)
	return set, problems
}

// place says where the set's files are. Their paths start at dir, which is absolute.
func (s *Set) place(ctx context.Context, dir string) diag.List {
	for i, file := range s.Files {
		s.Files[i].Dir = path.Join(filepath.ToSlash(dir), path.Dir(file.Path))
		s.Files[i].TreePath = file.Path
	}
	if s.Tree = newFolderFS(ctx, dir); len(s.Files) == 0 {
		return nil
	}
	return describeCheckout(ctx, dir, s)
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
	lists map[string][]entry // a search asks about a folder several times
}

func newLocalTree(ctx context.Context, dir string, skip []string) localTree {
	t := localTree{dir: dir, files: newFolderFS(ctx, dir), lists: map[string][]entry{}}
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
	if entries, ok := t.lists[dir]; ok {
		return entries, nil
	}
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
	if err == nil {
		t.lists[dir] = entries
	}
	return entries, err
}

func (t localTree) skips(item fs.DirEntry) bool {
	if len(t.skip) == 0 {
		return false
	}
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
