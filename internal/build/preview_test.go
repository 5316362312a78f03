package build

import (
	"bytes"
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"changesite/internal/deploy/output"
	"changesite/internal/testkit"
)

// requirePreviewsAsBuilt makes each edit to a project, and compares its preview
// with a build into one folder, file by file. No edit means the first build.
func requirePreviewsAsBuilt(t *testing.T, options Options, dir string, edits ...testkit.Tree) {
	t.Helper()
	var previews Previews
	built := options
	built.Output = t.TempDir()
	for i, edit := range edits {
		testkit.WriteTree(t, dir, edit)
		site, err := previews.Next(t.Context(), &Build{Options: options})
		if err := errors.Join(err, (&Build{Options: built}).MakeFolder(t.Context())); err != nil {
			t.Fatal(err)
		}
		for name, want := range testkit.ReadTree(t, built.Output) {
			if got, err := site.ReadFile(name); name != output.RecordName && (err != nil || !bytes.Equal(got, []byte(want))) {
				t.Fatalf("after edit %d, %s differs (%v):\n%.2000s\n%.2000s", i, name, err, got, want)
			}
		}
		if _, err := site.ReadFile("search/nonesuch"); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("a missing file gives %v", err)
		}
	}
}

func TestPreviewGivesTheBytesOfABuild(t *testing.T) {
	files := testkit.ReadTree(t, filepath.Join(testkit.Root(t), "content"))
	dir, config := testkit.WriteTree(t, t.TempDir(), files), files["changesite.yaml"]
	const next = "changelog/CHANGELOG-9.0.md"
	requirePreviewsAsBuilt(t, Options{Config: filepath.Join(dir, "changesite.yaml")}, dir,
		nil, nil,
		testkit.Tree{next: "## Unreleased\n- Add dark mode. [SIG Looks]\n- Withdrawn (#9001)\n"},
		testkit.Tree{next: "## v9.0.0\n- Added dark mode. [SIG Looks]\n"},
		testkit.Tree{"changesite.yaml": "sources: [changelog]\nsig_aliases: {looks: Style}\nnotes: [{pr: 412, hide: true}, {match: dark, text: Light.}]\n"},
		testkit.Tree{"changesite.yaml": "sources: [changelog]\nrepository: https://example.org/other/name\n"},
		testkit.Tree{"changesite.yaml": config},
	)
}

func TestPreviewOfTheCorpusGivesTheBytesOfABuild(t *testing.T) {
	corpus, files := testkit.ReadTree(t, testkit.Shared(t, "corpus/kubernetes")), testkit.Tree{}
	const edited = "CHANGELOG-1.27.md"
	for _, name := range []string{"CHANGELOG-1.26.md", edited, "CHANGELOG-1.28.md"} {
		files[name] = corpus[name]
	}
	dir := t.TempDir()
	requirePreviewsAsBuilt(t, Options{Sources: []string{dir}}, dir, files, testkit.Tree{edited: strings.ReplaceAll(files[edited], "Fixed a", "Mended one")})
}

func TestPreviewIsOutdatedByFilesThatAppear(t *testing.T) {
	t.Chdir(testkit.WriteTree(t, t.TempDir(), testkit.Tree{"CHANGELOG.md": "## 1.0.0\n- First\n", "packages/a/index.js": ""}))
	var previews Previews
	for _, name := range []string{"packages/a/CHANGELOG.md", "packages/b/CHANGELOG.md", "changesite.yaml"} {
		site, err := previews.Next(t.Context(), &Build{})
		if testkit.WriteTree(t, ".", testkit.Tree{"packages/a/index.js": name}); err != nil || site.Outdated() {
			t.Fatalf("before %s: outdated, or %v", name, err)
		}
		if testkit.WriteTree(t, ".", testkit.Tree{name: "## 1.0.0\n#- A note, and in YAML a comment\n"}); !site.Outdated() {
			t.Errorf("%s went unnoticed", name)
		}
	}
}

func TestPreviewIsOutdatedByTagsAndFragments(t *testing.T) {
	for _, sources := range [][]string{nil, {"."}} {
		repo := testkit.NewRepo(t, "widget", testkit.Tree{"CHANGELOG.md": "## 1.0.0\n- First\n"})
		t.Chdir(repo.Dir)
		var previews Previews
		for name, change := range map[string]func(){
			"a tag":       func() { repo.Git("tag", "v1.0.0") },
			"a changeset": func() { testkit.WriteTree(t, ".", testkit.Tree{".changeset/a.md": "---\nwidget: patch\n---\nSpin."}) },
		} {
			site, err := previews.Next(t.Context(), &Build{Options: Options{Sources: sources}})
			if err != nil || site.Outdated() {
				t.Fatalf("before %s: outdated, or %v", name, err)
			}
			if change(); !site.Outdated() {
				t.Errorf("with the sources %q, %s went unnoticed", sources, name)
			}
		}
	}
}
