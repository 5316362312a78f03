package manifest

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"changesite/internal/testkit"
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
	if got := NewSketch("Removed the old cache"); got != "4e5891be7de6" {
		t.Errorf("sketches of published notes would no longer match: got %s", got)
	}
}

func TestParseRefuses(t *testing.T) {
	for data, want := range map[string]string{
		`<html>`:                          "damaged",
		`{}`:                              "damaged",
		`{"format":2,"urls":{"new":1}}`:   "format 2",
		`{"format":1,"urls":["../x/"]}`:   "not a path on the site",
		`{"format":1,"urls":[".git/a/"]}`: "not a path on the site",
	} {
		if _, err := Parse("site", []byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%s) = %v, want %q", data, err, want)
		}
	}
}

// listing makes a page of notes written as "anchor text".
func listing(url string, former *Page, notes ...string) Listing {
	l := Listing{URL: url}
	if former != nil {
		l.Former = []*Page{former}
	}
	for _, note := range notes {
		anchor, text, _ := strings.Cut(note, " ")
		l.Notes = append(l.Notes, Listed{Anchors: []string{anchor}, Text: text})
	}
	return l
}

func summary(page *Page) string {
	var notes []string
	for _, note := range page.Notes {
		notes = append(notes, strings.Join(note.Anchors, ","))
	}
	return fmt.Sprint(notes, page.Gone)
}

func TestCarry(t *testing.T) {
	before := Carry([]Listing{listing("a/", nil, "note-1 exports keep their column order", "pr-5 faster", "note-2 the dark theme has more contrast")})[0]
	for want, notes := range map[string][]string{
		"[note-3,note-2 pr-5 note-4,note-1] map[]": {"note-3 the dark theme now has more contrast", "pr-5 faster", "note-4 exports keep the order of their columns"},
		"[note-3,note-1 pr-5 note-2] map[]":        {"note-3 wholly different words", "pr-5 faster", "note-2 same"},
		"[pr-9,note-1 pr-5 note-2] map[]":          {"pr-9 exports keep their column order", "pr-5 faster", "note-2 same"},
		"[note-2] map[note-1: pr-5:]":              {"note-2 same"},
		"[note-1 pr-6 note-2] map[pr-5:]":          {"note-1 same", "pr-6 faster", "note-2 same"},
	} {
		if got := summary(Carry([]Listing{listing("a/", before, notes...)})[0]); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestNotesAreFollowedOutOfUnreleased(t *testing.T) {
	before := Carry([]Listing{listing("next/", nil, "note-1 kept as it was", "note-2 the dark theme has more contrast")})[0]
	next := listing("next/", before, "note-7 one", "note-8 two")
	next.Changing = true
	pages := Carry([]Listing{next, listing("v2/", nil, "note-1 kept as it was", "note-3 the dark theme now has more contrast")})
	if got, want := summary(pages[0]), "[note-7 note-8] map[note-1:v2/#note-1 note-2:v2/#note-3]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestNoAnchorIsEverLostOrRepeated(t *testing.T) {
	pool := []string{"pr-1 a", "pr-2 b", "note-1 red fox runs", "note-2 red fox ran", "note-3 blue jay sings", "note-4 grey owl"}
	testkit.Property(t, func(t *rapid.T) {
		var page *Page
		var published []string
		for range 6 {
			notes := rapid.SliceOfNDistinct(rapid.SampledFrom(pool), 0, 4, rapid.ID).Draw(t, "notes")
			page = Carry([]Listing{listing("a/", page, notes...)})[0]
			if again := Carry([]Listing{listing("a/", page, notes...)})[0]; summary(again) != summary(page) {
				t.Fatalf("a rebuild changed %s to %s", summary(page), summary(again))
			}
			var anchors []string
			for _, note := range page.Notes {
				anchors = append(anchors, note.Anchors...)
			}
			for anchor := range page.Gone {
				anchors = append(anchors, anchor)
			}
			for _, note := range notes {
				published = append(published, strings.Fields(note)[0])
			}
			slices.Sort(anchors)
			if published = slices.Compact(slices.Sorted(slices.Values(published))); !slices.Equal(anchors, published) {
				t.Fatalf("the page has %v, but has published %v", anchors, published)
			}
		}
	})
}

func TestJoinKeepsBothHistories(t *testing.T) {
	site := func(url string, notes ...string) *Manifest {
		return &Manifest{Format: 1, URLs: []string{url}, Releases: map[string]*Page{"a/": Carry([]Listing{listing("a/", nil, notes...)})[0]}}
	}
	joined := &Manifest{}
	joined.Join(site("x/", "pr-1 a"))
	joined.Join(site("y/", "pr-1 a", "pr-2 b"))
	if got := fmt.Sprint(joined.URLs, summary(joined.Releases["a/"])); got != "[x/ y/][pr-1 pr-2] map[]" {
		t.Errorf("got %s", got)
	}
}
