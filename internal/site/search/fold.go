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
	if strings.ContainsFunc(word, func(r rune) bool { return r > unicode.MaxASCII }) {
		word = plainLetters.Replace(strings.Map(lowerUnlessAccent, norm.NFKD.String(word)))
	} else {
		word = strings.ToLower(word)
	}
	if rest, ok := strings.CutPrefix(word, "v"); ok && startsVersion(rest) {
		return rest
	}
	return word
}

// lowerUnlessAccent drops accents but no other marks, which in many scripts
// are the vowels.
func lowerUnlessAccent(r rune) rune {
	if '\u0300' <= r && r <= '\u036f' {
		return -1
	}
	return unicode.ToLower(r)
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
