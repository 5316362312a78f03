package effect

import (
	"slices"
	"strings"

	"changesite/internal/changelog"
)

// leadIn is a heading or a sentence whose verb holds for the list under it.
type leadIn struct {
	text   string
	action changelog.Action // Mentioned, over a list of replacements
	role   role
	when   namedRelease
	typ    changelog.TermType
	within string // what the listed names belong to
}

func (l leadIn) predicate() predicate {
	if l.action == changelog.Mentioned {
		return predicate{}
	}
	p := predicate{action: l.action, role: l.role, when: l.when}
	if l.within != "" {
		p.within = []string{l.within}
	}
	return p
}

// item reads a line under a lead-in, and reports whether it is a bare list of terms.
func (r *reader) item(c clause, start int) bool {
	if r.leadIn.action == "" && r.roles&arrow == 0 {
		return false
	}
	s, p := c.subject(start), r.leadIn.predicate()
	if p.action.Retires() {
		s, p.to = c.succession(s)
	}
	if c.isSentence(s) {
		return false
	}
	if r.leadIn.typ != "" {
		s.describe(meaning{role: noun | kindNoun, typ: r.leadIn.typ})
	}
	if c.at(s.end).is(arrow) && len(s.terms) == 1 {
		if p.to = c.subject(s.end + 1); p.action == "" && s.has(changelog.Metric) && p.to.has(changelog.Metric) {
			p.action = changelog.Renamed
		}
		s.end = p.to.end
	} else if c.hasOwnVerb(s.end) {
		return false
	}
	if len(s.terms) == 0 || p.action == "" {
		r.leadIn = r.leadIn.afterOtherLine()
		return false
	}
	c.complements(&p, s.end)
	r.adopt(c, &s)
	s.wasDeprecated = true // the list is meant for users
	r.record(&s, &p, strings.TrimSpace(r.leadIn.text+" "+r.text))
	return true
}

// succession returns the old and the new names of "`new` is now preferred over `old`". Any other line is about s.
func (c clause) succession(s subject) (old, successor subject) {
	if i := c.skip(s.end, auxiliary|adverb); len(s.terms) > 0 && c.at(i).is(succeeding) {
		return c.subject(i + 1), s
	}
	return s, subject{}
}

// switchList reads a sentence that opens a list without a verb for it. It may go on with the
// last retirement, or list the replacements, to which no lead-in above applies.
func (r *reader) switchList(c clause, isInList bool) {
	if !strings.HasSuffix(r.text, ":") && !slices.ContainsFunc(c, func(t token) bool { return t.says("the following") }) {
		return
	}
	isNew := func(t token) bool {
		return t.is(offering|using|instead) || t.action == changelog.Added ||
			t.says("new", "replacement", "replacements", "convert", "migrate")
	}
	first := slices.IndexFunc(c, func(t token) bool { return isNew(t) || t.action.Retires() })
	switch p := &r.retired; {
	case p.action != "" && len(c) == 3 && c[1].says("includes", "include"):
		r.leadIn = leadIn{text: r.retiredText + " " + r.text, action: p.action, role: p.role | colon, when: p.when}
	case isInList && first >= 0 && isNew(c[first]) && !c.at(first+1).says("deprecations", "removals"):
		r.leadIn = leadIn{action: changelog.Mentioned, role: colon}
	}
}

// hasOwnVerb reports whether the words after a list item's terms, which end at i, say what happens to them.
func (c clause) hasOwnVerb(i int) bool {
	isPastVerb := func(t token) bool { return t.is(participle) && t.is(verb) }
	return c.at(i).is(leadsVerb|participle|moving|verb) || !c.at(i).is(pause|colon|comma) && slices.ContainsFunc(c[i:], isPastVerb)
}

// isSentence reports whether a line that opens with s is a whole sentence, and not an item of a list.
func (c clause) isSentence(s subject) bool {
	if c.at(s.start).says("use of") || s.unfamiliar && s.end < len(c) && !c[s.end].is(pause|comma|colon|offering) {
		return true
	}
	if c.at(s.end).is(pause) && c.at(s.end+1).isUnknown() { // "`x` - its default is removed"
		if other := c.subject(s.end + 1); c.at(other.end).is(auxiliary) && c.predicate(other.end).action.Retires() {
			return true
		}
	}
	return c.at(s.start).is(verb) && c.at(s.start+1).is(article) || c.at(s.end).is(comma) && c.predicate(c.verbOf(&s)).action != ""
}

// afterOtherLine returns the lead-in that holds after a line that is no list of terms.
func (l leadIn) afterOtherLine() leadIn {
	if l.role&colon != 0 {
		return l // it ended in a colon, and a list may hold other things than terms
	}
	return leadIn{}
}

func offersOther(t token) bool { return t.is(offering | using | comma | pause | condition | reason) }

// announce reads a clause whose terms follow in a list, in its own sentence or under it.
func (r *reader) announce(c clause, s *subject, p *predicate) {
	rest := c[min(p.end, len(c)):]
	list := rest.listStart(s)
	// "These flags are removed:", or a bare "Removed:"
	hasNoun := s.noun.role != 0 && s.unknown <= maxUnknownWords && list == 0
	isBare := s.unknown == 0 && len(rest) == 0 && strings.HasSuffix(r.text, ":")
	if announces := s.following || hasNoun || isBare; !announces || p.narrowed {
		return
	}
	if list >= 0 && list+1 < len(rest) {
		listed := rest.subject(list + 1)
		listed.describe(s.noun)
		listed.programs = s.programs
		r.record(&listed, p, r.text)
	} else if list >= 0 || len(rest) == 0 {
		r.leadIn = leadIn{text: r.text, action: p.action, role: p.role | colon, when: p.when, typ: s.noun.typ}
		if owners := slices.Concat(s.within, p.within); len(owners) == 1 {
			r.leadIn.within = owners[0]
		}
		if programs := slices.Concat(s.programs, p.programs); len(programs) == 1 {
			r.program = programs[0].program
		}
	}
}

// listStart returns the index of the token before a list of the subject's terms, or -1.
func (c clause) listStart(s *subject) int {
	if i := slices.IndexFunc(c[:min(len(c), maxAsideWords)], func(t token) bool { return t.is(colon) }); i >= 0 || !s.following {
		return i
	}
	// The colon may be left out: "the following flags are removed with the shim `--a`, `--b`".
	first := slices.IndexFunc(c, func(t token) bool { return t.is(named) })
	if first > 0 && c[first].typ == s.noun.typ && !slices.ContainsFunc(c[:first], offersOther) {
		return first - 1
	}
	return -1
}
