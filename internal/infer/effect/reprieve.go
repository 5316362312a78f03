package effect

import (
	"regexp"
	"strings"
	"sync"

	"changesite/internal/text/english"
)

// Reprieve is a sentence that takes a deprecation back. Such a note often calls the term
// by a short name, so only the earlier notes can tell which one it means.
type Reprieve struct {
	Sentence string
	Names    []string // the words that may name the term
}

// reprievePatterns each match a whole sentence, so that no condition can narrow it. The group is what stays.
var reprievePatterns = sync.OnceValue(func() []*regexp.Regexp {
	const thing, warning = `((?:\S+ ){0,5}?\S+?)`, `(?:an? |any |the )?deprecation ?(?:warning|notice)s?`
	var patterns []*regexp.Regexp
	for _, pattern := range []string{
		`(?:allow|keep|kept)\w* ` + thing + ` without ` + warning,
		`(?:un-?deprecate|(?:revert|withdr[ae]w|cancel)\w* (?:the )?deprecation of)[ds]? ` + thing,
		thing + ` (?:is|are) no longer deprecated`,
	} {
		patterns = append(patterns, regexp.MustCompile(`(?i)^`+pattern+`\.?$`))
	}
	return patterns
})

// ReprievesIn returns the sentences of a text that take a deprecation back.
func ReprievesIn(text string) []Reprieve {
	if !strings.Contains(text, "eprecat") {
		return nil
	}
	var reprieves []Reprieve
	var scanner english.Scanner
	for line := range strings.Lines(text) {
		for rest := strings.TrimSpace(line); rest != ""; {
			rest = scanner.Scan(rest)
			if names := reprievedIn(scanner.Sentence); names != nil {
				reprieves = append(reprieves, Reprieve{excerpt(scanner.Sentence, 0), names})
			}
		}
	}
	return reprieves
}

func reprievedIn(sentence string) []string {
	sentence, _, _ = strings.Cut(strings.TrimSpace(sentence), " (") // the credit
	if !strings.Contains(sentence, "eprecat") {
		return nil
	}
	for _, pattern := range reprievePatterns() {
		if match := pattern.FindStringSubmatch(sentence); match != nil {
			return namesIn(match[1])
		}
	}
	return nil
}

// namesIn returns the words of a phrase that look like names, or nil if the phrase is about a part of one: "x on Windows".
func namesIn(phrase string) []string {
	var names []string
	for word := range strings.FieldsSeq(phrase) {
		name := strings.Trim(word, "`,()")
		known := baseLexicon()[strings.ToLower(name)]
		switch isCode := word[0] == '`'; {
		case !isCode && known != nil && known.role&(preposition|condition|doubt) != 0:
			return nil
		case isCode || !isPlainWord(name):
			names = append(names, name)
		}
	}
	return names
}
