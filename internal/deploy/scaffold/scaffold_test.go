package scaffold

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"changesite/internal/config"
	"changesite/internal/testkit"
)

func TestCommentedSettingsAreValid(t *testing.T) {
	changelogs := []string{"History.md", "packages/@a/b #1/CHANGELOG.md"}
	text, err := configFor(changelogs)
	if err != nil {
		t.Fatal(err)
	}
	// Prose has one space after its "#".
	text = regexp.MustCompile(`(?m)^#(\S|  )`).ReplaceAll(text, []byte("$1"))
	settings, err := config.Parse("changesite.yaml", text)
	if err != nil || len(settings.Sources) != 3 || settings.Sources[1].Path != changelogs[1] || settings.Title == "" || len(settings.Dates) != 1 {
		t.Errorf("got %+v and error %v from:\n%s", settings, err, text)
	}
}

func TestFillsInItsOwnBlankWorkflow(t *testing.T) {
	dir := t.TempDir()
	blank, err := Init(dir, nil, "")
	if err != nil || blank.Blank != blank.Created[1] {
		t.Fatalf("got %+v, %v", blank, err)
	}
	filled, err := Init(dir, nil, "acme/changesite@1.10")
	if err != nil || filled.Blank != "" || !slices.Equal(filled.Created, []string{blank.Blank}) {
		t.Fatalf("got %+v, %v", filled, err)
	}
	text := testkit.ReadTree(t, dir)[".github/workflows/release-notes.yml"]
	var workflow struct {
		Env  map[string]any
		Jobs map[string]struct{ Steps []struct{ Uses string } }
	}
	if err := yaml.Unmarshal([]byte(text), &workflow); err != nil {
		t.Fatal(err)
	}
	const want = "{map[CHANGESITE_REF:1.10 CHANGESITE_REPOSITORY:acme/changesite] map[check:{[{actions/checkout@v6} {actions/checkout@v6} {./.changesite} {actions/upload-artifact@v7}]} " +
		"publish:{[{actions/checkout@v6} {actions/checkout@v6} {./.changesite}]}]}"
	if got := fmt.Sprint(workflow); got != want || strings.Contains(text, "fill in") {
		t.Errorf("got %s from:\n%s", got, text)
	}
}

func TestOverwritesNothing(t *testing.T) {
	for _, name := range []string{"changesite.yaml", "changesite.yml", "content/changesite.yaml"} {
		mine := testkit.Tree{name: "title: Mine", ".github/workflows/release-notes.yml": "name: Mine"}
		dir := testkit.WriteTree(t, t.TempDir(), mine)
		result, err := Init(dir, nil, "acme/changesite")
		if err != nil || len(result.Created) != 0 || len(result.Kept) != 2 || result.Kept[0] != filepath.Join(dir, name) {
			t.Errorf("got %+v, %v", result, err)
		}
		testkit.RequireTree(t, dir, mine)
	}
}
