package phrase

import (
	"regexp"
	"strings"
)

// aBreak is what a sentence may call a change that breaks something.
const aBreak = `(?:(?:\w+-)?breaking (?:\w+ ){0,2}changes?|breaking (?:release|version|update)|bc breaks?|` +
	`backwards?[ -]incompatibilit(?:y|ies)|` +
	`(?:backwards?|binary|source|api|abi)[ -](?:incompatible|breaking))\b`

// degree is a word that says how sure or how large a break is, in a sentence or in a label.
const degree = `potential|possible|minor|small|slight|major`

var (
	// predicate matches "is a breaking change", "contains a lot of breaking changes" and "may be backwards incompatible".
	predicate = regexp.MustCompile(`\b(?:is|are|be|it's|contains?|includes?|introduces?|brings?(?: you)?|has|have|but) ` +
		`(?:(?:an?|some|several|many|multiple|few|lot of|number of|also|still|often|` + degree + `|\w+ly) )*` +
		aBreak)
	// opening matches a note that is only announced as a break, as in "Breaking API changes. See the guide."
	opening = regexp.MustCompile(`^` + aBreak + `(?:[.!]|$)`)
	// unasserted matches the words that deny a clause, or make it a condition, a plan or a description of other things.
	unasserted = regexp.MustCompile(`\b(?:no|not|non|never|none|nor|neither|without|cannot|if|whether|unless|when|think|` +
		`would|will|future|upcoming|planned|next|avoid\w*|prevent\w*|turned out|that are|` +
		`(?:that|which) (?:has|have|contains?|includes?|introduces?))\b|n't\b`)
	undoing   = regexp.MustCompile(`^(?:revert|undo|roll(?:s|ed)? back)`)
	codeSpan  = regexp.MustCompile("`+[^`]*`+")
	clauseEnd = regexp.MustCompile(`[.,;:!?] |[()—]| - `)
	emphasis  = strings.NewReplacer("*", "", "_", "", `\`, "", "’", "'")
)

// statesBreak reports whether a clause of a note, in lower case, asserts that there is a break.
// To mention one is not enough: "Fix a breaking change" and "Update for the breaking changes of X" have none.
func statesBreak(lower string) bool {
	if !strings.Contains(lower, "breaking") && !strings.Contains(lower, "incompatib") && !strings.Contains(lower, "bc break") {
		return false // spares nearly all notes the patterns
	}
	text := strings.Join(strings.Fields(emphasis.Replace(codeSpan.ReplaceAllString(lower, "code"))), " ")
	if opening.MatchString(text) && !strings.HasPrefix(text, "non-") {
		return true
	}
	for _, clause := range clauseEnd.Split(text, -1) {
		at := predicate.FindStringIndex(clause)
		if at == nil || unasserted.MatchString(clause[:at[1]]) {
			continue
		}
		// What a revert calls breaking is the change that it takes back.
		if !undoing.MatchString(text) || strings.HasPrefix(clause, "this ") {
			return true
		}
	}
	return false
}
