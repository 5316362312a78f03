package english

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

var dropApostrophes = strings.NewReplacer("'", "", "’", "")

// Words returns the runs of letters and digits in lower case, which leaves out
// emoji and punctuation. "What's" is one word.
func Words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(norm.NFC.String(dropApostrophes.Replace(text))), IsGap)
}

// TrimToWords returns text from its first word to its last.
func TrimToWords(text string) string { return strings.TrimFunc(text, IsGap) }

// IsGap reports whether r is no part of a word.
func IsGap(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// NameStem returns the last word of a name in lower case and in the singular, as
// notes write both CronJob and cronjobs.
func NameStem(name string) string {
	word := strings.ToLower(name[strings.LastIndexAny(name, `./#:\`)+1:])
	switch {
	case strings.HasSuffix(word, "ies"):
		return word[:len(word)-3] + "y"
	case strings.HasSuffix(word, "sses"):
		return word[:len(word)-2]
	case strings.HasSuffix(word, "ss"):
		return word
	}
	return strings.TrimSuffix(word, "s")
}
