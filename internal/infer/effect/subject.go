package effect

import (
	"slices"
	"strings"

	"changesite/internal/changelog"
)

// maxUnknownWords is how many words that the rules do not know may describe a
// term, as "insecure address" does in "the insecure address flags --port".
const maxUnknownWords = 2

// maxKinds bounds the pairs of an API and a kind that one sentence can make.
const maxKinds = 16

// subject is what a clause is about: "the deprecated tool flags --a and --b".
type subject struct {
	terms    []term
	kinds    []string // capitalised words, which are kinds if an API stands by them
	noun     meaning  // the last, which says what the terms are
	programs []token
	head     string           // that noun's word
	within   []string         // what its terms belong to
	stage    changelog.Action // "the alpha flag"

	unknown     int  // words that could make it something else than its terms
	pointing    bool // "it", "this flag": it stands for an earlier subject
	following   bool // "the following flags"
	ambiguous   bool // it is not clear which of its terms is meant
	versioned   bool // "the v1beta1 Job type" is one version of its term
	unfamiliar  bool // its noun is not in the vocabulary
	isQualified bool // a phrase such as "for Windows" follows it
	traits
	start, end int
	reach      int          // the end of the phrases that say where its terms are
	when       namedRelease // the release that a verb in the past gave for it
}

// traits is what the words around a subject's terms say of them.
type traits struct {
	isSetting     bool // "option"
	isNeedless    bool // "unused"
	isOnPaper     bool // "typing-only"
	isLocal       bool // "variable"
	isPlatform    bool // "support for"
	isUse         bool // "use of"
	wasDeprecated bool
}

// term is a term with the noun that describes it, if one does.
type term struct {
	token
	noun meaning
}

// describe gives a noun to the terms that have none.
func (s *subject) describe(n meaning) {
	if s.noun.role == 0 {
		s.noun = n
	}
	for i := range s.terms {
		if s.terms[i].noun.role == 0 {
			s.terms[i].noun = n
		}
	}
}

func (s *subject) has(typ changelog.TermType) bool {
	return slices.ContainsFunc(s.terms, func(t term) bool { return t.typ == typ })
}

// namesKinds reports whether the subject can be kinds of an API, as "Job and CronJob objects" can.
func (s *subject) namesKinds() bool {
	return (s.noun.role == 0 || s.noun.role&kindNoun != 0) && s.unknown == len(s.kinds) &&
		!slices.ContainsFunc(s.terms, func(t term) bool { return t.typ != changelog.Name || strings.ContainsAny(t.text, "._") })
}

// clause is a run of tokens. Its at method is safe to call with any index.
type clause []token

var noToken token

func (c clause) at(i int) *token {
	if i < 0 || i >= len(c) {
		return &noToken
	}
	return &c[i]
}

// skip returns the first index from i on whose token has none of the roles.
func (c clause) skip(i int, r role) int {
	for c.at(i).is(r) {
		i++
	}
	return i
}

// subject reads the subject at i, with the API or the kinds that it is joined to.
func (c clause) subject(i int) subject {
	s := c.nounPhrase(i)
	if !c.at(s.end).says("of", "in", "under", "within", "for", "about") {
		return s
	}
	switch other := c.nounPhrase(s.end + 1); {
	case s.has(changelog.API) && len(other.terms)+len(other.kinds) > 0 && other.namesKinds() && len(other.programs) == 0:
		s.terms, s.kinds, s.end = append(s.terms, other.terms...), append(s.kinds, other.kinds...), other.end
	case other.has(changelog.API) && s.namesKinds() && s.noun.role != 0:
		other.terms, other.kinds = append(other.terms, s.terms...), append(other.kinds, s.kinds...)
		return other
	case c.at(s.end).says("for", "about", "of") && s.isGateOf(&other):
		other.describe(s.noun)
		return other
	}
	return s
}

// isGateOf is true of the two halves of "the feature gate for X".
func (s *subject) isGateOf(other *subject) bool {
	return len(s.terms) == 0 && s.noun.typ == changelog.Gate && other.noun.typ != changelog.Name && len(other.terms) > 0
}

// nounPhrase reads terms and the words that describe them. Where the phrase
// ends in an unknown word, as "the --mode default" does, it is about that
// word, and has no terms.
func (c clause) nounPhrase(i int) subject {
	s := subject{start: i}
	endsUnknown := false
	open := 0 // the terms from here on are described by the next noun
	for ; i < len(c) && s.unknown <= maxKinds && c.continuesPhrase(&s, i); i++ {
		switch t := &c[i]; {
		case t.is(named):
			s.takeTerm(c, i, open, endsUnknown)
			endsUnknown = false
		case t.is(program):
			s.programs = append(s.programs, *t)
		case t.is(noun):
			s.takeNoun(c, i, open)
			endsUnknown = false
		case t.is(comma | joining):
			if c[i-1].is(noun) || c.at(c.skip(i, comma|joining|article)).is(noun) {
				open, s.noun = len(s.terms), meaning{}
			}
		case t.is(stage):
			s.stage = t.action
		case t.is(article | pronoun):
			s.takePointer(t)
		case t.isUnknown() || t.is(apiVersion):
			s.takeUnknown(t)
			endsUnknown = true
		}
	}
	s.finish(c, i, endsUnknown)
	return s
}

// finish ends the phrase, and drops its terms if it is about something else.
func (s *subject) finish(c clause, end int, endsUnknown bool) {
	s.end = end
	s.unfamiliar = endsUnknown && len(s.terms) > 0 && s.unknown == 1 && c.endsInOwnNoun(s)
	if len(s.terms) > 0 && !s.isAboutTerms(c, endsUnknown) {
		s.terms, s.unknown = nil, s.unknown+len(s.terms)
	}
	s.pointing = s.pointing && len(s.terms)+s.unknown == 0 && !s.following
}

// takeTerm adds c[i] to the terms. afterUnknown says that an unknown word stands before it.
func (s *subject) takeTerm(c clause, i, open int, afterUnknown bool) {
	t := &c[i]
	s.dropOwner(c, i, open)
	// Of "the `disk` scraper `per_device` option", only one is meant.
	s.ambiguous = s.ambiguous || afterUnknown && len(s.terms) > 0 && t.typ == changelog.Name && c.followsName(i-2)
	if t.typ == changelog.API && s.noun.typ == changelog.Name && s.noun.role&kindNoun == 0 {
		s.noun = meaning{} // in "the config tide/v1" the noun is the API, and in "the tide/v1 config" a part of it
	}
	s.terms = append(s.terms, term{*t, s.noun})
}

// dropOwner drops the last term if it only says whose the term at i is: "the `agent` flag --fast", "`glow`'s `turbo` option".
func (s *subject) dropOwner(c clause, i, open int) {
	n, before := len(s.terms), c.at(i-1)
	if n == 0 || s.terms[n-1].typ == changelog.API || c[i].typ == changelog.API {
		return
	}
	switch owner := &s.terms[n-1]; {
	case owner.possessive, before.is(named) && before.code && before.typ == changelog.Name && c.at(i+1).isMember():
		s.terms, s.within = s.terms[:n-1], []string{owner.text}
	case before.is(noun) && open < n, before.weak:
		s.terms = s.terms[:n-1]
	}
}

func (s *subject) takePointer(t *token) {
	s.pointing = s.pointing || t.is(pronoun) || t.says("the", "this", "these")
	s.following = s.following || strings.HasSuffix(t.text, "following")
}

func (s *subject) takeUnknown(t *token) {
	s.unknown, s.versioned = s.unknown+1, s.versioned || t.is(apiVersion)
	if t.is(capital) && t.text != strings.ToUpper(t.text) {
		s.kinds = append(s.kinds, t.text)
	}
}

// followsName reports whether c[i] is a name, or the noun after one.
func (c clause) followsName(i int) bool {
	for c.at(i).is(noun) {
		i--
	}
	return c.at(i).is(named) && c[i].typ == changelog.Name
}

// takeNoun lets c[i] describe the terms from open on.
func (s *subject) takeNoun(c clause, i, open int) {
	// In "feature gate option" the gate says more than the option.
	if s.noun.typ != changelog.Gate || !c.at(i-1).is(noun) {
		s.noun, s.head = c[i].meaning, c[i].text
	}
	if n := len(s.terms); n > 0 && c[i].isMember() && c.at(i-2).is(named) && !c[i-2].code && !c[i-1].is(adjective|named) {
		s.terms[n-1].partial = s.terms[n-1].typ == changelog.Name // "Image.show command parameter"
	}
	if !c.at(i + 1).is(noun) {
		for j := min(open, len(s.terms)); j < len(s.terms); j++ {
			s.terms[j].noun = s.noun
		}
	}
}

// continuesPhrase reports whether c[i] belongs to a phrase.
func (c clause) continuesPhrase(s *subject, i int) bool {
	t, last, isFirst := &c[i], c.at(i-1), i == s.start
	switch {
	case t.is(pronoun), !isFirst && last.is(pronoun):
		return isFirst
	case t.is(article):
		return isFirst || last.is(article|adjective|joining|comma) && !last.is(noun)
	case t.is(comma | joining):
		return !isFirst && !t.says("but") && c.continuesList(s, i)
	case t.is(colon):
		return c.colonLeadsToTerms(s, i)
	case t.is(participle | moving):
		return c.participleDescribes(s, i)
	}
	return t.is(named|program|noun|adjective|apiVersion) || t.isUnknown()
}

// colonLeadsToTerms is true of "the old flags: --a, --b".
func (c clause) colonLeadsToTerms(s *subject, i int) bool {
	return len(s.terms) == 0 && c.at(i-1).is(noun) && c.at(i+1).is(named) && i > s.start+1
}

// participleDescribes tells "the deprecated flag" from "--fast deprecated in 1.2".
func (c clause) participleDescribes(s *subject, i int) bool {
	t, last := &c[i], c.at(i-1)
	beforeNoun := c.at(c.skip(i+1, adjective&^noun)).is(noun) || c.at(i+1).is(noun|named)
	return t.is(adjective) && (len(s.terms) == 0 && !last.is(noun) || beforeNoun) ||
		t.is(noun) && last.is(named) && !c.at(i+1).is(preposition)
}

// continuesList reports whether the comma or "and" at i leads to another item of a list.
func (c clause) continuesList(s *subject, i int) bool {
	next := c.skip(i, comma|joining)
	if len(s.terms) == 0 {
		return c.at(i-1).is(adjective|capital|program) && c.at(next).is(adjective|capital|named|program) && !c.at(next).is(verb)
	}
	first := c.skip(next, article|stage)
	if s.start == 0 && c.at(first).is(noun) && c.at(first+1).is(named) {
		return true // "the functions `a` and `b`, and the constant `c`, …"
	}
	item := c.at(first)
	isNextKind := item.is(capital) && c.at(i-1).is(capital|named) && first == next
	if !item.is(named) && !isNextKind {
		return false
	}
	// After "removed the --a flag, and --b is …", --b starts a clause of its own.
	if c.at(i - 1).is(noun) {
		return s.noun.typ == changelog.Gate == (c.at(first+1).typ == changelog.Gate) || item.typ == changelog.API || !c.at(next).is(article)
	}
	return true
}
