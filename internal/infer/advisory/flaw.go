package advisory

import (
	"slices"
	"strings"
	"unicode"

	"changesite/internal/text/english"
)

// flawHints has a part of each name of a class of vulnerability, to spare most notes the patterns.
var flawHints = strings.Split("dos,xss,srf,xxe, rce,jacking,denial,scripting,forgery,smuggling,splitting,e execution,d execution,"+
	"injection,traversal,slip,open redirect,open-redirect,pollution,escalation,bypass,disclosure,fixation,poisoning,rebinding,sandbox,attack,bomb", ",")

// fixesFlaw reports whether a text says that it fixes or prevents a class of vulnerability, such as XSS.
func fixesFlaw(text string) bool {
	lower := strings.ToLower(text)
	if !slices.ContainsFunc(flawHints, func(hint string) bool { return strings.Contains(lower, hint) }) {
		return false
	}
	return slices.ContainsFunc(english.Sentences(text), func(s english.Sentence) bool {
		return fixesNamed(text, s, flawName, false) || fixesNamed(text, s, looseFlawName, true)
	})
}

// fixesNamed judges the first of the names in a sentence of text by the words around it.
func fixesNamed(text string, s english.Sentence, names english.Patterns, loose bool) bool {
	start, end, found := names.Find(s)
	if !found {
		return false
	}
	before, rest := english.Sentences(text[s.Start:start]), text[end:max(end, s.Start+len(s.Text))]
	after := english.Sentences(rest)
	isAttack := asAttack.Match(after...)
	goesOn := strings.IndexFunc(strings.TrimLeft(rest, " -"), unicode.IsLetter) == 0
	if goesOn && !isAttack && !endsName.Match(after...) ||
		otherObject.Match(before...) || noFlawFix.Match(before...) || noFixFromHere.Match(before...) {
		return false
	}
	return preventing.Match(before...) || mending.Match(before...) && (!loose || isAttack || text[start:end] == "DoS")
}
