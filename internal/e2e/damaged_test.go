package e2e

import (
	"maps"
	"strings"
	"testing"

	"changesite/internal/testkit"
)

// placesOfText has a project for each kind of file that gives the site text. In the file at, % stands for some lines.
var placesOfText = []struct {
	at    string
	files testkit.Tree
}{
	{"CHANGELOG.md:2", testkit.Tree{"CHANGELOG.md": "## 1.0.0\n%"}},
	{"CHANGES.rst:3", testkit.Tree{"CHANGES.rst": "1.0.0\n-----\n%"}},
	{"CHANGES.adoc:2", testkit.Tree{"CHANGES.adoc": "== 1.0.0\n%"}},
	{"History.rdoc:2", testkit.Tree{"History.rdoc": "=== 1.0.0\n%"}},
	{"NEWS:2", testkit.Tree{"NEWS": "1.0.0\n%"}},
	{"ChangeLog:2", testkit.Tree{"ChangeLog": "2024-01-01  Ann  <a@example.org>\n%"}},
	{"changelog:4", testkit.Tree{"changelog": "a (1.0) unstable; urgency=low\n  * Turn.\n -- Ann <a@example.org>  1 Jan 2024\n%"}},
	{"part.txt:1", testkit.Tree{"CHANGES.rst": "1.0.0\n-----\n\n- Turn.\n\n.. include:: part.txt\n", "part.txt": "%"}},
	{"a.md:3", testkit.Tree{"CHANGELOG.md": "## 1.0.0\n- Turn.", "package.json": "{}", ".changeset/a.md": "---\n---\n%"}},
	{"about.md:1", testkit.Tree{"CHANGELOG.md": "## 1.0.0\n- Turn.", "changesite.yaml": "pages: pages", "pages/about.md": "%"}},
}

func writeWith(t *testing.T, files testkit.Tree, lines string) string {
	t.Helper()
	files = maps.Clone(files)
	for name, text := range files {
		files[name] = strings.Replace(text, "%", lines, 1)
	}
	return testkit.WriteTree(t, t.TempDir(), files)
}

func TestMergeConflictStopsTheBuild(t *testing.T) {
	t.Parallel()
	for _, place := range placesOfText {
		project := writeWith(t, place.files, "<<<<<<< HEAD\n- One\n=======\n- Two\n>>>>>>> topic\n")
		mustFail(t, commandIn(t, project, binary(t), "check"), place.at+": a merge conflict is not resolved")
	}
}

func TestOtherEncodingsGetAWarning(t *testing.T) {
	t.Parallel()
	for _, place := range placesOfText {
		project := writeWith(t, place.files, "- Fix the caf\xe9.\n")
		mustFail(t, commandIn(t, project, binary(t), "check", "--strict"), place.at+": warning: this line is not UTF-8")
	}
	project := testkit.WriteTree(t, t.TempDir(), testkit.Tree{"CHANGELOG.md": "## 1.0.0\n- Turn.", "changesite.yaml": "\ntitle: Caf\xe9"})
	mustFail(t, commandIn(t, project, binary(t), "check", "--strict"), "changesite.yaml:2: warning: this line is not UTF-8")
}
