package testkit

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Tree is the contents of a folder: text by slash path. An empty folder is a
// path that ends in a slash.
type Tree map[string]string

// WriteTree adds files to dir, and returns dir.
func WriteTree(tb testing.TB, dir string, files Tree) string {
	tb.Helper()
	for name, text := range files {
		folder, base := filepath.Split(filepath.FromSlash(name))
		err := os.MkdirAll(filepath.Join(dir, folder), 0o777)
		if err == nil && base != "" {
			err = os.WriteFile(filepath.Join(dir, folder, base), []byte(text), 0o666)
		}
		if err != nil {
			tb.Fatal(err)
		}
	}
	return dir
}

// ReadTree returns everything in dir, hidden files and empty folders included.
func ReadTree(tb testing.TB, dir string) Tree {
	tb.Helper()
	files, root := Tree{}, os.DirFS(dir)
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		delete(files, name[:strings.LastIndex(name, "/")+1])
		if entry.IsDir() {
			files[name+"/"] = ""
			return nil
		}
		data, err := fs.ReadFile(root, name)
		files[name] = string(data)
		return err
	})
	if err != nil {
		tb.Fatal(err)
	}
	return files
}

// RequireTree ends the test unless dir holds exactly want.
func RequireTree(tb testing.TB, dir string, want Tree) {
	tb.Helper()
	got := ReadTree(tb, dir)
	if maps.Equal(got, want) {
		return
	}
	var differences []string
	for name, text := range want {
		if held, ok := got[name]; !ok {
			differences = append(differences, "missing: "+name)
		} else if held != text {
			differences = append(differences, "differs: "+name)
		}
	}
	for name := range got {
		if _, ok := want[name]; !ok {
			differences = append(differences, "unwanted: "+name)
		}
	}
	slices.Sort(differences)
	tb.Fatalf("%d differences in %s:\n%s", len(differences), dir, strings.Join(differences[:min(20, len(differences))], "\n"))
}

// Symlink makes a symbolic link, which Windows may forbid.
func Symlink(tb testing.TB, target, link string) {
	tb.Helper()
	if err := os.Symlink(target, link); err != nil {
		Missing(tb, "symbolic links cannot be made: %v", err)
	}
}
