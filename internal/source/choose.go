package source

import (
	"cmp"
	"maps"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/sync/errgroup"

	"changesite/internal/diag"
	"changesite/internal/source/packages"
	"changesite/internal/text/conflict"
	"changesite/internal/text/decode"
)

// choice picks the files of a tree by name, and then reads them. A remote tree
// fetches their contents between the two steps.
type choice struct {
	tree     tree
	picks    map[string]pick
	finding  Finding
	isData   bool // it picks data, and not changelogs
	searched []string
	problems diag.List
}

type pick struct {
	entry
	named, spare bool
}

// isExpected reports whether users count on the file being read, and so must be told if it cannot be.
func (p pick) isExpected() bool {
	return !p.spare || isChangelogName(p.base()) && strings.Count(p.path, "/") < 2
}

// choose picks what patterns match. With none it picks the candidates of a
// project, or else everything that may be a changelog.
func choose(t tree, patterns []string, isProject bool) *choice {
	c := &choice{tree: t, picks: map[string]pick{}}
	for _, pattern := range patterns {
		c.addPattern(pattern)
	}
	if len(patterns) > 0 {
		return c
	}
	if isProject {
		if found := search(t, true); found.hasChangelog() {
			return chooseCandidates(t, found)
		}
		c.finding = Guessed
	}
	for _, e := range walk(t, entry{path: ".", kind: folder}, &c.problems) {
		c.consider(e, false)
	}
	c.dropIgnored()
	return c
}

// chooseCandidates picks the files that a search found, and those in the folders that it found.
func chooseCandidates(t tree, found candidates) *choice {
	c := &choice{tree: t, picks: map[string]pick{}, finding: Found, searched: found.names(t)}
	for _, start := range found.spare {
		for _, e := range walk(t, start, new(diag.List)) { // nobody is counting on these, so their problems go unsaid
			if name := e.base(); e.kind != outerLink && !isBoilerplate(name) && (e == start || isMarkdown(name) || namesNotes(name)) {
				c.picks[e.path] = pick{entry: e, spare: true}
			}
		}
	}
	for _, start := range found.usual {
		for _, e := range walk(t, start, &c.problems) {
			c.consider(e, e == start)
			if target, ok := c.picks[e.target]; ok { // it is read in the link's place
				c.picks[e.target] = pick{entry: target.entry}
			}
		}
	}
	c.dropIgnored()
	return c
}

// dropIgnored leaves out the picks that git ignores.
func (c *choice) dropIgnored() {
	for _, path := range c.paths() {
		if !c.tree.gitIgnores(path) {
			continue
		}
		if c.picks[path].isExpected() {
			c.problems = append(c.problems, diag.Noticef(diag.Position{File: c.tree.name(path)}, "skipped, as git ignores it").
				WithHint("To publish it anyway, name it as a source."))
		}
		delete(c.picks, path)
	}
}

// addPattern picks the files that pattern matches, and those in the folders
// that it matches.
func (c *choice) addPattern(written string) {
	at := diag.Position{File: c.tree.name(".")}
	pattern := path.Clean(strings.TrimPrefix(written, "/"))
	if !doublestar.ValidatePattern(pattern) || pattern == ".." || strings.HasPrefix(pattern, "../") {
		c.problems = append(c.problems, diag.Errorf(at, "%q is not a pattern of paths inside this source", written).
			WithHint("Write it like CHANGELOG/*.md or packages/**/CHANGELOG.md."))
		return
	}
	if e, ok := lookup(c.tree, pattern); ok && (e.kind == plainFile || e.kind == innerLink) {
		c.picks[e.path] = pick{entry: e, named: true}
		return
	} else if ok {
		for _, e := range walk(c.tree, e, &c.problems) {
			c.consider(e, false)
		}
		return
	}
	matched := false
	base, _ := doublestar.SplitPattern(pattern)
	if start, ok := lookup(c.tree, base); ok {
		for _, e := range walk(c.tree, start, &c.problems) {
			direct := doublestar.MatchUnvalidated(pattern, e.path)
			if direct || doublestar.MatchUnvalidated(pattern+"/**", e.path) {
				matched = true
				c.consider(e, direct && path.Ext(pattern) == path.Ext(e.path))
			}
		}
	}
	if !matched {
		c.problems = append(c.problems, diag.Errorf(at, "no file matches %q", written).
			WithHint("Check the pattern under paths. It starts at the top of the source, and letter case counts."))
	}
}

// consider picks e if its name allows it to be a changelog. With anyType, the
// user has asked for files with its extension.
func (c *choice) consider(e entry, anyType bool) {
	if c.isData {
		c.considerData(e)
		return
	}
	name, at := e.base(), diag.Position{File: c.tree.name(e.path)}
	mayBe := anyType || isMarkdown(name) || isJSON(name) || isChangelogName(name) || versionedName.MatchString(name)
	switch {
	case e.kind == outerLink && (mayBe || path.Ext(name) == ""):
		c.problems = append(c.problems, diag.Noticef(at, "skipped a symbolic link").
			WithHint("To read what it leads to, name that as a source."))
	case !mayBe:
	case isBoilerplate(name):
		c.problems = append(c.problems, diag.Noticef(at, "skipped, as it is not named like a changelog").
			WithHint("To read it anyway, name it as a source."))
	case !c.picks[e.path].named:
		c.picks[e.path] = pick{entry: e}
	}
}

func (c *choice) paths() []string { return slices.Sorted(maps.Keys(c.picks)) }

// manifests returns those beside and above the files that a search picked. They are
// evidence of whose notes those are, and a remote tree fetches them all at once.
func (c *choice) manifests() (paths []string) {
	isManifest := func(e entry) bool { return e.kind == plainFile && packages.Ecosystem(e.base()) != "" }
	seen := map[string]bool{}
	for _, file := range c.paths() {
		for dir := path.Dir(file); c.finding == Found && !seen[dir]; dir = path.Dir(dir) {
			seen[dir] = true
			for _, e := range entriesOf(c.tree, dir, isManifest) {
				paths = append(paths, e.path)
			}
		}
	}
	return paths
}

const nothingFound = "found no changelog here"

// IsFailure reports whether a problem of [Load] is an error, and not only that there is no changelog.
func IsFailure(p diag.Problem) bool { return p.Severity == diag.Error && p.Message != nothingFound }

// read returns the picked files in order, with Name, Path, Text, Named and Spare set.
func (c *choice) read() ([]File, diag.List) {
	paths := c.paths()
	read, problems := make([][]File, len(paths)), make([]diag.List, len(paths))
	var work errgroup.Group
	work.SetLimit(runtime.GOMAXPROCS(0))
	for i, path := range paths {
		if _, twice := c.picks[c.picks[path].target]; !twice {
			work.Go(func() error {
				read[i], problems[i] = c.readFile(c.picks[path])
				return nil
			})
		}
	}
	_ = work.Wait() // problems are values
	files := slices.Concat(read...)
	for i, path := range paths {
		if len(read[i]) > 0 || c.picks[path].isExpected() {
			c.problems = append(c.problems, problems[i]...)
		}
	}
	if len(files) == 0 && c.problems.Err() == nil {
		c.problems = append(c.problems, diag.Errorf(diag.Position{File: c.tree.name(".")}, nothingFound).
			WithHint("Name the file itself, or list it under paths in changesite.yaml."))
	}
	return files, c.problems
}

// readFile returns one file, or none.
func (c *choice) readFile(p pick) ([]File, diag.List) {
	name := c.tree.name(p.path)
	data, err := c.tree.read(p.path)
	if err != nil {
		return nil, diag.List{asProblem(name, err)}
	}
	text, problems, err := textOf(name, data)
	mayBeOther := !p.named && !c.isData
	if mayBeOther && isJSON(p.path) && !isKrel(cmp.Or(text, string(data))) {
		return nil, nil
	}
	if err != nil {
		problem := asProblem(name, err)
		// Skipping a changelog for its size would lose releases unnoticed.
		if mayBeOther && len(data) <= decode.MaxFileSize {
			problem = diag.Noticef(problem.Position, "skipped, as %s", problem.Message)
			if len(data) > 0 && isChangelogName(p.base()) {
				problem.Severity = diag.Warning
				problem.Hint = "If it is a changelog, save it as plain text in UTF-8."
			}
		}
		return nil, diag.List{problem}
	}
	return []File{{Name: name, Path: p.path, Text: text, Named: p.named, Spare: p.spare}}, problems
}

// textOf decodes a file, and refuses one with nothing in it. The problems are those of a text that can be read.
func textOf(name string, data []byte) (string, diag.List, error) {
	text, warnings, err := decode.Text(name, data)
	if err == nil && strings.TrimSpace(text) == "" {
		err = diag.Errorf(diag.Position{File: name}, "the file is empty").
			WithHint(`Fill it in, or name another file. A changelog needs a release, under a heading such as "## v1.0.0".`)
	}
	return text, append(warnings, conflict.Find(name, text)...), err
}
