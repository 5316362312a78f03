package english

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// Excerpt returns the start of a plain text, on one line and without backticks.
func Excerpt(text string, length int) string {
	if len(text) > length {
		for length > 0 && !utf8.RuneStart(text[length]) {
			length--
		}
		if text = text[:length]; strings.LastIndexByte(text, ' ') > length/2 {
			text = strings.TrimRight(text[:strings.LastIndexByte(text, ' ')], ",;:")
		}
		text += "…"
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "`", ""), "\n", " ")
}

// Plural returns "fixes" for "fix". A noun that ends in "s" is taken to be plural already.
func Plural(noun string) string {
	switch {
	case strings.HasSuffix(noun, "s"):
		return noun
	case strings.HasSuffix(noun, "x"):
		return noun + "es"
	case strings.HasSuffix(noun, "ry"), strings.HasSuffix(noun, "cy"):
		return noun[:len(noun)-1] + "ies"
	}
	return noun + "s"
}

// List returns "a", "a and b" or "a, b and c".
func List(items []string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}

// Numeronym returns "k8s" for "kubernetes". The name must not be empty.
func Numeronym(name string) string { return name[:1] + strconv.Itoa(len(name)-2) + name[len(name)-1:] }

// Count returns "1 change" or "1,204 changes".
func Count(n int, noun string) string {
	if n != 1 {
		noun = Plural(noun)
	}
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits + " " + noun
}
