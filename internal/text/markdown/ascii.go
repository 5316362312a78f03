package markdown

import "strings"

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

func isAlphanumeric(c byte) bool { return isLetter(c) || isDigit(c) }

// countDigits returns the number of digits that text starts with.
func countDigits(text string) int {
	n := 0
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return n
}

// indentOf returns the number of spaces that text starts with.
func indentOf(text string) int {
	n := 0
	for n < len(text) && text[n] == ' ' {
		n++
	}
	return n
}

// IsPlainURL reports whether url needs no escaping: it has only the given
// separators and the characters that mean nothing special in any URL.
func IsPlainURL(url, separators string) bool {
	for _, c := range []byte(url) {
		if !isAlphanumeric(c) && c != '-' && c != '.' && c != '_' && c != '~' && strings.IndexByte(separators, c) < 0 {
			return false
		}
	}
	return true
}
