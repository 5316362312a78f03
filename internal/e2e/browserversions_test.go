package e2e

import (
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The command is tested on the same file.
func TestComparePageFindsVersionsAsTheCommandDoes(t *testing.T) {
	t.Parallel()
	var table struct {
		Releases []string
		Answers  map[string]string
	}
	if err := json.Unmarshal([]byte(readDoc(t, "internal/upgrade/testdata/typed.json")), &table); err != nil {
		t.Fatal(err)
	}
	source := filepath.Join(t.TempDir(), "CHANGELOG.md")
	if err := os.WriteFile(source, []byte("# "+strings.Join(table.Releases, "\n- A note\n# ")), 0o644); err != nil {
		t.Fatal(err)
	}
	tab := newTab(t, sharedSite(t, "versions", source))
	for name, want := range table.Answers {
		tab.visit("compare/?" + url.Values{"from": {name}, "to": {"Unreleased"}}.Encode())
		got := evaluate[string](tab, `document.querySelector("[name=from]").value`)
		switch status := tab.text(".glance") + tab.text("#compare-status"); {
		case got == name && strings.Contains(status, "so changes between "+name+" and "):
			_, rest, _ := strings.Cut(status, "The release notes start at ")
			oldest, _, _ := strings.Cut(rest, ",")
			got = "nearest " + oldest
		case strings.Contains(status, "Use "+got+", the nearest"):
			got = "nearest " + got
		case strings.Contains(status, " is taken as "+got+"."):
			got = "taken as " + got
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", name, got, want)
		}
	}
}
