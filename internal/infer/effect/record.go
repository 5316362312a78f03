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
	if p.isInDoubt() && !p.renamesLocally(s) {
		return
	}
	terms, replacements := s.resolve(), p.to.resolve()
	if len(terms) > 0 && p.action.Retires() && r.offerFrom < len(r.found) && r.found[len(r.found)-1].Name != terms[len(terms)-1].Name {
		r.offerFrom = len(r.found)
	}
	owners := s.within
	if len(owners) == 0 {
		owners = p.within
	}
	for i, f := range terms {
		r.apply(&f, s, p)
		f.Sentence = excerpt(sentence, len(sentence)-len(r.text)+f.at)
		f.Replacement = replacementFor(f.Name, i, len(terms), replacements)
		for _, f := range f.forEach(owners) {
			if isCertain(&f, s, p) && !r.isCleanup(&f, s) {
				r.recordForPrograms(f, slices.Concat(s.programs, p.programs))
			}
		}
	}
}

// apply gives a term what a predicate says of it.
func (r *reader) apply(f *found, s *subject, p *predicate) {
	f.Action, f.Undoes, f.Announced = p.action, p.is(undoing), r.isForecast(p, f.Name)
	f.when, f.past, f.unsupported = p.when, p.isHistory(), p.is(noLonger)
	f.Vague = f.Type == changelog.Name && (!f.typed || s.unknown > 0 || r.program != "")
	f.weak = f.weak && !isPlainlyRetired(f, s, p)
}

// forEach returns a name's effect once for each of the things that it belongs to.
func (f found) forEach(owners []string) []found {
	if f.Within != "" || f.Type != changelog.Name || len(owners) == 0 {
		return []found{f}
	}
	all := make([]found, len(owners))
	for i, owner := range owners {
		all[i], all[i].Within = f, owner
	}
	return all
}

// isForecast reports whether a predicate is about a later release. "Will no
// longer be served", with no date, is about this one.
func (r *reader) isForecast(p *predicate, term string) bool {
	if !p.is(future) {
		return p.is(someday) && p.action.Retires()
	}
	return !p.when.isZero() || p.is(someday) || !p.is(noLonger) || r.has(term, changelog.Deprecated)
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

// has reports whether one of the latest effects is the given one.
func (r *reader) has(name string, action changelog.Action) bool {
	return slices.ContainsFunc(r.found[max(0, len(r.found)-maxKinds):], func(f found) bool { return f.Name == name && f.Action == action })
}

// replacementFor returns the replacement of the ith of n terms: the only one, or its counterpart.
// Two lists may be in different orders, so a counterpart with none of the name's words gives way to one that ends alike.
func replacementFor(name string, i, n int, replacements []found) string {
	switch {
	case len(replacements) == n:
		words := wordsOf(name)
		isShared := func(word string) bool { return slices.Contains(words, word) }
		endsAlike := func(f found) bool { return lastWord(f.Name) == lastWord(name) }
		if j := slices.IndexFunc(replacements, endsAlike); j >= 0 && !slices.ContainsFunc(wordsOf(replacements[i].Name), isShared) {
			i = j
		}
		return replacements[i].Name
	case len(replacements) == 1, n == 1 && len(replacements) > 0:
		return replacements[0].Name
	}
	return ""
}

const joints = "-_"

func wordsOf(name string) []string {
	return strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(joints, r) })
}

func lastWord(name string) string { return name[strings.LastIndexAny(name, joints)+1:] }

// nounReach is how far from a term a noun such as "feature gate" may stand, and still show that it is one.
const nounReach = 3

// mentions keeps every term of a clause as mentioned.
func (r *reader) mentions(c clause) {
	for i := range c {
		t := &c[i]
		if !t.is(named) {
			continue
		}
		f := found{weak: t.weak, bare: !t.code, call: t.form}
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
