package effect

import (
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/text/english"
)

// resolve returns the subject's terms, with the types that their nouns give them.
func (s *subject) resolve() []found {
	var terms, apis []found
	kinds := slices.Clone(s.kinds)
	hasAPI := s.has(changelog.API)
	for _, t := range s.terms {
		f := s.untyped(t, hasAPI)
		isKind := t.noun.role&(noun|kindNoun) != noun
		switch {
		case t.typ == changelog.API && isKind:
			f.typed, apis = true, append(apis, f)
			continue
		case t.typ == changelog.API: // "the batch/v1 backoff field" is about the field
			continue
		case hasAPI && isKind && t.typ == changelog.Name && !strings.ContainsAny(t.text, "._/"):
			kinds = append(kinds, t.text)
			continue
		case t.typ == changelog.Name || t.typ == changelog.Metric && t.noun.typ == changelog.Name:
			f.Name, f.Type, f.typed = typeByNoun(t.text, t.noun.typ)
		}
		terms = append(terms, f)
	}
	return append(terms, forEachKind(apis, kinds)...)
}

// untyped returns one of the subject's terms with the type that its spelling alone gives it.
func (s *subject) untyped(t term, hasAPI bool) found {
	isOneVersion := s.versioned && !hasAPI && t.typ == changelog.Name && t.noun.typ != changelog.Gate
	f := found{at: t.at, weak: t.weak && t.noun.role == 0, bare: !t.code, head: english.NameStem(s.head)}
	f.partial = t.partial || isOneVersion || t.possessive
	f.Term = changelog.Term{Name: t.text, Type: t.typ, Within: t.subcommand}
	if f.Program = t.program; t.partial {
		f.Form = t.form
	}
	return f
}

// forEachKind returns each API once for each kind, or as it is if there are no kinds.
func forEachKind(apis []found, kinds []string) []found {
	if len(kinds) == 0 {
		return apis
	}
	var all []found
	for _, api := range apis {
		for _, kind := range kinds[:min(len(kinds), maxKinds)] {
			api.Within = kind
			all = append(all, api)
		}
	}
	return all
}

// typeByNoun returns the name and type of a term that a noun describes, and whether the noun settles it.
func typeByNoun(name string, noun changelog.TermType) (string, changelog.TermType, bool) {
	n := countCharacters(name)
	switch {
	case noun == changelog.Flag && n.hyphens+n.dots > 0 && n.upper+n.slashes+n.underscores == 0:
		return "--" + name, changelog.Flag, true
	case noun == changelog.Gate && n.slashes == 0, noun == changelog.Metric && n.underscores+n.dots > 0:
		return name, noun, true
	}
	return name, changelog.Name, noun == changelog.Name
}
