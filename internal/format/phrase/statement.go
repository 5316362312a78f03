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
	text := bareWords(lower)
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

func bareWords(lower string) string {
	return strings.Join(strings.Fields(emphasis.Replace(codeSpan.ReplaceAllString(lower, "code"))), " ")
}

// breaks is what an introduction may call the breaking changes of its release.
const breaks = `(?:(?:bc |api )?breaking|(?:backwards?[ -])?incompatible) (?:api )?(?:changes?|updates)\b`

var (
	// looseBreak has the wordings that count only in prose. In a note, they are often about a dependency or the docs.
	looseBreak = regexp.MustCompile(strings.Join([]string{
		`(?:^| )` + breaks + ` (?:is|are|was|were|ha(?:s|ve) been) (?:\w+ly )?(?:introduced|made|included)(?:$| in this| here| to )`,
		`\b(?:contains|includes|introduces|brings|comes with|(?:describes|lists) all) (?:[\w-]+ ){0,4}` + breaks,
		`^the ` + breaks + ` (?:in this|are|(?:\w+ly )?affects?)\b`,
		`\bchanges? (?:that )?(?:to|you should|you need to) be aware of\b|\bbe aware of (?:the following|these) (?:\w+ ){0,2}changes\b`,
		`\bthis (?:release |version )?(?:breaks|(?:may|might) break) (?:the )?(?:your|existing|abi|api|(?:backwards? )?compatibility)\b`,
	}, "|"))
	// elsewhere matches the words that put a break in another release or product, or take it back.
	elsewhere = regexp.MustCompile(`\b(?:(?:for|about|on|from|against|to) (?:\w+ ){0,2}(?:breaking|incompatible)|` +
		`revert\w*|previous\w*|earlier|forthcoming|future|upcoming|next|later|zero)\b`)
)

// TellsOfBreak is like [RequiresAction] for the prose of a release, which also says
// "breaking changes were made" or "two changes to be aware of".
func TellsOfBreak(prose string) bool {
	if RequiresAction(prose) {
		return true
	}
	lower := strings.ToLower(prose)
	if !strings.Contains(lower, "break") && !strings.Contains(lower, "incompatib") && !strings.Contains(lower, "aware") {
		return false
	}
	for paragraph := range strings.SplitSeq(lower, "\n\n") {
		for _, clause := range clauseEnd.Split(bareWords(paragraph)+" ", -1) {
			clause = strings.TrimSpace(clause)
			at := looseBreak.FindStringIndex(clause)
			if at != nil && !unasserted.MatchString(strings.TrimPrefix(clause[:at[1]], "when upgrading")) && !elsewhere.MatchString(clause) {
				return true
			}
		}
	}
	return false
}

// ReleasedByMistake is a pattern for the phrase that follows "This version was". It must
// end there or turn to advice, as a version "accidentally released without its docs" is still meant for use.
const ReleasedByMistake = `(?:(?:accidentally|mistakenly) (?:released|published|tagged)|` +
	`(?:released|published|tagged) (?:accidentally|by accident|by mistake|in error))` +
	`(?:$| (?:and |so )?(?:please|use|do not|dont|should not)\b.*)`
