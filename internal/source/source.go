// Package source finds and reads notes: changelogs in local files and folders or
// in git repositories, commits, and the releases on a forge. It also fetches
// files of a published site.
package source

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"changesite/internal/changelog"
	"changesite/internal/diag"
	"changesite/internal/format"
	"changesite/internal/source/forge"
	"changesite/internal/source/git"
)

// Spec says where changelogs are.
type Spec struct {
	Location string   // a file, a folder, a git URL, commits:PATH, fragments:PATH or github:owner/name
	Ref      string   // a branch, tag or commit; with one, a folder is read through git
	Paths    []string // glob patterns inside the repository or folder
	isData   bool     // see [LoadData]
}

// Options apply to every source of a build.
type Options struct {
	Offline  bool
	CacheDir string   // "" means $CHANGESITE_CACHE, else a folder in the user's cache
	Skip     []string // folders not to descend into
}

// File is one input file.
type File struct {
	// Name is for messages: the path as the user would type it.
	Name string
	// Path is the same from any working folder: the base name of a named file,
	// or the slash path inside the folder or repository.
	Path string
	// Dir is the slash path of the folder that holds the file: absolute for a
	// local file, and starting with the repository's name for a fetched one.
	Dir string
	// RepoPath is the file's path in the repository that tracks it, if any.
	RepoPath string
	// TreePath is the file's path in [Set.Tree].
	TreePath string
	Text     string
	// Named is set if the user named this very file, and it was not just found.
	Named bool
	// Spare is set if it looks like notes, but is in no usual place. It may be a copy, an
	// article or somebody else's, so it counts only if the repository's evidence speaks for it.
	Spare bool
}

// Finding says how the files of a source were chosen.
type Finding uint8

// The ways to choose them.
const (
	Named   Finding = iota // the user said what to read
	Found                  // their names and places are those of notes
	Guessed                // they are nowhere usual, so all of a project's texts were taken
)

// Set is what one [Spec] yields.
type Set struct {
	Files []File // ordered by Path
	// Documents are the notes that are in no file, by package. The project's own come first.
	Documents []format.Document
	Finding   Finding
	// Repository is the web address of the repository that tracks the files,
	// without credentials, or "".
	Repository string
	Forge      changelog.Forge // if the source says
	Ref        string          // the branch or tag, if known
	Fetched    bool
	// TagDates holds the date of each of that repository's tags, in the
	// tagger's time zone.
	TagDates map[string]time.Time
	// Tree holds the files and all that is around them: the repository that tracks
	// them, or else the folder that was named, or that holds the named file.
	Tree format.Tree
	// Clone is nil if no repository tracks the files.
	Clone *Clone
	// Local is the absolute path of a local file or folder. It is set even if
	// loading fails, so that the path can be watched.
	Local string
	// Searched is the files and folders that a search of a local project looked into.
	Searched []string
}

// Names returns those of the files and documents, as messages give them.
func (s Set) Names() []string {
	var names []string
	for _, file := range s.Files {
		names = append(names, file.Name)
	}
	for _, doc := range s.Documents {
		names = append(names, doc.File.Name)
	}
	return names
}

// Load reads the notes that spec names. A source that yields none is an error.
func Load(ctx context.Context, spec Spec, options Options) (set Set, problems diag.List) {
	var prefix string
	switch prefix, spec.Location = cutPrefix(spec.Location); {
	case prefix == commitsPrefix:
		return loadCommits(ctx, spec, options)
	case prefix == FragmentsPrefix:
		return loadFragments(ctx, spec, options)
	case forge.IsSource(spec.Location):
		return loadReleases(ctx, spec, options)
	case isReadThroughGit(spec):
		set, problems = loadRemote(ctx, spec, options)
	default:
		set, problems = loadLocal(ctx, spec, options)
	}
	problems = append(problems, set.readSavedReleases()...)
	return set, problems
}

// cutPrefix splits off the word that says what to read at a location, if there is one.
func cutPrefix(location string) (prefix, rest string) {
	for _, prefix := range []string{commitsPrefix, FragmentsPrefix} {
		if rest, ok := strings.CutPrefix(location, prefix); ok {
			return prefix, rest
		}
	}
	return "", location
}

func isReadThroughGit(spec Spec) bool {
	return IsRemote(spec.Location) || spec.Ref != "" || isBareRepository(spec.Location)
}

// Resolve returns a location with its local path, if it has one, passed through resolve.
func Resolve(location string, resolve func(path string) string) string {
	if prefix, path := cutPrefix(location); prefix != "" {
		return prefix + Resolve(cmp.Or(path, "."), resolve)
	}
	if IsRemote(location) || forge.IsSource(location) {
		return location
	}
	return resolve(location)
}

// IsRemote reports whether location is a URL and not a local path.
func IsRemote(location string) bool { return git.IsURL(location) }

func isBareRepository(location string) bool {
	_, err := os.Stat(filepath.Join(location, "HEAD"))
	return err == nil && filepath.Ext(filepath.Clean(location)) == ".git"
}

// asProblem keeps a problem as it is, and describes any other error as a
// failure to read name.
func asProblem(name string, err error) diag.Problem {
	if problem, ok := errors.AsType[diag.Problem](err); ok {
		return problem
	}
	at := diag.Position{File: name}
	if errors.Is(err, fs.ErrNotExist) {
		return diag.Errorf(at, "there is no such file or folder").
			WithHint("Check the spelling. A git URL starts with https://, ssh://, file:// or git@.")
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return diag.Errorf(at, "cannot read it: %v", err).WithHint("Check that it exists and that you may read it.")
}
