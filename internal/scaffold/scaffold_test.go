package scaffold

import (
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"changesite/internal/config"
	"changesite/internal/testkit"
)

func TestConfigListsTheChangelogs(t *testing.T) {
	for _, want := range [][]string{nil, {"History.md", "packages/@a/b #1/CHANGELOG.md"}} {
		files := testkit.Tree{"README.md": "Read me."}
		for _, name := range want {
			files[name] = "## 1.0.0"
		}
		created, kept, err := Init(testkit.WriteTree(t, t.TempDir(), files))
		if err != nil || len(created) != 2 || len(kept) != 0 {
			t.Fatalf("created %v, kept %v, error %v", created, kept, err)
		}
		settings, err := config.Load(created[0])
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, source := range settings.Sources {
			got = append(got, source.Path)
		}
		if !slices.Equal(got, want) {
			t.Errorf("got sources %v, want %v", got, want)
		}
	}
}

func TestCommentedSettingsAreValid(t *testing.T) {
	text, err := configFor(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	// Prose has one space after its "#".
	text = regexp.MustCompile(`(?m)^#(\S|  )`).ReplaceAll(text, []byte("$1"))
	settings, err := config.Parse("changesite.yaml", text)
	if err != nil || len(settings.Sources) != 2 || settings.Title == "" || len(settings.Dates) != 1 {
		t.Errorf("got %+v and error %v from:\n%s", settings, err, text)
	}
}

func TestOverwritesNothing(t *testing.T) {
	for _, name := range []string{"changesite.yaml", "changesite.yml", "content/changesite.yaml"} {
		mine := testkit.Tree{name: "title: Mine", ".github/workflows/release-notes.yml": "name: Mine"}
		dir := testkit.WriteTree(t, t.TempDir(), mine)
		created, kept, err := Init(dir)
		if err != nil || len(created) != 0 || len(kept) != 2 || kept[0] != filepath.Join(dir, name) {
			t.Errorf("created %v, kept %v, error %v", created, kept, err)
		}
		testkit.RequireTree(t, dir, mine)
	}
}
