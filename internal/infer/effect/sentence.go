package effect

import (
	"cmp"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/text/english"
)

// found is an effect as read from one text, before its release and the other notes are taken into account.
type found struct {
	changelog.Effect
	at      int          // the term's offset in its sentence
	when    namedRelease // the release that the sentence gives for it
	past    bool         // "was removed in 1.2"
	typed   bool         // a noun says what type the term has
	weak    bool         // it counts only if another note shows that it is a term
	spelled bool         // in words, as "Topology Manager" is
	bare    bool         // it is not written as code
	head    string       // its noun, in the singular
	call    string       // a mention as written, if it has arguments or a value
	partial bool         // it is about one value of the term, such as --mode=fast
	// unsupported marks "no longer supported", which is also said of what still works.
	unsupported bool
}

// setting is the context that the headings and the prose above a text give it.
type setting struct {
	leadIn   leadIn
	program  string
	aside    bool // the text is about docs or tests, so it has no effects
	chore    bool // the text is about the program's insides
	breaking bool // its author marks it as a breaking change
}

// reader finds the effects of one text after another.
type reader struct {
	tokenizer
	setting
	found, mentioned []found

	last        subject   // the latest subject that had terms
	lastIsNew   bool      // no other subject has come since
	subjects    []subject // those of the sentence that have terms
	aliases     []alias
	retired     predicate // the latest retirement that named no term, for "This includes:"
	opening     predicate // what the sentence's first phrase says of its first verb
	retiredText string
	offerFrom   int // the effects from here on can still get a replacement
}

// readSentence reads the tokenizer's sentence.
func (r *reader) readSentence(opensLine bool) {
	c := clause(r.tokens)
	start := r.labels(c)
	r.findAliases(c)
	// Skip the many sentences that name no term, refer to no earlier one, and introduce no list.
	mayMatter := r.roles&(named|stage|colon|participle|apiVersion) != 0 || len(r.last.terms) > 0 || r.leadIn.action != ""
	if mayMatter && !r.aside && !c.quotesReverted(start) {
		var earlier subject
		if r.subjects = r.subjects[:0]; r.lastIsNew {
			earlier = r.last
		}
		if isInList := r.leadIn.action != ""; !opensLine || !r.item(c, start) {
			r.switchList(c[start:], isInList)
			r.clauses(c, start, false)
		}
		if !r.lastIsNew {
			earlier = subject{}
		}
		r.readBrackets(c, earlier)
		r.offers(c)
		r.offers(r.brackets)
	}
	if r.roles&named != 0 {
		r.mentions(c)
		r.mentions(r.brackets)
	}
	r.mentions(r.quoted)
}

// quotesReverted reports whether the sentence at i is like `Revert "Promote x to beta"`, whose verb no longer holds.
func (c clause) quotesReverted(i int) bool {
	next := c.at(i + 1)
	return c.at(i).is(reverting) && next.is(verb|moving) && isUpper(next.text[0])
}

// maxLabelWords is the length of a label such as "Remote write:".
const maxLabelWords = 3

// labels reads the labels that open a sentence, such as "tide-agent:", and returns where they end.
func (r *reader) labels(c clause) (start int) {
	for i := 0; i < len(c)-1 && i <= start+maxLabelWords; i++ {
		if c[i].is(verb | auxiliary | condition) {
			break
		}
		if !c[i].is(colon) {
			continue
		}
		if r.leadIn.action != "" && c[start].is(named) && c.isVerbWithoutTerm(i+1) {
			break // "`x`: removed", in a list
		}
		if c[start].is(program) {
			r.program = c[start].program
		}
		r.aside = r.aside || i > start && c.skip(start, aside) == i
		r.chore = r.chore || start == 0 && c[1].is(colon|comma) && c[0].isOneOf(english.Chores)
		start = i + 1
	}
	return start
}

// isVerbWithoutTerm reports whether c[i] is a verb that has no term as its object.
func (c clause) isVerbWithoutTerm(i int) bool {
	return c.at(i).is(participle|auxiliary) && !c.at(c.skip(i+1, adjective|article)).is(named)
}

// clauses reads each main clause from i on. If carried is set, a clause without a subject takes the last one.
func (r *reader) clauses(c clause, i int, carried bool) {
	var s subject
	r.opening = predicate{}
	switch {
	case carried && r.lastIsNew:
		s = r.last
	case c.at(i).is(preposition):
		i = r.readOpening(c, i)
	default:
		i = c.pastAction(i)
	}
	for i < len(c) {
		if c[i].says("or") && slices.ContainsFunc(c[max(0, i-maxLabelWords):i], func(t token) bool { return t.is(doubt) }) {
			s = subject{} // "will not graduate or be enabled"
		}
		i = c.skip(i, comma|joining|pause|colon|speaker)
		if c.at(i).is(condition) {
			return
		}
		end := r.clause(c, i, &s)
		for i = max(end, i+1); i < len(c) && !c[i].is(comma|joining|pause|colon); i++ {
			if c[i].is(condition|relative|reason) && !c.isIntroduction(i) {
				// Nothing tells where a subordinate clause ends, short of a pause.
				for s = (subject{}); i+1 < len(c) && !c[i+1].is(pause); {
					i++
				}
			}
		}
	}
}

// pastAction returns where the verb of "Passing x to `a`, `b` and `c` is deprecated" stands, as
// none of those names is its subject. For any other clause it returns i.
func (c clause) pastAction(i int) int {
	if !c.at(i).says("passing", "calling", "using", "accessing", "specifying", "defining", "returning", "subclassing", "overriding") {
		return i
	}
	return i + max(0, slices.IndexFunc(c[i:], func(t token) bool { return t.is(auxiliary) }))
}

// readOpening reads a phrase such as "After two releases," at i, and returns its end. "In 1.2," and "In `pkg`," hold for the first verb.
func (r *reader) readOpening(c clause, i int) int {
	end := i + slices.IndexFunc(c[i:min(len(c), i+maxAsideWords/3)], func(t token) bool { return t.is(comma) })
	if end > i && c[i].says("in") {
		if when, after := c.date(i + 1); after == end {
			r.opening.when = when
		} else if end == i+2 && c[i+1].is(named) && c[i+1].typ == changelog.Name {
			r.opening.within = []string{c[i+1].text}
		}
	}
	return end + 1
}

// isIntroduction reports whether the word at i only gives a date: "as of 1.2", "since 1.2".
func (c clause) isIntroduction(i int) bool { return c.at(c.skip(i, preposition)).is(number) }

// clause reads one clause, and returns its end. s is the subject so far.
func (r *reader) clause(c clause, i int, s *subject) int {
	if end, ok := r.active(c, i, s); ok {
		return end
	}
	if next := c.skip(i, adverb); c.at(next).is(article | named) {
		i = next
	}
	if !c.at(i).is(leadsVerb|participle|moving|switching) || c.at(i).is(adjective) && c.at(i+1).is(named|noun|adjective) {
		*s = c.subject(i)
		if i = r.open(c, s); c.movesWithoutVerb(s) {
			return r.movedWithoutVerb(c, s)
		}
	}
	// A relative clause may have hidden where the subject ends, so a verb can follow a verb.
	for {
		p := c.predicate(i)
		if p.action == "" {
			if !c.at(i).is(auxiliary) && !c.at(i-1).is(joining) {
				*s = subject{}
			}
			return i
		}
		s.shareDate(&p)
		r.state(c, s, &p)
		if i = p.end; !c.at(i).is(auxiliary | future) {
			return i
		}
	}
}

// open takes up the subject of a clause, and returns where its verb starts.
func (r *reader) open(c clause, s *subject) int {
	r.adopt(c, s)
	i := c.verbOf(s)
	// "x, and the corresponding classes y and z, are removed"
	if j := s.reach; i > j && c.at(j+1).is(joining) {
		if other := c.subject(j + 2); other.end == i-1 {
			p := c.predicate(i)
			if p.action.Retires() {
				r.record(&other, &p, r.text)
			}
		}
	}
	return i
}

// shareDate dates the second verb of "was promoted in 1.2, but turned off by default" like the first.
func (s *subject) shareDate(p *predicate) {
	switch {
	case p.is(past):
		s.when = p.when
	case p.when.isZero() && !p.is(auxiliary|adverb) && !p.action.Retires():
		p.when = s.when
	}
}

// pastAside returns the index after a remark between commas at i, or else i.
func (c clause) pastAside(i int) int {
	if c.at(i).is(comma) {
		for j := i + 1; j < min(len(c), i+maxAsideWords); j++ {
			if c[j].is(comma) {
				return j + 1
			}
		}
	}
	return i
}

const maxAsideWords = 24

// verbOf returns where the verb of a subject starts, past what else describes
// the subject: "in tool", ", unused since 1.2,", "that graduated in 1.2".
func (c clause) verbOf(s *subject) int {
	i := c.pastPlaces(s)
	s.reach, s.isQualified = i, i > s.end && !c.at(s.end).says("in")
	startsOtherSubject := c.at(i+1).is(joining|article|pronoun) && !c.at(i+3).says("corresponding", "associated")
	if j := c.pastAside(i); j > i && c.at(j).is(auxiliary) && !startsOtherSubject {
		return j
	}
	if c.at(i).is(relative) {
		for j := i + 2; j < min(len(c), i+maxAsideWords) && !c[j].is(pause|condition); j++ {
			if (c[j].is(auxiliary) || c[j].says("now")) && !c[j-1].is(leadsVerb|joining|relative|pronoun|noun) {
				return j
			}
		}
	}
	return i
}

// pastPlaces reads the phrases after a subject that say where its terms are, and returns their end.
func (c clause) pastPlaces(s *subject) int {
	i := s.end
	for c.at(i).is(preposition) && !c.at(i).is(condition) {
		var p predicate
		object := c.subject(i + 1)
		if object.end == i+1 {
			break
		}
		isPlace := p.locate(&c[i], &object, c.at(object.end-1)) || s.noun.typ == changelog.Gate || c[i].says("on", "of") && s.noun.role != 0
		if !isPlace || len(p.apis.terms) > 0 {
			s.terms = nil // "--mode with a path is deprecated"
		}
		if s.programs = append(s.programs, p.programs...); !s.has(changelog.Flag) {
			s.within = p.within
		}
		if i = object.end; c.at(i).is(joining) && c.at(i+1).isUnknown() && c.at(i+2).is(comma) {
			i += 2 // "on app and plugin,"
		}
	}
	return i
}

// adopt gives a subject such as "this flag" the terms that it stands for, and remembers one that has its own.
func (r *reader) adopt(c clause, s *subject) {
	switch {
	case len(s.terms) > 0:
		s.noteWords(c)
		r.last, r.lastIsNew, r.subjects = *s, true, append(r.subjects, *s)
	case s.isOneVersionOf(&r.last):
		r.lastIsNew = false
	case s.pointing && s.noun.role == 0 && r.lastIsNew, s.pointing && s.noun.role != 0 && r.last.canBe(s.noun):
		noun, end := s.noun, s.end
		if *s = r.last; noun.role != 0 && noun.typ != changelog.Name {
			s.terms = slices.Clone(s.terms)
			s.describe(noun)
		}
		s.end, s.stage, s.when, r.lastIsNew = end, "", namedRelease{}, true
	default:
		r.lastIsNew = false
	}
}

// isOneVersionOf is true of "the alpha API" after "the Buoy API is now beta". The kind itself stays.
func (s *subject) isOneVersionOf(last *subject) bool {
	return s.pointing && s.stage != "" && s.noun.role&kindNoun != 0 && last.has(changelog.Name) && last.stage != s.stage
}

// canBe reports whether a noun can stand for the subject.
func (s *subject) canBe(n meaning) bool {
	switch {
	case len(s.terms) == 0:
		return false
	case s.has(changelog.Flag):
		return n.typ == changelog.Flag || n.typ == changelog.Name && n.role&kindNoun == 0
	case s.has(changelog.API):
		return n.role&kindNoun != 0
	case s.noun.role == 0:
		return s.noun == n || n.typ != changelog.Flag && n.role&kindNoun == 0
	}
	return s.noun == n || s.noun.typ == changelog.Gate && n.typ == changelog.Flag
}

// isServedFromAPI is true of "Job objects are removed from batch/v1beta1", which is about that API.
func (s *subject) isServedFromAPI(p *predicate) bool {
	isKinds := s.noun.role&kindNoun != 0 && !s.has(changelog.API) && len(s.terms)+len(s.kinds) > 0
	return len(p.apis.terms) > 0 && (p.is(working) || isKinds) && (s.namesKinds() || s.has(changelog.API))
}

func (t *token) leadsToNewName() bool { return t.says("to") || t.is(arrow) }

// state records what a clause says. If its terms are still to come, it is a lead-in.
func (r *reader) state(c clause, s *subject, p *predicate) {
	p.when = cmp.Or(p.when, r.opening.when)
	if len(p.within) == 0 && s.has(changelog.Name) {
		p.within = r.opening.within
	}
	r.opening = predicate{}
	if p.action == changelog.Renamed && r.retired.action == changelog.Removed && strings.Contains(r.retiredText, "deprecated") {
		p.role &^= everyday // after "Remove deprecated code.", "`a` is replaced by `b`" is about the name
	}
	if len(p.from.terms) > 0 && len(s.terms) == 0 {
		p.from.describe(s.noun)
		s = &p.from
	}
	if s.isServedFromAPI(p) {
		served := p.apis
		served.terms, served.kinds, p.apis = slices.Concat(served.terms, s.terms), s.kinds, subject{}
		s = &served
	}
	if len(s.terms) > 0 || p.is(doubt) {
		r.record(s, p, r.text)
		// In "renamed A to B and C to D", C is no new name.
		for p.action == changelog.Renamed && len(s.terms) == 1 && len(p.to.terms) == 2 && c.at(p.end).leadsToNewName() {
			s.terms, p.to = p.to.terms[1:], c.subject(p.end+1)
			p.end = p.to.end
			r.record(s, p, r.text)
		}
		return
	}
	r.recordUnnamed(c, s, p)
	if p.action.Retires() && !p.isInDoubt() {
		r.retired, r.retiredText = *p, r.text
	}
	r.announce(c, s, p)
}
