package english

import (
	"iter"
	"strings"
	"unicode"
)

// Fields yields the words of a text without any punctuation or markup. A name
// such as --log.level or v1.2 stays whole, while "don't" is "don" and "t".
func Fields(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for field := range strings.FieldsFuncSeq(text, separatesFields) {
			if field[0] < 'a' || field[len(field)-1] < 'a' {
				field = strings.TrimRight(strings.TrimLeft(field, "._"), "._-")
			}
			if field != "" && !yield(field) {
				return
			}
		}
	}
}

func separatesFields(r rune) bool {
	return (r < 'a' || r > 'z') && IsGap(r) && r != '.' && r != '_' && r != '-'
}

// HasWord reports whether a text has two letters in a row.
func HasWord(text string) bool {
	afterLetter := false
	for _, r := range text {
		isLetter := unicode.IsLetter(r)
		if isLetter && afterLetter {
			return true
		}
		afterLetter = isLetter
	}
	return false
}

// Stem cuts the commonest endings off a word in lower case, so that "fix",
// "fixes", "fixed" and "fixing" are equal.
func Stem(word string) string {
	for _, ending := range [...]string{"ing", "ed", "es", "s", "e"} {
		if base, ok := strings.CutSuffix(word, ending); ok && len(base) >= 3 {
			return base
		}
	}
	return word
}

// CodeSpans returns what a plain text has between backticks.
func CodeSpans(text string) (spans []string) {
	for i, piece := range strings.Split(text, "`") {
		if i%2 == 1 {
			spans = append(spans, piece)
		}
	}
	return spans
}
