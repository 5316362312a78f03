package effect

import (
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/text/english"
)

// isPlainlyRetired reports whether a sentence shows that a word like FlameListener is a name: it is all that a verb of retiring has.
func isPlainlyRetired(f *found, s *subject, p *predicate) bool {
	return f.Action.Retires() && s.unknown == 0 && !s.isPlatform && !p.is(everyday|noLonger) && len(p.within) == 0
}

// isInDoubt reports whether a predicate is negated or hedged, retires only a
// part of its terms, or promises something other than a retirement.
func (p *predicate) isInDoubt() bool {
	if p.action.Retires() {
		return p.is(doubt) || p.narrowed || len(p.apis.terms) > 0
	}
	return p.is(doubt|future) || p.stays
}

// renamesLocally is true of "rename `Joiner` to `Merger` in the metric SDK": a name that is no plain word has only one place.
func (p *predicate) renamesLocally(s *subject) bool {
	isShared := func(t term) bool { return t.typ != changelog.Name || isPlainWord(t.text) && !isUpper(t.text[0]) }
	return p.action == changelog.Renamed && p.isLocal && !p.is(doubt|everyday) && len(p.apis.terms) == 0 &&
		!slices.ContainsFunc(s.terms, isShared)
}

// isCertain reports whether a clause can only mean that the term itself changes, or the form of it that is written.
func isCertain(f *found, s *subject, p *predicate) bool {
	switch {
	case isAboutPart(f, s):
		return false
	case f.Action == changelog.Renamed && f.Replacement == "", f.Replacement == f.Name, f.Action == changelog.Renamed && f.isReused():
		return false
	case f.Action == changelog.Removed && p.is(byDefault) && f.Type != changelog.API:
		return false
	case f.Action == changelog.Removed && s.head == "features" && s.isOfMany():
		return false // "the `oilcan` features" are those of a library
	case f.Type == changelog.API && len(p.programs) > 0:
		return false // one client drops it
	case f.Type == changelog.Name:
		return isCertainOfName(f, s, p)
	}
	return !f.Action.Retires() || len(p.within) != 1 // "--fast is removed from `defaults.env`"
}

// isReused is true of "rename `open` to `try_open` and add a new `open`", after which the name still works.
func (f *found) isReused() bool {
	_, added, _ := strings.Cut(f.Sentence, " and add")
	own := f.Name[strings.LastIndexAny(f.Name, ".:")+1:]
	for _, code := range english.CodeSpans(added) {
		if name := Spelled(withoutKeyword(code)); name == own || name == f.Name {
			return !strings.Contains(added, "alias") // an alias is a deprecation
		}
	}
	return false
}

// isAboutPart reports whether an effect is on one use of its term, and has no form to show for that.
func isAboutPart(f *found, s *subject) bool {
	if s.isUse && f.Action != changelog.Deprecated && !f.Announced {
		return true // "use of x is removed" leaves x
	}
	return f.partial && (f.Action.Retires() && f.Form == "" || f.Action == changelog.Added)
}

// isCertainOfName is stricter, as a name in code can be anything.
func isCertainOfName(f *found, s *subject, p *predicate) bool {
	hasNoun, isPlaced := s.noun.role != 0, len(p.within) > 0
	switch {
	case s.unfamiliar && (!f.Action.Retires() || f.Action == changelog.Removed && isPlaced && !s.wasDeprecated):
		return false
	case isPlaced && f.Action == changelog.Removed && s.isOfMany():
		return false
	case p.is(everyday):
		return isNoData(f, s, p)
	case f.Action == changelog.Locked:
		return !hasNoun
	case isPlaced && (f.Action == changelog.Added || f.Action == changelog.Removed && isUsedIn(f, p.within[0])):
		return hasNoun // "remove Context from Listener" may only stop using it there
	}
	return true
}

// isOfMany is true of "`Any` types", which are uses of the name.
func (s *subject) isOfMany() bool {
	head := token{text: s.head}
	return len(s.terms) == 1 && head.isPlural()
}

// isNoData reports whether a verb such as "delete" is said of a name, and not of what the program does at run time.
func isNoData(f *found, s *subject, p *predicate) bool {
	if p.drops && !f.bare && len(p.within) == 0 {
		return true
	}
	return s.noun.role != 0 && s.noun.role&kindNoun == 0 && (f.Action != changelog.Renamed || len(p.programs)+len(p.within) == 0)
}

// isUsedIn reports whether a name looks like one that its place uses, and not like one of the place's own parts.
func isUsedIn(f *found, place string) bool {
	return f.bare && isUpper(f.Name[0]) || strings.Contains(f.Name, "::") && strings.Contains(place, "::")
}
