package english

import (
	"slices"
	"strings"
	"testing"
)

func TestSentences(t *testing.T) {
	const text = "Use v1.2, e.g. on `a. b` (see 1. and 2.) now. Why?\n\n  Fine"
	var got []string
	for _, s := range Sentences(text) {
		if got = append(got, s.Text); !strings.HasPrefix(text[s.Start:], s.Text) {
			t.Errorf("%q does not start at %d", s.Text, s.Start)
		}
	}
	if want := []string{"Use v1.2, e.g. on `a. b` (see 1. and 2.) now.", "Why?", "Fine"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFind(t *testing.T) {
	for _, c := range []struct{ pattern, text, want string }{
		{"fix|patch it", "We PATCH it now", "PATCH it"},
		{"fix", "A prefix, and `--fix`", ""},
		{"mitigat*", "A mitigation", "mitigation"},
		{"is not yet? fixed", "It isn't fixed", "isn't fixed"},
		{"will not", "It won’t do", "won’t"},
		{"fix ~2 leak", "Fix a cross-site leak", "Fix a cross-site leak"},
		{"fix ~2 leak", "Fix a very old leak", ""},
		{"fix ~2 leak", "Fix it, leak", ""},
		{"fix ~2 leak", "Fix it. Leak", ""},
		{"opt in", "An opt-in fix", "opt-in"},
		{"in # ,", "Added in 12, and in v1.2, too", "in v1.2,"},
		{"^ security $", "[Security]", "Security"},
		{"^ security $", "Security model", ""},
		{"^ security", "Our security", ""},
	} {
		start, end, _ := Compile(c.pattern).Find(Sentences(c.text)...)
		if got := c.text[start:end]; got != c.want {
			t.Errorf("%q in %q: got %q, want %q", c.pattern, c.text, got, c.want)
		}
	}
}

func TestReverts(t *testing.T) {
	for text, want := range map[string]int{
		"Add x": 0, "Rows revert": 0, "Reverted #3": 1, "revert: add x": 1, "fix(api): revert #3": 1, `Revert "api: Revert "Add x""`: 2,
	} {
		if got := Sentences(text)[0].Reverts(); got != want {
			t.Errorf("%s: got %d, want %d", text, got, want)
		}
	}
}

func TestNoStemIsOnTwoSides(t *testing.T) {
	sideOf := map[string]string{}
	for _, pair := range Opposites {
		for _, side := range []string{pair.One, pair.Other} {
			for word := range strings.FieldsSeq(side) {
				if other, seen := sideOf[Stem(word)]; seen && other != side {
					t.Errorf("%s is also in %q", word, other)
				}
				sideOf[Stem(word)] = side
			}
		}
	}
}

func FuzzSentences(f *testing.F) {
	f.Add("fix(a): Revert \"it's `b`\" (c; d-e). İsn't--\n\t'f'()")
	patterns := Compile("^ fix ~3 a? # $", "not")
	f.Fuzz(func(t *testing.T, text string) {
		for _, s := range Sentences(text) {
			s.Reverts()
			start, end, found := patterns.Find(s.AfterLabel())
			if !strings.HasPrefix(text[s.Start:], s.Text) || found && (start < s.Start || end > len(text)+len(":")) {
				t.Errorf("%q is out of place in %q", s.Text, text)
			}
		}
	})
}
