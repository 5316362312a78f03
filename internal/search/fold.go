package search

import (
	"strings"
	"unicode"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"golang.org/x/text/unicode/norm"
)

// plainLetters respells the letters that Unicode does not decompose.
var plainLetters = strings.NewReplacer(
	"ß", "ss", "æ", "ae", "œ", "oe", "ø", "o", "ł", "l", "đ", "d", "ı", "i", "ς", "σ")

// fold drops what a reader would not think to type: letter case, accents,
// width, and the v of a version.
func fold(word string) string {
	word = plainLetters.Replace(strings.Map(func(r rune) rune {
		if 0x300 <= r && r <= 0x36F { // accents only: other scripts' marks are vowels
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(word)))
	if rest, ok := strings.CutPrefix(word, "v"); ok && startsVersion([]rune(rest)) {
		return rest
	}
	return word
}

// stem returns the term under which a folded word is indexed. It follows
// Snowball's English rules, as assets/js/search/stem.js does.
func stem(word string) string {
	if len(word) < 3 || strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return word
	}
	if !strings.ContainsAny(word, "aeiouy") {
		return strings.TrimSuffix(word, "s") // Snowball misses plurals such as PVCs
	}
	env := snowballstem.NewEnv(word)
	english.Stem(env)
	return env.Current()
}
