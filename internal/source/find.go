package source

import (
	"context"
	"path"
	"slices"
	"strings"

	"changesite/internal/collect"
)

// maxDepth is how many folders down the search goes: far enough for website/src/content/docs/reference/.
const maxDepth = 5

// Find returns the files and folders that may hold the notes of the project in dir, joined to dir.
func Find(ctx context.Context, dir string, options Options) []string {
	t := newLocalTree(ctx, dir, options.Skip)
	return search(t, IsProject(dir)).names(t)
}

// candidates are the files and folders of a project that look like notes, going by their names.
type candidates struct {
	usual []entry // where projects keep their own
	spare []entry // anywhere else; see [File.Spare]
}

// search looks through a folder. One that is no project may be somebody's home, so only its first levels are searched.
func search(t tree, isProject bool) candidates {
	top := changelogsIn(t, ".")
	var c candidates
	c.usual, c.spare = followStubs(t, top)
	c.spare = append(c.spare, linkedArchives(t, top)...)
	depth := maxDepth
	if !isProject {
		depth = 2
	}
	c.add(t, ".", depth)
	return c
}

// add takes the candidates in dir, and down to depth folders below it.
func (c *candidates) add(t tree, dir string, depth int) {
	for _, e := range entriesOf(t, dir, func(entry) bool { return true }) {
		switch isNotes := isChangelog(t, e); {
		case isNotes && dir == ".": // search has them
		case isNotes && isUsual(e):
			c.usual = append(c.usual, e)
		case isNotes || e.kind != folder && mayNameNotes(e.base()):
			c.spare = append(c.spare, e)
		case e.kind != folder:
		case isPackagesFolder(e.path) && dir != ".": // an npm scope is no level of its own
			c.add(t, e.path, depth)
		case depth > 0 && mayHoldNotes(t, e.path):
			c.add(t, e.path, depth-1)
		}
	}
}

func mayHoldNotes(t tree, dir string) bool {
	if !isPackagesFolder(path.Dir(dir)) && isForeign(path.Base(dir)) {
		return false
	}
	return !has(t, dir, "index.html") || !has(t, dir, "404.html") // else it is a built website
}

// isUsual is true of packages/a/CHANGELOG.md, and of a folder such as doc/changelogs.
func isUsual(e entry) bool {
	dir := path.Dir(e.path)
	return isPackagesFolder(path.Dir(dir)) || e.kind == folder && docsFolder.MatchString(dir) && changelogFolder.MatchString(e.base())
}

func isPackagesFolder(dir string) bool {
	if strings.HasPrefix(path.Base(dir), "@") { // an npm scope
		dir = path.Dir(dir)
	}
	return strings.EqualFold(dir, "packages") || strings.EqualFold(dir, "crates")
}

// names returns the candidates as messages name them, in order.
func (c candidates) names(t tree) (names []string) {
	for _, e := range slices.Concat(c.usual, c.spare) {
		if e.kind != outerLink {
			names = append(names, t.name(e.path))
		}
	}
	slices.Sort(names)
	return collect.Distinct(names)
}

// hasChangelog reports whether a candidate has the very name of a changelog.
func (c candidates) hasChangelog() bool {
	return len(c.usual) > 0 || slices.ContainsFunc(c.spare, func(e entry) bool { return e.kind == folder || isChangelogName(e.base()) })
}

func has(t tree, dir, name string) bool {
	entries, _ := t.list(dir)
	return slices.ContainsFunc(entries, func(e entry) bool { return e.base() == name })
}

func changelogsIn(t tree, dir string) []entry {
	return entriesOf(t, dir, func(e entry) bool { return isChangelog(t, e) })
}

// isChangelog reports whether e is a file or a folder of release notes, going by names.
func isChangelog(t tree, e entry) bool {
	switch name := e.base(); {
	case !hasWordForNotes(name):
		return false
	case e.kind != folder:
		return isChangelogName(name)
	case isPackagesFolder(path.Dir(e.path)): // a package about changelogs
		return false
	case changelogFolder.MatchString(name) || releasesFolder.MatchString(name):
		return holds(t, e.path, func(file string) bool { return namesNotes(file) || isMarkdown(file) && !isBoilerplate(file) })
	default:
		return changesFolder.MatchString(name) && holds(t, e.path, namesNotes)
	}
}

func namesNotes(name string) bool { return isChangelogName(name) || versionedName.MatchString(name) }

// holds reports whether a folder holds changelogs, rather than code or fragments, judging by the names of its
// files.
func holds(t tree, dir string, isWanted func(name string) bool) bool {
	return len(entriesOf(t, dir, func(e entry) bool {
		if e.kind == folder {
			return holds(t, e.path, isWanted)
		}
		return isWanted(e.base())
	})) > 0
}

func entriesOf(t tree, dir string, keep func(entry) bool) []entry {
	entries, _ := t.list(dir) // a folder that cannot be read has nothing to find
	return slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return isPassedOver(e) || !keep(e) })
}
