package effect

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"changesite/internal/changelog"
)

// record keeps what a predicate does to each term of a subject, unless there is a doubt.
func (r *reader) record(s *subject, p *predicate, sentence string) {
	if p.isInDoubt() {
		return
	}
	terms, replacements := s.resolve(), p.to.resolve()
	if len(terms) > 0 && p.action.Retires() && r.offerFrom < len(r.found) && r.found[len(r.found)-1].Name != terms[len(terms)-1].Name {
		r.offerFrom = len(r.found)
	}
	isVague := s.unknown > 0 || r.program != "" || s.withinSeveral || p.withinSeveral
	for i, f := range terms {
		f.Action, f.Undoes, f.past = p.action, p.is(undoing), p.isHistory()
		f.unsupported = p.is(noLonger)
		f.Sentence, f.when = excerpt(sentence, len(sentence)-len(r.text)+f.at), p.when
		f.Announced = r.isForecast(p, f.Name)
		if f.Replacement = replacementFor(i, len(terms), replacements); f.Within == "" && f.Type == changelog.Name {
			f.Within = p.within
		}
		f.Vague = f.Type == changelog.Name && (!f.typed || isVague)
		if isCertain(&f, s, p) {
			r.recordForPrograms(f, slices.Concat(s.programs, p.programs))
		}
	}
}

// isInDoubt reports whether a predicate is negated or hedged, retires only a
// part of its terms, or promises something other than a retirement.
func (p *predicate) isInDoubt() bool {
	if p.action.Retires() {
		return p.is(doubt) || p.narrowed || len(p.apis.terms) > 0
	}
	return p.is(doubt | future)
}

// isForecast reports whether a predicate is about a later release. "Will no
// longer be served", with no date, is about this one.
func (r *reader) isForecast(p *predicate, term string) bool {
	if !p.is(future) {
		return p.is(someday) && p.action.Retires()
	}
	return p.when != "" || p.is(someday) || !p.is(noLonger) || r.has(term, changelog.Deprecated)
}

// isCertain reports whether a clause can only mean that the term itself changes.
func isCertain(f *found, s *subject, p *predicate) bool {
	switch {
	case f.partial && (f.Action.Retires() || f.Action == changelog.Added):
		return false
	case f.Action == changelog.Renamed && (f.Replacement == "" || f.Replacement == f.Name):
		return false
	case f.Action == changelog.Removed && p.is(byDefault) && f.Type != changelog.API:
		return false
	case f.Type == changelog.API && len(p.programs) > 0:
		return false // one client drops it
	case f.Type == changelog.Name:
		return isCertainOfName(f, s, p)
	}
	return !f.Action.Retires() || p.within == "" // "--fast is removed from `defaults.env`"
}

// isCertainOfName is stricter, as a name in code can be anything.
func isCertainOfName(f *found, s *subject, p *predicate) bool {
	switch {
	case p.is(everyday):
		return s.noun.role != 0 && s.noun.role&kindNoun == 0 && (f.Action != changelog.Renamed || len(p.programs) == 0 && p.within == "")
	case f.Action == changelog.Locked:
		return s.noun.role == 0
	case f.Action == changelog.Added && p.within != "":
		return s.noun.role != 0
	}
	return true
}

// recordForPrograms keeps an effect once for each program that the sentence or the note's label gives it.
func (r *reader) recordForPrograms(f found, programs []token) {
	if f.Type != changelog.Flag && f.Type != changelog.Gate && f.typed || f.Type == changelog.API || f.Type == changelog.Metric {
		r.found = append(r.found, f)
		return
	}
	if f.Program != "" || len(programs) == 0 {
		programs = []token{{program: cmp.Or(f.Program, r.program)}}
	}
	for _, p := range programs[:min(len(programs), maxKinds)] {
		// "installer: dropped the agent's --fast flag" means that it no longer passes it.
		if f.Type == changelog.Flag && r.program != "" && !SameProgram(p.program, r.program) {
			continue
		}
		if f.Program = p.program; p.subcommand != "" && f.Type == changelog.Flag {
			f.Within = p.subcommand
		}
		r.found = append(r.found, f)
	}
}

// recordSpelled keeps the stage in "Fast Start is now beta", in case another note has a gate FastStart.
func (r *reader) recordSpelled(c clause, s *subject, p *predicate) {
	if p.is(doubt|future) || s.unknown == 0 || p.action != changelog.Alpha && p.action != changelog.Beta && p.action != changelog.Stable {
		return
	}
	var words []string
	for _, t := range c[s.start:s.end] {
		if !t.is(article|stage) && t.typ != changelog.Gate {
			words = append(words, strings.Fields(strings.ReplaceAll(t.text, "-", ""))...)
		}
	}
	for len(words) > 1 {
		f := found{weak: true, spelled: true, when: p.when}
		f.Name, f.Type = strings.Join(words, ""), changelog.Name
		f.Action, f.Undoes, f.Sentence = p.action, p.is(undoing), excerpt(r.text, 0)
		r.found = append(r.found, f)
		// The gate's name may leave out whose it is: "Agent Fast Start".
		if e := r.find(words[0]); e == nil || e.role&program == 0 {
			break
		}
		words = words[1:]
	}
}

// has reports whether one of the latest effects is the given one.
func (r *reader) has(name string, action changelog.Action) bool {
	return slices.ContainsFunc(r.found[max(0, len(r.found)-maxKinds):], func(f found) bool { return f.Name == name && f.Action == action })
}

// replacementFor returns the replacement of the ith of n terms: the only one, or its counterpart.
func replacementFor(i, n int, replacements []found) string {
	switch {
	case len(replacements) == n:
		return replacements[i].Name
	case len(replacements) == 1, n == 1 && len(replacements) > 0:
		return replacements[0].Name
	}
	return ""
}

// offers gives the latest deprecations and removals the replacement that a sentence offers.
func (r *reader) offers(c clause) {
	if r.offerFrom == len(r.found) {
		return
	}
	saysInstead := slices.ContainsFunc(c, func(t token) bool { return t.is(instead) })
	for i := 0; i < len(c) && r.offerFrom < len(r.found); i++ {
		if !c.isOffer(i) {
			continue
		}
		s := c.subject(c.skip(i+1, instead))
		offered := s.resolve()
		if r.found[r.offerFrom].Type == changelog.API && c.at(i+1).is(apiVersion) {
			r.offerVersion(c[i+1].text)
			return
		}
		if len(offered) > 0 {
			r.replace(offered, saysInstead || c[i].is(offering))
			r.offerFrom = len(r.found)
		}
		i = max(i, s.end-1)
	}
}

// isOffer is true of "use" and "should use", but not of "do not use" or "is using".
func (c clause) isOffer(i int) bool {
	if before := c.at(i - 1); c[i].is(using) {
		return !before.is(doubt|noLonger|auxiliary) || before.says("can", "should", "must")
	}
	return c[i].is(offering)
}

// offerVersion gives each API that still awaits a replacement another version of its own group.
func (r *reader) offerVersion(version string) {
	for ; r.offerFrom < len(r.found); r.offerFrom++ {
		if f := &r.found[r.offerFrom]; f.Type == changelog.API && f.Action.Retires() {
			group, _, _ := strings.Cut(f.Name, "/")
			f.Replacement = cmp.Or(f.Replacement, group+"/"+version)
		}
	}
}

// replace pairs the effects that await a replacement with what is offered.
// Unless the offer is sure, their types must agree.
func (r *reader) replace(offered []found, sure bool) {
	open := r.found[r.offerFrom:]
	places := map[string]int{}
	for _, f := range open {
		if _, seen := places[f.Name]; !seen && f.Action.Retires() {
			places[f.Name] = len(places)
		}
	}
	for i := range open {
		if f := &open[i]; f.Action.Retires() && f.Replacement == "" && (sure || f.Type == offered[0].Type) {
			if name := replacementFor(places[f.Name], len(places), offered); name != f.Name {
				f.Replacement = name
			}
		}
	}
}

// nounReach is how far from a term a noun such as "feature gate" may stand, and still show that it is one.
const nounReach = 3

// mentions keeps every term of a clause as mentioned.
func (r *reader) mentions(c clause) {
	for i := range c {
		t := &c[i]
		if !t.is(named) {
			continue
		}
		f := found{weak: t.weak}
		f.Name, f.Type, f.Action = t.text, t.typ, changelog.Mentioned
		for j := i - nounReach; j <= i+nounReach && t.typ == changelog.Name; j++ {
			near := c.at(j)
			if !near.is(noun) || near.typ != changelog.Gate && near.typ != changelog.Metric {
				continue
			}
			f.weak = f.weak && (near.typ != changelog.Gate || near.says("feature", "features"))
			if (j == i+1 || j == i-1 && !near.says("feature", "features")) && !f.weak {
				f.Name, f.Type, f.typed = typeByNoun(t.text, near.typ)
			}
		}
		r.mentioned = append(r.mentioned, f)
	}
}

// maxSentence bounds what is kept of a sentence for each term in it.
const maxSentence = 480

// excerpt returns a sentence, or its start and the part around an offset if it is very long.
func excerpt(sentence string, at int) string {
	if len(sentence) <= maxSentence {
		return sentence
	}
	const part = maxSentence / 4
	if at < 2*part {
		return cut(sentence, 0, 3*part) + " … " + cut(sentence, len(sentence)-part, len(sentence))
	}
	if at > len(sentence)-2*part {
		return cut(sentence, 0, part) + " … " + cut(sentence, len(sentence)-2*part, len(sentence))
	}
	return cut(sentence, 0, part) + " … " + cut(sentence, at-1, at+part) + " … " + cut(sentence, len(sentence)-part, len(sentence))
}

// cut returns the whole words of text[from:to].
func cut(text string, from, to int) string {
	part := text[from:to]
	if i := strings.IndexByte(part, ' '); i >= 0 && from > 0 {
		part = part[i+1:]
	}
	if i := strings.LastIndexByte(part, ' '); i >= 0 && to < len(text) {
		part = part[:i]
	}
	if !utf8.ValidString(part) {
		return strings.ToValidUTF8(part, "")
	}
	return part
}
