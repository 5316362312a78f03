package scan

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"changesite/internal/diag"
	"changesite/internal/source/git"
	"changesite/internal/text/decode"
)

// MaxFileSize is the size in bytes of the largest file that is read.
const MaxFileSize = decode.MaxFileSize

// StandardInput is the path that stands for standard input.
const StandardInput = "-"

// IgnoredFolders hold history, caches and other people's code.
var IgnoredFolders = []string{".git", ".hg", ".svn", ".terraform", ".tox", ".venv", "__pycache__", "node_modules", "vendor", "venv"}

// IgnoredFiles is a pattern for the names, in lower case, of documents and generated files. They name terms without using them.
const IgnoredFiles = `\.(?:md|mdx|markdown|rst|adoc|rdoc|lock|sum|map|svg|min\.js)$|-lock\.(?:json|yaml)$|` +
	`^(?:changelog|changes|history|news|readme|license)(?:\.txt)?$`

var ignoredFiles = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(IgnoredFiles) })

// The reasons for which something is not read.
const (
	Binary     = "binary"
	TooLarge   = "larger than 16 MiB"
	Ignored    = "ignored folder"
	Document   = "document or generated file"
	Empty      = "empty"
	NoFile     = "no regular file"
	Unreadable = "unreadable"
)

// File is a file that was read, or a file or folder that was skipped.
type File struct {
	Name    string
	Uses    []Use
	Skipped string // the reason, or ""
}

// Paths reads files, the files in folders, and standard input. What is named is
// read even if it is ignored. An error is a [diag.Problem].
func (v *Vocabulary) Paths(ctx context.Context, paths []string, stdin io.Reader) ([]File, error) {
	var files []File
	for _, path := range paths {
		found, err := list(ctx, path)
		if err != nil {
			return nil, diag.Errorf(diag.Position{File: path}, "cannot be read: %v", errors.Unwrap(err)).
				WithHint("Name a file or a folder, or - for standard input.")
		}
		files = append(files, found...)
	}
	files = withoutRepeats(files)

	var work errgroup.Group
	work.SetLimit(runtime.GOMAXPROCS(0))
	for i := range files {
		if f := &files[i]; f.Skipped == "" {
			work.Go(func() error {
				v.read(f, stdin)
				return ctx.Err()
			})
		}
	}
	return files, work.Wait()
}

// withoutRepeats keeps each file once. One that a folder would skip is read if it is also named.
func withoutRepeats(files []File) []File {
	var kept []File
	places := map[string]int{}
	for _, f := range files {
		if i, seen := places[f.Name]; !seen {
			places[f.Name], kept = len(kept), append(kept, f)
		} else if f.Skipped == "" {
			kept[i] = f
		}
	}
	return kept
}

func (v *Vocabulary) read(f *File, stdin io.Reader) {
	var data []byte
	var err error
	if f.Name == StandardInput {
		data, err = io.ReadAll(io.LimitReader(stdin, MaxFileSize+1))
	} else {
		data, err = decode.ReadFile(f.Name)
	}
	switch {
	case err != nil:
		f.Skipped = Unreadable
	case len(data) > MaxFileSize:
		f.Skipped = TooLarge
	case f.Name == StandardInput && len(bytes.TrimSpace(data)) == 0: // the command before the pipe may have failed
		f.Skipped = Empty
	default:
		text, _, err := decode.Text(f.Name, data)
		if f.Name = filepath.ToSlash(f.Name); err != nil {
			f.Skipped = Binary
			return
		}
		f.Uses = v.Text(f.Name, text)
	}
}

// list returns the file at path, or all that is in the folder.
func list(ctx context.Context, path string) ([]File, error) {
	if path == StandardInput {
		return []File{{Name: path}}, nil
	}
	info, err := os.Stat(path)
	if err != nil || !info.IsDir() {
		return []File{{Name: filepath.Clean(path)}}, err
	}
	ignored := ignoredByGit(ctx, path)
	var files []File
	err = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		f := File{Name: filepath.Join(path, name)}
		switch {
		case err != nil && name == ".":
			return err
		case err != nil:
			f.Skipped = Unreadable
		case entry.IsDir() && name != "." && (ignored[name+"/"] || slices.Contains(IgnoredFolders, entry.Name())):
			files = append(files, File{Name: f.Name, Skipped: Ignored})
			return fs.SkipDir
		case entry.IsDir():
			return nil
		default:
			f.Skipped = reasonToSkip(f.Name, entry)
		}
		files = append(files, f)
		return nil
	})
	return files, err
}

// reasonToSkip returns why a file that is found in a folder is not read, or "".
func reasonToSkip(path string, entry fs.DirEntry) string {
	if !entry.Type().IsRegular() {
		if target, err := os.Stat(path); err != nil || !target.Mode().IsRegular() {
			return NoFile
		}
	}
	if ignoredFiles().MatchString(strings.ToLower(entry.Name())) {
		return Document
	}
	return ""
}

// ignoredByGit returns the paths in a folder that git ignores, each folder with a final slash.
// Outside a checkout there are none.
func ignoredByGit(ctx context.Context, folder string) map[string]bool {
	checkout := git.Repository{Dir: folder, Offline: true}
	out, _ := checkout.Output(ctx, "", "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	ignored := map[string]bool{}
	for path := range strings.SplitSeq(out, "\x00") {
		ignored[path] = true
	}
	return ignored
}
