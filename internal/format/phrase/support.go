package phrase

import (
	"slices"
	"strings"
)

// maxSupported is the most words in the name of what was supported, as in "Node.js 10 and Node.js 12".
const maxSupported = 8

var (
	endingVerbs = strings.Fields("remove removed removes drop dropped drops")
	// A name ends before one of these.
	connectives = strings.Fields("for of from in on to with as since because that which when if where by at about so but")
	// These show that users lose nothing, or that the note is about something else.
	harmless = strings.Fields("unused dead internal private duplicate redundant unnecessary fix fixed fixes revert document note warn")
)

// EndsSupport reports whether a note opens by saying that something is no longer supported: "Removed CommonJS
// support", "Drop support for Python 2" or "Python 2 is no longer supported". "Removed the async API" counts too.
func EndsSupport(text string) bool {
	opening := text[:min(len(text), 120)]
	if !strings.Contains(opening, "upport") && !strings.Contains(opening, " API") {
		return false // spares nearly all notes the rest
	}
	opening, _, _ = strings.Cut(opening, ". ")
	words := strings.Fields(strings.ToLower(opening))
	if len(words) > 0 && slices.Contains(endingVerbs, words[0]) {
		return namesSupport(words[1:])
	}
	sentence := strings.Join(words, " ")
	if strings.HasPrefix(sentence, "no longer support") {
		return true
	}
	sentence, opensWithSupport := strings.CutPrefix(sentence, "support for ")
	endings := []string{" is no longer supported", " are no longer supported"}
	if opensWithSupport {
		endings = []string{" is removed", " is dropped", " has been removed", " has been dropped"}
	}
	return slices.ContainsFunc(endings, func(ending string) bool {
		subject, _, found := strings.Cut(sentence, ending)
		name := strings.Fields(subject)
		return found && len(name) <= maxSupported && !slices.ContainsFunc(name, endsName)
	})
}

// namesSupport reports whether the object of a verb is a support or an API, and not "the support link" or "the API docs".
func namesSupport(object []string) bool {
	for i, word := range object[:min(len(object), maxSupported+1)] {
		bare := strings.TrimRight(word, ".,;:")
		if bare == "support" || bare == "api" || bare == "apis" {
			return bare != word || i+1 == len(object) || slices.Contains(connectives, object[i+1]) || object[i+1][0] == '('
		}
		if endsName(word) {
			break
		}
	}
	return false
}

func endsName(word string) bool {
	return slices.Contains(connectives, word) || slices.Contains(harmless, strings.TrimSuffix(word, ":"))
}
