package changelog

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const maxSlug = 80

// Slug returns a name in lower case with hyphens for all but letters and
// digits: "api-machinery" for "API Machinery". It is safe as a folder's name.
func Slug(name string) string {
	slug := strings.Join(words(name), "-")
	if len(slug) > maxSlug {
		slug = strings.TrimRight(strings.ToValidUTF8(slug[:maxSlug], ""), "-")
	}
	return slug
}

var dropApostrophes = strings.NewReplacer("'", "", "’", "")

// words returns the runs of letters and digits in lower case, which leaves out
// emoji and punctuation. "What's" is one word.
func words(text string) []string {
	if strings.ContainsAny(text, "'’") {
		text = dropApostrophes.Replace(text)
	}
	return strings.FieldsFunc(strings.ToLower(norm.NFC.String(text)), isNotWordRune)
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func isNotWordRune(r rune) bool { return !isWordRune(r) }

// SIGSlug returns the slug of a SIG's name, with or without "SIG" before it.
func SIGSlug(name string) string {
	name, _ = cutSIGPrefix(name)
	return Slug(name)
}

// Words returns a text's words in lower case, so that it stays the same when
// only markup or punctuation changes.
func Words(text string) string { return strings.Join(words(text), " ") }

// phrase is the form of a heading that the rule tables match: "bug fixes" for
// "🐛 Bug Fixes:" and for ":bug: Bug fixes".
func phrase(heading string) string {
	if strings.Count(heading, ":") >= 2 {
		heading = emojiCode.ReplaceAllString(heading, " ")
	}
	return Words(norm.NFKC.String(heading))
}

var emojiCode = regexp.MustCompile(`(^|\s):[a-z_+-]+:`)
