package source

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"changesite/internal/diag"
	"changesite/internal/testkit"
	"changesite/internal/text/decode"
)

const (
	notes = "## 1.0.0\n\n- A note.\n"
	krel  = `{"12": {"text": "A note.", "pr_number": 12}}`
)

// project makes a folder with notes in each of the named files.
func project(t *testing.T, names string) string {
	t.Helper()
	files := testkit.Tree{}
	for name := range strings.FieldsSeq(names) {
		files[name] = notes
	}
	return testkit.WriteTree(t, t.TempDir(), files)
}

func requireFiles(t *testing.T, spec Spec, options Options, want string) (Set, []diag.Problem) {
	t.Helper()
	set, problems := Load(t.Context(), spec, options)
	if err := problems.Err(); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, file := range set.Files {
		got = append(got, file.Path)
	}
	if !slices.Equal(got, strings.Fields(want)) {
		t.Fatalf("%+v gave %v, want %s", spec, got, want)
	}
	return set, problems
}

func requireError(t *testing.T, spec Spec, options Options, want string) string {
	t.Helper()
	_, problems := Load(t.Context(), spec, options)
	errs := problems.Of(diag.Error)
	if len(errs) != 1 || !strings.Contains(errs.Error(), want) || errs[0].Hint == "" {
		t.Fatalf("%+v gave %q, want one error with %q and a hint", spec, problems.Error(), want)
	}
	return errs.Error()
}

func TestNamedFile(t *testing.T) {
	dir := testkit.WriteTree(t, t.TempDir(), testkit.Tree{"docs/README.md": "\ufeff## 1.0\r\n"})
	t.Chdir(dir)
	name := filepath.Join("docs", "README.md")
	set, _ := requireFiles(t, Spec{Location: name}, Options{}, "README.md")
	want := File{Name: name, Path: "README.md", TreePath: "README.md", Dir: filepath.ToSlash(dir) + "/docs", Text: "## 1.0\n", Named: true}
	if set.Files[0] != want || set.Local != filepath.Join(dir, name) {
		t.Errorf("got %+v, want %+v", set, want)
	}
}

func TestBadSources(t *testing.T) {
	t.Chdir(testkit.WriteTree(t, t.TempDir(), testkit.Tree{
		"empty.md": " \n", "binary.md": "\x89PNG\x00\x00\x00\x01", "code/main.go": "package main",
		"huge/CHANGELOG.md": strings.Repeat("x", decode.MaxFileSize+1),
	}))
	for name, want := range map[string]string{
		"missing.md": "missing.md: there is no such file", "empty.md": "empty.md: the file is empty",
		"binary.md": "binary.md: the file is binary", "code": "code: found no changelog",
		"huge": "CHANGELOG.md:1: the file is over the limit", "--upload-pack=x": "no such file",
	} {
		requireError(t, Spec{Location: name}, Options{}, want)
	}
}

func TestFolder(t *testing.T) {
	dir := project(t, `a.md sub/b.MARKDOWN NEWS README.md sub/LICENSE.md notes.txt changelog.go security-1.2.md
		.hidden/c.md node_modules/x/CHANGELOG.md vendor/d.md testdata/e.md public/f.md`)
	testkit.WriteTree(t, dir, testkit.Tree{"draft.json": krel, "data.json": `{"a": 1}`, "empty.md": "", "image.md": "\x00\x00\x01"})
	_, problems := requireFiles(t, Spec{Location: dir}, Options{Skip: []string{filepath.Join(dir, "public")}},
		"NEWS a.md draft.json security-1.2.md sub/b.MARKDOWN")
	var skipped []string
	for _, notice := range diag.List(problems).Of(diag.Notice) {
		skipped = append(skipped, filepath.Base(notice.File))
	}
	if want := []string{"README.md", "empty.md", "image.md", "LICENSE.md"}; !slices.Equal(skipped, want) {
		t.Errorf("got notices for %v, want %v", skipped, want)
	}
}

func TestLinksStayInsideTheFolder(t *testing.T) {
	outside, dir := project(t, "secret.md"), project(t, "a.md text.txt")
	for link, target := range map[string]string{
		"out.md": filepath.Join(outside, "secret.md"), "folder": outside, "loop": ".", "twice.md": "a.md", "in.md": "text.txt",
	} {
		testkit.Symlink(t, target, filepath.Join(dir, link))
	}
	_, problems := requireFiles(t, Spec{Location: dir}, Options{}, "a.md in.md")
	if !strings.Contains(diag.List(problems).Error(), "out.md: notice: skipped a symbolic link") {
		t.Errorf("got %v", problems)
	}
	requireError(t, Spec{Location: dir, Paths: []string{"folder/secret.md"}}, Options{}, "no file matches")
}

func TestPatterns(t *testing.T) {
	dir := project(t, "CHANGELOG/1.md CHANGELOG/README.md pkg/a/NEWS pkg/a/x.txt pkg/b/deep/NEWS .github/log.md")
	for pattern, want := range map[string]string{
		"CHANGELOG/": "CHANGELOG/1.md", "./CHANGELOG/*.md": "CHANGELOG/1.md", "CHANGELOG/README.md": "CHANGELOG/README.md",
		"pkg/*/NEWS": "pkg/a/NEWS", "**/NEWS": "pkg/a/NEWS pkg/b/deep/NEWS", "pkg/{a,c}": "pkg/a/NEWS",
		"pkg/*/*.txt": "pkg/a/x.txt", ".github/*.md": ".github/log.md",
	} {
		requireFiles(t, Spec{Location: dir, Paths: []string{pattern}}, Options{}, want)
	}
	for pattern, want := range map[string]string{"*.rst": "no file matches", "../*": "not a pattern", "[": "not a pattern"} {
		requireError(t, Spec{Location: dir, Paths: []string{pattern}}, Options{}, want)
	}
}

// Spare files are in brackets.
func TestSearch(t *testing.T) {
	for files, want := range map[string]string{
		"README.md changelog.go changelog.d/1.md news/1.md CHANGELOG.tpl.md":             "",
		"ChangeLog History.md RELEASE_NOTES.txt CHANGELOG-0.x.md NEWS-2.1":               "CHANGELOG-0.x.md ChangeLog History.md NEWS-2.1 RELEASE_NOTES.txt",
		"CHANGELOG.md CHANGELOG/CHANGELOG-1.2.md OLD_CHANGES.md NEWS.old":                "CHANGELOG.md CHANGELOG/CHANGELOG-1.2.md [NEWS.old] [OLD_CHANGES.md]",
		"CHANGELOG.md changelog/12.txt docs/changelog.md zlib/ChangeLog":                 "CHANGELOG.md [docs/changelog.md] [zlib/ChangeLog]",
		"CHANGELOG.md doc/changelogs/V18.md":                                             "CHANGELOG.md doc/changelogs/V18.md",
		"packages/test/CHANGELOG.md packages/@s/b/CHANGELOG.md node_modules/CHANGES.md":  "packages/@s/b/CHANGELOG.md packages/test/CHANGELOG.md",
		"packages/changelog/CHANGELOG.md packages/changelog/guide.md":                    "packages/changelog/CHANGELOG.md",
		"CHANGELOG.adoc History.rdoc debian/changelog":                                   "CHANGELOG.adoc History.rdoc [debian/changelog]",
		"docs/source/release-notes/1.2.rst":                                              "[docs/source/release-notes/1.2.rst]",
		"doc/changes/v1.2.0rc1.txt changes/12-ann.md changes/13.bugfix.rst":              "[doc/changes/v1.2.0rc1.txt]",
		"release-notes/VERSION-2.x release-notes/CREDITS-2.x":                            "release-notes/VERSION-2.x",
		"go.mod web/src/pages/changelog.mdx third_party/a/NEWS tests/a/CHANGELOG.md":     "[web/src/pages/changelog.mdx]",
		"web/src/pages/changelog.mdx":                                                    "",
		"go.mod out/index.html out/404.html out/CHANGELOG.md blog/2024-01-02-changes.md": "",
	} {
		set, _ := Search(t.Context(), project(t, files), Options{})
		var got []string
		for _, file := range set.Files {
			if got = append(got, file.Path); file.Spare {
				got[len(got)-1] = "[" + file.Path + "]"
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("in %s: found %q, want %q", files, got, want)
		}
	}
}

func TestStubsAreFollowed(t *testing.T) {
	for text, want := range map[string]string{
		"See https://example.org/a/b/blob/main/site/all-changes.md#top.": "site/all-changes.md",
		"# Changes\n\n- [1.2](./site/all-changes.md)":                    "site/all-changes.md",
		"Since 2.0, the notes are at <https://example.org/news>.":        "",
		"## [1.0](https://example.org/1.0)\n\nFirst.":                    "CHANGELOG.md",
		"- A note, of the version that --release gives.":                 "CHANGELOG.md",
	} {
		repo := testkit.NewRepo(t, "project", testkit.Tree{"CHANGELOG.md": text, "site/all-changes.md": notes, "docs/changes.md": notes})
		for _, location := range []string{repo.Dir, repo.URL()} {
			set, _ := requireFiles(t, Spec{Location: location}, Options{CacheDir: t.TempDir()}, "CHANGELOG.md docs/changes.md site/all-changes.md")
			for _, file := range set.Files {
				if file.Spare != (file.Path != want) {
					t.Errorf("with %q, %s has Spare = %t", text, file.Path, file.Spare)
				}
			}
		}
	}
}

func TestProjectYieldsOnlyItsChangelogs(t *testing.T) {
	requireFiles(t, Spec{Location: project(t, "go.mod CHANGELOG.md docs/guide.md")}, Options{}, "CHANGELOG.md")
	requireFiles(t, Spec{Location: project(t, "CHANGELOG.md old/v1.md")}, Options{}, "CHANGELOG.md old/v1.md")
}
