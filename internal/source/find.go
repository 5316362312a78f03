package source

import (
	"path/filepath"
	"slices"
	"strings"
)

// Find returns the changelogs of the project in dir, by their usual names and
// places. Each is a file or a folder of changelogs, joined to dir.
func Find(dir string) []string {
	var paths []string
	for _, e := range findUsual(newLocalTree(dir, nil)) {
		if e.kind != outerLink {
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
	found := changelogsIn(t, ".")
	topHasOne := slices.ContainsFunc(found, func(e entry) bool { return e.kind != outerLink })
	for _, dir := range subfolders(t, ".") {
		switch strings.ToLower(dir.base()) {
		case "doc", "docs":
			for _, e := range changelogsIn(t, dir.path) {
				if !topHasOne || e.kind == folder && changelogFolder.MatchString(e.base()) {
					found = append(found, e)
				}
			}
		case "packages", "crates":
			found = append(found, packageChangelogs(t, dir.path)...)
		default:
			if !topHasOne {
				found = append(found, slices.DeleteFunc(changelogsIn(t, dir.path), isUncertain)...)
			}
		}
	}
	return found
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
		if e.kind != folder {
			return isChangelogName(e.base())
		}
		return (changelogFolder.MatchString(e.base()) || releasesFolder.MatchString(e.base())) && holdsNotes(t, e.path)
	})
}

// holdsNotes tells a folder of changelogs from one of code or of fragments.
func holdsNotes(t tree, dir string) bool {
	return len(entriesOf(t, dir, func(e entry) bool {
		if e.kind == folder {
			return holdsNotes(t, e.path)
		}
		return isChangelogName(e.base()) || isMarkdown(e.base()) && !isBoilerplate(e.base())
	})) > 0
}

func subfolders(t tree, dir string) []entry {
	return entriesOf(t, dir, func(e entry) bool { return e.kind == folder })
}

func entriesOf(t tree, dir string, keep func(entry) bool) []entry {
	entries, _ := t.list(dir) // a folder that cannot be read has nothing to find
	return slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return isIgnored(e) || !keep(e) })
}
