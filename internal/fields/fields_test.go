package fields

import (
	"slices"
	"strings"
	"testing"
	"unicode"
)

func FuzzFields(f *testing.F) {
	for _, seed := range []string{"", " ", "a", " two  words, ", "é—ü…", "a\xffb\xe2\x80", "日本語、です"} {
		f.Add(seed)
	}
	isNoLetter := func(r rune) bool { return !unicode.IsLetter(r) }
	separators := NewSeparators(isNoLetter)
	f.Fuzz(func(t *testing.T, text string) {
		if got, want := slices.Collect(separators.Fields(text)), strings.FieldsFunc(text, isNoLetter); !slices.Equal(got, want) {
			t.Errorf("Fields(%q) = %q, want %q", text, got, want)
		}
	})
}
