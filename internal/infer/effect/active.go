package effect

import (
	"slices"

	"changesite/internal/changelog"
)

// active reads a clause that starts with its verb: "Removed the --fast flag".
func (r *reader) active(c clause, i int, s *subject) (end int, ok bool) {
	var p predicate
	i = c.beforeVerb(&p, i)
	t := c.at(i)
	if p.is(noLonger) {
		return r.givesUp(c, i, s), true
	}
	if !t.is(verb | moving) {
		return i, false
	}
	p.drops = c.opensWithDrop(i)
	i = c.objectOf(i)
	object := c.subject(i)
	if object.end == i && i < len(c) || t.is(adjective) && c.at(object.end).is(auxiliary) {
		return i, false // "and removed in 1.2", "Deprecated flags are gone"
	}
	r.adopt(c, &object)
	p.role, p.action, i = p.role|t.role&^participle, t.action, object.end
	switch {
	case t.is(moving):
		i = c.destination(&p, c.pastAside(i))
	case t.is(switching):
		p.action = ""
		i = c.switched(&p, t.action, i)
	}
	if *s = object; p.action == "" {
		return object.end, true
	}
	c.complements(&p, i)
	c.sharedPlace(&p)
	r.state(c, s, &p)
	if p.action == changelog.Added && object.stage != "" && object.stage != changelog.Stable {
		p.action = object.stage
		r.record(s, &p, r.text)
	}
	if t.is(moving) {
		return r.alsoMoved(c, s, p.end), true
	}
	return p.end, true
}

// givesUp reads what follows "we no longer" at i, and returns its end. To stop using a
// function is no news for users, but an environment variable that is not read is gone.
func (r *reader) givesUp(c clause, i int, s *subject) int {
	*s = c.subject(i + 1)
	isVariable := slices.ContainsFunc(c[min(s.start, len(c)):min(s.end, len(c))], func(t token) bool { return t.says("environment") })
	if c.at(i).says("support", "accept") && s.noun.role != 0 || c.at(i).says("use", "read") && isVariable {
		p := predicate{action: changelog.Removed, role: noLonger | verb}
		r.adopt(c, s)
		c.complements(&p, s.end)
		r.record(s, &p, r.text)
	}
	return s.end
}

func (c clause) opensWithDrop(i int) bool {
	return c[i].says("drop", "drops", "dropped") && (i == 0 || c[i-1].is(colon|speaker|pause))
}

// objectOf returns where the object of the verb at i starts: "removed: x", "renamed the flag from x".
func (c clause) objectOf(i int) int {
	if c.at(i+1).is(colon) || c[i].action == changelog.Renamed && c.at(c.skip(i+1, noun)).says("from") {
		return c.skip(i+1, noun) + 1
	}
	// In "rename widget `a` to `b`", the two names show that the word before them is their noun.
	hasTwoNames := c.at(i+2).is(named) && c.at(i+2).code && c.at(i+3).leadsToNewName() && c.at(i+4).is(named)
	if hasTwoNames && c[i].action == changelog.Renamed && !c[i].is(everyday) && c[i+1].isUnknown() && c[i+1].namesThing() {
		return i + 2
	}
	return i + 1
}

// movesWithoutVerb reports whether a sentence opens like "Feature gate X to beta", which leaves out "promote".
func (c clause) movesWithoutVerb(s *subject) bool {
	opens := s.start == 0 || c.at(s.start-1).is(colon)
	return opens && len(s.terms) > 0 && s.noun.typ == changelog.Gate && c.at(s.end).says("to") && c.at(s.end+1).is(stage)
}

// movedWithoutVerb reads such a sentence, and returns its end. If a verb follows, the words were only its subject.
func (r *reader) movedWithoutVerb(c clause, s *subject) int {
	var p predicate
	end := c.destination(&p, s.end)
	if c.complements(&p, end); p.end < len(c) && !c[p.end].is(comma|joining|pause) {
		return p.end
	}
	r.record(s, &p, r.text)
	return r.alsoMoved(c, s, p.end)
}

// alsoMoved reads the "and y to beta" of "promoted x to stable and y to beta", and returns its end.
func (r *reader) alsoMoved(c clause, s *subject, i int) int {
	for c.at(i).is(comma | joining) {
		var p predicate
		next := c.subject(c.skip(i, comma|joining))
		end := c.destination(&p, next.end)
		if len(next.terms) == 0 || !c.at(next.end).says("to") || p.action == "" {
			break
		}
		if next.noun.role == 0 && s.noun.typ == changelog.Gate {
			next.describe(s.noun) // "gates x to stable and y to beta"
		}
		r.adopt(c, &next)
		c.complements(&p, end)
		*s, i = next, p.end
		r.record(s, &p, r.text)
	}
	return i
}

// sharedPlace finds the place of a list that goes on in plain words: "remove `a`, `b` and their helpers from `pkg`".
func (c clause) sharedPlace(p *predicate) {
	if p.action != changelog.Removed || len(p.within) > 0 || !c.at(p.end).is(comma|joining) {
		return
	}
	for i := p.end; i < min(len(c), p.end+maxAsideWords); i++ {
		t := &c[i]
		if t.says("from") && i+2 == len(c) && c[i+1].is(named) && c[i+1].typ == changelog.Name {
			p.within = []string{c[i+1].text}
		}
		if !t.is(comma|joining|article|noun|adjective) && !t.isUnknown() || t.is(verb) {
			return
		}
	}
}

// beforeVerb reads what may precede an active verb, as in "tidectl now" or "we will", and returns its end.
func (c clause) beforeVerb(p *predicate, i int) int {
	if c.at(i).is(program) && c.at(c.skip(i+1, adverb)).is(verb) {
		p.programs, i = c[i:i+1:i+1], i+1
	}
	if c.at(i - 1).is(speaker) {
		for ; c.at(i).is(leadsVerb); i++ {
			p.role |= c[i].role
		}
	}
	return c.skip(i, adverb)
}
