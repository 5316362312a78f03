package format

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
)

type emptyTree struct{ fstest.MapFS }

func (emptyTree) ReadPublic(string) ([]byte, error) { return nil, fs.ErrNotExist }

func TestMemoryReadsOnlyWhatChanged(t *testing.T) {
	reads := 0
	read := func(doc Document, _ *Context) Contents {
		if reads++; strings.HasPrefix(doc.Text, "include") {
			_, _ = doc.Tree.ReadPublic("missing.rst")
		}
		release := NewRelease(doc.Origin(1), version.Unreleased)
		release.Body.Blocks = []changelog.Block{{Note: &changelog.Note{Origin: doc.Origin(2), Text: doc.Text}}}
		release.Reindex()
		return Contents{Listings: []Listing{{Release: release}}}
	}
	var memory Memory
	for i, step := range []struct {
		text  string
		kinds map[string]string
		reads int
	}{
		{text: "a", reads: 1},
		{text: "a", reads: 1},
		{text: "a", reads: 1},
		{text: "b", reads: 2},
		{text: "b", kinds: map[string]string{"Oops": "bug"}, reads: 3},
		{text: "a", reads: 4}, // it was let go
		{text: "include", reads: 5},
		{text: "include", reads: 6},
	} {
		memory.Turn()
		doc := Document{File: &changelog.File{Name: "NEWS"}, Text: step.text, Read: read, Tree: emptyTree{}}
		release := memory.Read(doc, &Context{Settings: Settings{Kinds: step.kinds}}).Listings[0].Release
		note := release.Notes[0]
		if reads != step.reads || note.Text != step.text {
			t.Fatalf("step %d: after %d reads, got %+v", i, reads, note)
		}
	}
}
