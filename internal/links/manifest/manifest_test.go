package manifest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Published sites hold this format, so the file in testdata must never change.
func TestFormat1OpensWhole(t *testing.T) {
	data, err := os.ReadFile("testdata/format-1.json")
	if err != nil {
		t.Fatal(err)
	}
	m, err := Parse("site", data)
	if err != nil {
		t.Fatal(err)
	}
	if again, err := m.Encode(); err != nil || string(again) != string(data) {
		t.Errorf("got %s, %v", again, err)
	}
	for anchor, want := range map[string]bool{"pr-13": false, "pr-7": false, "note-0a1b2c3d": false, "note-99887766": true} {
		if got := m.Releases["releases/1.0.0/"].IsGuessed(anchor); got != want {
			t.Errorf("IsGuessed(%s) = %v", anchor, got)
		}
	}
	if got := NewSketch("Removed the old cache"); got != "4e5891be7de6" {
		t.Errorf("sketches of published notes would no longer match: got %s", got)
	}
}

// Writing a sample again gives the same bytes only if every field of it was read.
func TestReleasedManifestsOpenWhole(t *testing.T) {
	for dir, revision := range map[string]int{"testdata/format-1": 0, "testdata/format-1-revision-1": 1} {
		data, err := os.ReadFile(filepath.Join(dir, FileName))
		if err != nil {
			t.Fatal(err)
		}
		m, err := Parse(dir, data)
		if err != nil {
			t.Fatal(err)
		}
		if again, err := m.Encode(); err != nil || string(again) != string(data) || m.Revision != revision {
			t.Errorf("%s became %s, %v", dir, again, err)
		}
	}
}

// These values are in the samples, as released versions wrote them.
func TestStoredHashesNeverChange(t *testing.T) {
	const text = "A dark theme for the editor"
	got := []string{textAnchor(text), string(NewSketch(text)), digest([]byte(text))}
	if want := []string{"note-4936c26b", "7089f8de6dfbe43fe0", "25a06dc1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestParseRefuses(t *testing.T) {
	for data, want := range map[string]string{
		`<html>`:                          "damaged",
		`{}`:                              "damaged",
		`{"format":2,"urls":{"new":1}}`:   "format 2",
		`{"format":1,"urls":["../x/"]}`:   "not a path on the site",
		`{"format":1,"urls":[".git/a/"]}`: "not a path on the site",
		`{"format":1,"releases":{"a/":{"notes":[null]}}}`:                  "no anchors",
		`{"format":1,"releases":{"a/":{"notes":["pr-1"],"digests":"ab"}}}`: "one digest for each",
	} {
		if _, err := Parse("site", []byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%s) = %v, want %q", data, err, want)
		}
	}
}
