package effect

import (
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/text/english"
)

// isCleanup reports whether a removal or rename is of the program's insides or data, which users never write.
func (r *reader) isCleanup(f *found, s *subject) bool {
	switch {
	case !f.Action.Ends() || f.Type != changelog.Name || s.wasDeprecated:
		return false
	case s.isOnPaper, f.renamesBranch(s):
		return true
	case s.isSetting:
		return r.chore && !r.breaking && s.isNeedless && f.isOfClass()
	case isFile(f.Name):
		return s.noun.role == 0
	case r.breaking || r.chore:
		return !r.breaking
	case f.leavesList(s, r.tokens):
		return true
	case s.isLocal && f.Name != strings.ToUpper(f.Name):
		return f.Action == changelog.Removed && !strings.ContainsAny(f.Name, "._")
	}
	return s.isNeedless && f.Within == "" && f.mayBeLocal(s)
}

// isOfClass is true of "the `Pool.idle` field", which is code, though settings are called fields too.
func (f *found) isOfClass() bool {
	return (f.head == "field" || f.head == "property") && isUpper(f.Name[0]) && strings.Contains(f.Name, ".")
}

// leavesList reports whether a removed name only leaves a list of words, as in
// "remove `a`, add `b` to the list of tags" and "adjust the tag regex (remove `a`)".
func (f *found) leavesList(s *subject, c clause) bool {
	if f.Action != changelog.Removed || s.noun.role != 0 || f.Within != "" {
		return false
	}
	adds := false
	for i := range c {
		adds = adds || c[i].action == changelog.Added
		if adds && c[i].is(named) && c.at(i+1).says("to") && c.isListOfWords(c.subject(i+2).end-1) {
			return true
		}
	}
	return c.isListOfWords(c.indexBefore(f.at))
}

// isListOfWords is true of the "list" of "list of tags". What leaves a list of options or arguments is gone.
func (c clause) isListOfWords(i int) bool {
	t := c.at(i)
	isList := strings.HasSuffix(t.text, "list") && !t.is(named) || t.says("regex", "regexp")
	isOfThings := c.at(i-1).is(noun) || c.at(i+1).says("of") && c.subject(i+2).noun.role != 0
	return isList && !isOfThings && !c.at(i+1).is(article) // "to list the pods"
}

// renamesBranch is true of "rename `master` to `main`", where no noun or owner shows the names to be the product's.
func (f *found) renamesBranch(s *subject) bool {
	return s.noun.role == 0 && !s.unfamiliar && f.Within == "" &&
		slices.Contains(english.Branches, f.Name) && slices.Contains(english.Branches, f.Replacement)
}

// mayBeLocal reports whether nothing shows a name to be a part of the product's interface.
func (f *found) mayBeLocal(s *subject) bool {
	return isPlainWord(f.Name) || f.bare && s.noun.role == 0 && !strings.ContainsAny(f.Name, ".:")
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
		s.isOnPaper = s.isOnPaper || t.isOneOf(english.OnPaper)
		s.isLocal = s.isLocal || t.says("variable", "variables", "var", "vars") && c.at(i-1).is(named)
		s.wasDeprecated = s.wasDeprecated || t.is(adjective) && isRetiredAlready(t)
		s.isPlatform = s.isPlatform || t.says("support for")
		s.isUse = s.isUse || t.says("use of", "ability to use")
	}
}
