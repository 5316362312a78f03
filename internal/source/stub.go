package source

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"changesite/internal/format/heading"
	"changesite/internal/text/markdown"
)

// maxStubSize is room for an index of a hundred files.
const maxStubSize = 8 << 10

var (
	// pointerSyntax matches an address, or a path with a folder or an extension.
	pointerSyntax = regexp.MustCompile(`[\w.-]*(?:/[\w.-]*\w)+|\w[\w.-]*` + textExtensions + `\b`)
	aboutNotes    = regexp.MustCompile(`(?i)change|release|history|news|whats`)
	aboutOlder    = regexp.MustCompile(`(?i)\b(?:old|older|earlier|previous|prior|archive[ds]?)\b`)
)

// followStubs puts in the place of each stub the files that it points to. It also returns the stubs.
func followStubs(t tree, entries []entry) (found, stubs []entry) {
	for _, e := range entries {
		pointers := pointersOfStub(t, e)
		if pointers == nil {
			found = append(found, e)
			continue
		}
		stubs = append(stubs, e)
		for _, pointer := range pointers {
			target, ok := resolvePointer(t, pointer)
			if ok && aboutNotes.MatchString(target.path) && target.path != e.path && t.isPublic(target.path) {
				found = append(found, target)
			}
		}
	}
	return found, stubs
}

// linkedArchives returns the files that changelogs name where they speak of older releases.
func linkedArchives(t tree, changelogs []entry) (found []entry) {
	for _, e := range changelogs {
		if e.kind != plainFile {
			continue
		}
		data, _ := t.read(e.path) // reading it as a changelog reports the error
		for line := range strings.Lines(string(data)) {
			if !namesTextFile(line) || !aboutOlder.MatchString(line) {
				continue
			}
			for _, pointer := range pointerSyntax.FindAllString(line, -1) {
				if target, ok := resolvePointer(t, pointer); ok && t.isPublic(target.path) {
					found = append(found, target)
				}
			}
		}
	}
	return found
}

func namesTextFile(line string) bool {
	return slices.ContainsFunc([]string{".md", ".rst", ".txt", ".adoc"}, func(end string) bool { return strings.Contains(line, end) })
}

// possibleStubs returns the files that [search] reads.
func possibleStubs(t tree) (paths []string) {
	for _, e := range changelogsIn(t, ".") {
		if e.kind == plainFile {
			paths = append(paths, e.path)
		}
	}
	return paths
}

// pointersOfStub returns nil unless e is a stub: a short file that has no
// release, and says where the notes are.
func pointersOfStub(t tree, e entry) []string {
	if e.kind != plainFile {
		return nil
	}
	data, err := t.read(e.path)
	if err != nil || len(data) > maxStubSize {
		return nil
	}
	var pointers []string
	for line := range strings.Lines(markdown.StripComments(string(data))) {
		if isOfChangelog(strings.TrimSpace(line)) {
			return nil
		}
		if aboutNotes.MatchString(line) {
			pointers = append(pointers, pointerSyntax.FindAllString(line, -1)...)
		}
	}
	return pointers
}

// isOfChangelog is true of a release's heading, and of a bullet that is no mere link.
func isOfChangelog(line string) bool {
	if markdown.MarkerWidth(line) > 0 && strings.Contains(line, " ") {
		return !pointerSyntax.MatchString(line)
	}
	h, ok := heading.Read(strings.TrimLeft(line, "#= "))
	return ok && !h.Wordy
}

// resolvePointer finds the notes that the end of an address names, as in
// https://host/owner/name/blob/main/doc/changes.rst.
func resolvePointer(t tree, pointer string) (entry, bool) {
	for more := true; more; _, pointer, more = strings.Cut(pointer, "/") {
		if !fs.ValidPath(pointer) {
			continue
		}
		e, ok := lookup(t, pointer)
		if ok && (e.kind == folder && holds(t, e.path, namesNotes) || e.kind == plainFile && textExtension.MatchString(pointer)) {
			return e, true
		}
	}
	return entry{}, false
}
