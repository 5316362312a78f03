package site

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"changesite/internal/changelog"
)

func dateOf(release *changelog.Release) string {
	if release.Date.IsZero() {
		return ""
	}
	return release.Date.Format("2006-01-02")
}

// excerpt returns the start of a plain text, on one line and without backticks.
func excerpt(text string, length int) string {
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

func plural(noun string) string {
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

// count returns "1 change" or "1,204 changes".
func count(n int, noun string) string {
	if n != 1 {
		noun = plural(noun)
	}
	return groupDigits(n) + " " + noun
}

func groupDigits(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}
