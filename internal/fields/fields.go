// Package fields splits text like [strings.FieldsFuncSeq], but looks ASCII up in
// a table. Several stages read every word of every note.
package fields

import (
	"iter"
	"unicode/utf8"
)

// Separators is the characters that stand between fields.
type Separators struct {
	ascii [utf8.RuneSelf]bool
	has   func(rune) bool
}

// NewSeparators returns the characters for which has is true.
func NewSeparators(has func(rune) bool) *Separators {
	s := &Separators{has: has}
	for c := range rune(utf8.RuneSelf) {
		s.ascii[c] = has(c)
	}
	return s
}

// Fields yields the runs of other characters in text.
func (s *Separators) Fields(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for text != "" {
			end, next := s.next(text)
			if end > 0 && !yield(text[:end]) {
				return
			}
			text = text[next:]
		}
	}
}

// next returns where the first separator starts and ends, or else the end of text.
func (s *Separators) next(text string) (start, end int) {
	for i, r := range text {
		if r < utf8.RuneSelf {
			if s.ascii[r] {
				return i, i + 1
			}
		} else if s.has(r) {
			_, size := utf8.DecodeRuneInString(text[i:])
			return i, i + size
		}
	}
	return len(text), len(text)
}
