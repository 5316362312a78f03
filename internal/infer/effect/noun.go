package effect

import (
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/text/english"
)

// isOneOf reports whether the token is a word of a list, in the singular or the plural.
func (t *token) isOneOf(words []string) bool {
	if t.is(named) || t.text == "" {
		return false
	}
	return slices.Contains(words, strings.ToLower(t.text)) || slices.Contains(words, english.NameStem(t.text))
}

func (t *token) isPlural() bool {
	return english.NameStem(t.text) != strings.ToLower(t.text) && !t.says("alias")
}

func (t *token) isMember() bool { return t.is(noun) && t.isOneOf(english.Members) && !t.isPlural() }

// endsInOwnNoun reports whether a phrase ends in a word that says what its names are, although
// the vocabulary lacks it: "the `Dimmer` middleware". The word must follow the names at once, and agree with them in number.
func (c clause) endsInOwnNoun(s *subject) bool {
	last, before := c.at(s.end-1), s.end-2
	isSetting := last.says("value", "values") && c.at(before).isOneOf(english.Settings) // "the `x` configuration value"
	for c.at(before).is(adjective) {
		before--
	}
	name := c.at(before)
	switch {
	case !name.is(named) || name.typ != changelog.Name || s.has(changelog.Flag) || s.has(changelog.API):
		return false
	case name.form != "" && last.says("signature", "signatures", "overload", "form"):
		return true
	case !name.code && (name.weak || !last.says("support")), len(s.terms) == 1 && last.isPlural():
		return false
	}
	return isSetting || last.namesThing()
}

// namesThing reports whether an unknown word can be the noun for a thing, and not for an aspect of one.
func (t *token) namesThing() bool {
	if t.code || t.is(capital|aside|fixing|regression|collective|someday|apiVersion) || len(t.text) < len("cop") {
		return false
	}
	stem := english.NameStem(t.text)
	isAction := slices.ContainsFunc(english.ActionEndings, func(ending string) bool { return strings.HasSuffix(stem, ending) })
	isWord := t.text[0] != '-' && !strings.ContainsFunc(t.text, func(r rune) bool { return (r < 'a' || r > 'z') && r != '-' })
	return isWord && !t.isOneOf(english.Aspects) && (!isAction || t.isOneOf(english.ThingNouns))
}

// isAboutTerms reports whether a phrase is about its terms, and not about something that they describe.
func (s *subject) isAboutTerms(c clause, endsUnknown bool) bool {
	last := c.at(s.end - 1)
	switch {
	case s.has(changelog.API):
		return (!endsUnknown || last.is(capital|apiVersion)) && s.unknown-len(s.kinds) <= maxUnknownWords
	case s.ambiguous || s.unknown > maxUnknownWords:
		return false
	case endsUnknown:
		return s.unfamiliar
	case s.unknown > 0 && s.noun.role == 0:
		return false
	}
	return len(s.terms) > 1 || !last.is(noun) || last.typ == changelog.Gate || c.nounMeansTerm(s.end-1, &s.terms[0].token)
}

// nounMeansTerm reports whether the noun at i stands for the one term before it, and not for its parts.
func (c clause) nounMeansTerm(i int, term *token) bool {
	last := &c[i]
	isKind := isUpper(term.text[0]) && last.is(kindNoun) || last.says("resources") // "CronJob objects"
	if last.isPlural() && !isKind {                                                // "the --gates flags"
		return false
	}
	if !c.at(i-1).isUnknown() || term.typ != changelog.Name {
		return true
	}
	namesOther := c.at(i+1).is(colon) && i+2 < len(c) // "a `Pinning` policy option: max-nodes"
	return !namesOther && (!last.isOneOf(english.Members) || !term.mayOwn(last))
}

// mayOwn reports whether a name may be the class or function that has a member, as in "the `Shade` size parameter".
func (t *token) mayOwn(member *token) bool {
	own := t.text[strings.LastIndexAny(t.text, ".:#")+1:]
	isQualified := own != t.text
	isClass := own != strings.ToUpper(own) && isUpper(own[0]) && (!isQualified || !member.says("type"))
	return isClass || !t.code || isQualified && member.says("parameter", "argument")
}
