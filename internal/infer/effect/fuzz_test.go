package effect

import (
	"strings"
	"testing"

	"changesite/internal/changelog"
	"changesite/internal/testkit/golden"
)

func FuzzRead(f *testing.F) {
	for _, example := range golden.Examples(f, "testdata/sentences.txt") {
		f.Add(strings.TrimPrefix(example.Input, "- "))
	}
	r := newReader(baseLexicon().with(spellPrograms([]string{"tide-agent", "tidectl"})))
	f.Fuzz(func(t *testing.T, text string) {
		for _, e := range r.read(text, setting{}).found {
			if e.Action != changelog.Mentioned && e.Sentence == "" {
				t.Errorf("%+v has no sentence", e)
			}
			// Lamp::{a, b} has the name Lamp::a in two pieces.
			for _, piece := range strings.FieldsFunc(strings.ToLower(strings.TrimLeft(e.Name, "-")), isJoint) {
				if !e.spelled && !strings.Contains(strings.ToLower(text), piece) {
					t.Errorf("%s is not in the text", e.Name)
				}
			}
		}
	})
}

func isJoint(r rune) bool { return r == ':' || r == '.' }
