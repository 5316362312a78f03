package effect

import (
	"slices"
	"strings"

	"changesite/internal/changelog"
)

// readBrackets reads each bracket of a sentence as a remark on the name before it. earlier is
// what the sentences before were about.
func (r *reader) readBrackets(c clause, earlier subject) {
	last, lastIsNew := r.last, r.lastIsNew
	subjects := r.subjects
	for rest := clause(r.brackets); len(rest) > 0; {
		end := slices.IndexFunc(rest, func(t token) bool { return t.closesBracket })
		if end < 0 {
			end = len(rest) - 1
		}
		bracket := rest[:end+1]
		if rest = rest[end+1:]; !bracket[0].is(joining) {
			s := c.subjectBefore(bracket[0].at, subjects, earlier)
			if len(s.terms) > 1 && len(bracket) < len(r.brackets) {
				s = c.narrowTo(s, bracket[0].at)
			}
			r.last, r.lastIsNew = s, len(s.terms) > 0
			r.clauses(bracket, 0, true)
		}
	}
	r.last, r.lastIsNew = last, lastIsNew
}

// indexBefore returns the index of the last token before an offset, or -1.
func (c clause) indexBefore(at int) int {
	i, _ := slices.BinarySearchFunc(c, at, func(t token, at int) int { return t.at - at })
	return i - 1
}

// subjectBefore returns the subject that has the last name before an offset. It has no terms if that
// name is no subject. Where the sentence has had no name, its subject is a word such as "it", or earlier.
func (c clause) subjectBefore(at int, subjects []subject, earlier subject) subject {
	end := c.indexBefore(at)
	for i := end; i >= max(0, end-maxAsideWords); i-- {
		if !c[i].is(named) {
			continue
		}
		for _, s := range slices.Backward(subjects) {
			if s.start <= i && i < s.end {
				return s
			}
		}
		return subject{}
	}
	return earlier
}

// narrowTo keeps only the term that stands right before an offset, if one does: "`a` (removed) and `b` (deprecated)".
func (c clause) narrowTo(s subject, at int) subject {
	before := c.at(c.indexBefore(at))
	if i := slices.IndexFunc(s.terms, func(t term) bool { return t.at == before.at }); i >= 0 {
		s.terms = s.terms[i : i+1 : i+1]
	}
	return s
}

// alias is a name that prose has for what users write otherwise: "the TideFS driver (`acme.io/tidefs`)".
type alias struct {
	name string // as users write it: tidefs
	full string // acme.io/tidefs
}

// findAliases makes a sure name of each word that a bracket of one name spells out, and keeps the pair.
func (r *reader) findAliases(c clause) {
	const reach = 4
	for i := range r.brackets {
		t, b := &r.brackets[i], clause(r.brackets)
		_, short, hasPath := strings.Cut(t.text, "/")
		if !hasPath || !t.code || t.typ != changelog.Name || !b.at(i+1).closesBracket || i > 0 && !b[i-1].closesBracket {
			continue
		}
		end := c.indexBefore(t.at)
		for j := end; j > max(-1, end-reach); j-- {
			if word := &c[j]; strings.EqualFold(word.text, short) && (word.is(named) || word.isUnknown()) {
				word.role, word.typ, word.code, word.weak = named, changelog.Name, true, false
				r.aliases = append(r.aliases, alias{short, t.text})
			}
		}
	}
}
