package search

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Text is split at three levels. assets/js/search/split.js does the same, and
// the tests give both the same texts.
//
//	compound  spec.nodeName  words tied by one of - _ . / :
//	word      nodeName       letters and digits, or one ideograph or kana
//	part      node           a word cut where its letter case changes

// token is a folded part, word or compound. Parts take one position each, and
// the others cover the positions of their parts.
type token struct {
	text       string
	start, end int
	compound   bool
}

// compounds yields the compounds of text in order, each with its offset.
func compounds(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for start := 0; start < len(text); {
			end := start + wordLength(text[start:])
			if end == start {
				_, size := utf8.DecodeRuneInString(text[start:])
				start += size
				continue
			}
			for end < len(text) && strings.IndexByte("-_./:", text[end]) >= 0 {
				next := wordLength(text[end+1:])
				if next == 0 {
					break
				}
				end += 1 + next
			}
			if !yield(start, text[start:end]) {
				return
			}
			start = end
		}
	}
}

// wordLength returns the length in bytes of the word that text starts with.
// A dot between digits is inside a word, which keeps 1.27.4 whole.
func wordLength(text string) int {
	unspaced := false
	for i, r := range text {
		switch {
		case 'a' <= r && r <= 'z' && !unspaced: // by far the most common, so tried first
		case i > 0 && r >= utf8.RuneSelf && unicode.IsMark(r):
		case unspaced:
			return i
		case isUnspaced(r):
			if i > 0 {
				return i
			}
			unspaced = true
		case !unicode.IsLetter(r) && !unicode.IsNumber(r) && !isDecimalPoint(text, i):
			return i
		}
	}
	return len(text)
}

// isUnspaced reports whether r is of a script that leaves no space between words.
func isUnspaced(r rune) bool {
	return r >= 0x2E80 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana))
}

func isDecimalPoint(text string, i int) bool {
	return i > 0 && i+1 < len(text) && text[i] == '.' && isDigit(text[i-1]) && isDigit(text[i+1])
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

// appendTokens appends the parts of a compound, each word of several parts, and the
// compound itself if it has several words. The last token ends them all.
func appendTokens(found []token, compound string) []token {
	whole := make([]byte, 0, maxKeyLength)
	position, words := 0, 0
	for rest := compound; rest != ""; words++ {
		word := rest[:wordLength(rest)]
		rest = rest[min(len(word)+1, len(rest)):]

		start := position
		for part := range parts(word) {
			found = append(found, token{text: fold(part), start: position, end: position + 1})
			position++
		}
		folded := found[len(found)-1].text
		if position > start+1 {
			folded = fold(word)
			found = append(found, token{text: folded, start: start, end: position})
		}
		// Ties are dropped, so kube-proxy is KubeProxy, but 1-2 is not 12.
		if len(whole) > 0 && isDigit(whole[len(whole)-1]) && folded != "" && isDigit(folded[0]) {
			whole = append(whole, '-')
		}
		whole = append(whole, folded...)
	}
	if words > 1 {
		found = append(found, token{text: string(whole), end: position, compound: true})
	}
	return found
}

// parts cuts a word before each capital or version that starts a new part.
func parts(word string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start, seen, before := 0, 0, rune(0)
		for i, r := range word {
			// go1.20 has two parts, and v1.20 has one.
			version := seen > 1 && unicode.IsLetter(before) && startsVersion(word[i:])
			if version || (unicode.IsUpper(r) && capitalStartsPart(before, word[i+utf8.RuneLen(r):])) {
				if !yield(word[start:i]) {
					return
				}
				start = i
			}
			seen, before = seen+1, r
		}
		yield(word[start:])
	}
}

// capitalStartsPart judges a capital by its neighbours. APIServer has two
// parts, and PVCs and IPv6 have one.
func capitalStartsPart(before rune, after string) bool {
	if !unicode.IsUpper(before) {
		return unicode.IsLower(before) || unicode.IsNumber(before)
	}
	first, size := utf8.DecodeRuneInString(after)
	second, _ := utf8.DecodeRuneInString(after[size:])
	return unicode.IsLower(first) && unicode.IsLower(second)
}

// startsVersion reports whether text starts with digits and a dot.
func startsVersion(text string) bool {
	n := 0
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return 0 < n && n < len(text) && text[n] == '.'
}
