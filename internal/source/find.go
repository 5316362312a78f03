package source

import (
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Find returns the changelogs of the project in dir, by their usual names and
// places. Each is a file or a folder of changelogs, joined to dir.
func Find(dir string) []string {
	var paths []string
	for _, e := range findUsual(newLocalTree(context.Background(), dir, nil)) {
		if isReadable(e) {
			paths = append(paths, filepath.Join(dir, filepath.FromSlash(e.path)))
		}
	}
	return paths
}

// findUsual looks at the top of a project, in its documentation, and in the
// packages of a monorepo. The less certain places count only if the top has no
// changelog: docs/changelog.md is otherwise most often a copy, and
// zlib/ChangeLog somebody else's.
func findUsual(t tree) []entry {
	found, stubs := followStubs(t, changelogsIn(t, "."))
	topHasOne := slices.ContainsFunc(found, isReadable)
	var packaging []entry
	for _, dir := range subfolders(t, ".") {
		switch name := strings.ToLower(dir.base()); {
		case docsFolder.MatchString(name):
			found = append(found, documentedChangelogs(t, dir.path, topHasOne)...)
		case name == "packages" || name == "crates":
			found = append(found, packageChangelogs(t, dir.path)...)
		case name == "debian":
			packaging = changelogsIn(t, dir.path)
		case !topHasOne || isMember(t, dir.path):
			found = append(found, slices.DeleteFunc(changelogsIn(t, dir.path), isUncertain)...)
		}
	}
	if !slices.ContainsFunc(found, isReadable) {
		return slices.Concat(found, stubs, packaging) // what looks like a stub may yet include a file
	}
	return outermost(found)
}

func isReadable(e entry) bool { return e.kind != outerLink }

// outermost leaves out repeats, and what lies in a folder that is listed too.
func outermost(entries []entry) []entry {
	listed, taken := map[string]bool{}, map[string]bool{}
	for _, e := range entries {
		listed[e.path] = true
	}
	return slices.DeleteFunc(entries, func(e entry) bool {
		repeated := taken[e.path]
		taken[e.path] = true
		return repeated || listed[path.Dir(e.path)]
	})
}

// documentedChangelogs looks in a folder of documentation, and then one level
// down, as in doc/en/ and docs/source/.
func documentedChangelogs(t tree, docs string, topHasOne bool) []entry {
	found := changelogsIn(t, docs)
	if topHasOne {
		return slices.DeleteFunc(found, func(e entry) bool { return e.kind != folder || !changelogFolder.MatchString(e.base()) })
	}
	if len(found) > 0 {
		return found
	}
	for _, dir := range subfolders(t, docs) {
		if name := dir.base(); !language.MatchString(name) || strings.HasPrefix(name, "en") {
			found = append(found, changelogsIn(t, dir.path)...)
		}
	}
	// Below the top of the documentation, a page called "history" or "news" is most often an article.
	return slices.DeleteFunc(found, func(e entry) bool {
		name := strings.ToLower(e.base())
		return (strings.HasPrefix(name, "history") || strings.HasPrefix(name, "news")) && !has(t, path.Dir(e.path), "conf.py")
	})
}

// isMember reports whether a folder at the top is a package of the project's workspace.
func isMember(t tree, dir string) bool {
	return slices.ContainsFunc([]string{"Cargo.toml", "package.json", "pyproject.toml", "pubspec.yaml"}, func(manifest string) bool {
		return has(t, ".", manifest) && has(t, dir, manifest)
	})
}

func has(t tree, dir, name string) bool {
	_, ok := lookup(t, path.Join(dir, name))
	return ok
}

// isUncertain is true of names such as NEWS and releases/, which away from the
// top of a project may mean anything.
func isUncertain(e entry) bool {
	return e.kind == folder || !strings.HasPrefix(strings.ToLower(e.base()), "change")
}

func packageChangelogs(t tree, dir string) []entry {
	var found []entry
	for _, pkg := range subfolders(t, dir) {
		if strings.HasPrefix(pkg.base(), "@") { // an npm scope
			found = append(found, packageChangelogs(t, pkg.path)...)
		} else {
			found = append(found, changelogsIn(t, pkg.path)...)
		}
	}
	return found
}

func changelogsIn(t tree, dir string) []entry {
	return entriesOf(t, dir, func(e entry) bool {
		switch name := e.base(); {
		case e.kind != folder:
			return isChangelogName(name)
		case changelogFolder.MatchString(name) || releasesFolder.MatchString(name):
			return holds(t, e.path, func(file string) bool { return namesNotes(file) || isMarkdown(file) && !isBoilerplate(file) })
		default:
			return changesFolder.MatchString(name) && holds(t, e.path, namesNotes)
		}
	})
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

func subfolders(t tree, dir string) []entry {
	return entriesOf(t, dir, func(e entry) bool { return e.kind == folder })
}

func entriesOf(t tree, dir string, keep func(entry) bool) []entry {
	entries, _ := t.list(dir) // a folder that cannot be read has nothing to find
	return slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return isPassedOver(e) || !keep(e) })
}
