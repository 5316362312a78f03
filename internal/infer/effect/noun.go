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
	own := term.text[strings.LastIndexAny(term.text, ".:#")+1:]
	isQualified := own != term.text
	isClass := own != strings.ToLower(own) && own != strings.ToUpper(own) && isUpper(own[0]) && (!isQualified || !last.says("type"))
	isOwner := isClass || !term.code || isQualified && last.says("parameter", "argument")
	namesOther := c.at(i+1).is(colon) && i+2 < len(c) // "a `Pinning` policy option: max-nodes"
	return !namesOther && (!isOwner || !last.isOneOf(english.Members))
}

// isCleanup reports whether a removal or rename is of the program's insides, which users never write.
func (r *reader) isCleanup(f *found, s *subject) bool {
	switch {
	case !f.Action.Ends() || f.Type != changelog.Name || s.isSetting || s.wasDeprecated:
		return false
	case isFile(f.Name):
		return s.noun.role == 0
	case r.breaking || r.chore:
		return !r.breaking
	case s.isLocal && f.Name != strings.ToUpper(f.Name):
		return f.Action == changelog.Removed && !strings.ContainsAny(f.Name, "._")
	}
	return s.isNeedless && f.Within == "" && (isPlainWord(f.Name) || f.bare && s.noun.role == 0 && !strings.ContainsAny(f.Name, ".:"))
}

func isRetiredAlready(t *token) bool {
	return strings.HasSuffix(strings.ToLower(t.text), "deprecated") || t.says("obsolete", "no-op")
}

// isFile reports whether a name is that of a file or a host. Many a method is called "json" or "lock" too.
func isFile(name string) bool {
	i := strings.LastIndexByte(name, '.')
	return i > 0 && slices.Contains(english.FileEndings, name[i+1:]) && !slices.Contains(alsoMethods, name[i+1:])
}

var alsoMethods = []string{"json", "lock", "html", "xml", "css", "io", "net", "dev", "yaml"}

// noteWords records what the words of a phrase say of its terms' place in the product.
func (s *subject) noteWords(c clause) {
	for i := s.start; i < s.end; i++ {
		t := &c[i]
		s.isSetting = s.isSetting || t.isOneOf(english.Settings) || t.is(noun) && t.typ != changelog.Name
		s.isNeedless = s.isNeedless || t.isOneOf(english.Needless)
		s.isLocal = s.isLocal || t.says("variable", "variables", "var", "vars") && c.at(i-1).is(named)
		s.wasDeprecated = s.wasDeprecated || t.is(adjective) && isRetiredAlready(t)
		s.isPlatform = s.isPlatform || t.says("support for")
		s.isUse = s.isUse || t.says("use of")
	}
}
