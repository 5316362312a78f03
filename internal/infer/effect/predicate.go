package effect

import (
	"slices"
	"strings"

	"changesite/internal/changelog"
)

// predicate is what a clause says of its subject: "will be removed from tool in 1.25".
type predicate struct {
	action   changelog.Action
	role     role   // of the verb, and of the words that lead to it
	when     string // a version
	programs []token
	within   []string // what the terms belong to
	apis     subject  // "served from batch/v1beta1"
	from, to subject  // the old names, if the subject lacks them, and the new
	// narrowed marks a clause that holds only in part: "is removed from the
	// manifest", "is dropped when it is empty".
	narrowed bool
	isLocal  bool // all that narrows it is a part of the product, in plain words: "in the metric SDK"
	drops    bool // it opens with "Drop", which then is not said of data
	end      int
}

func (p *predicate) is(r role) bool { return p.role&r != 0 }

// isHistory reports whether the verb may tell of an earlier release: "was removed", ", deprecated".
func (p *predicate) isHistory() bool { return p.is(past) || p.is(participle) && !p.is(auxiliary) }

// leadsVerb is what may stand between a subject and its verb.
const leadsVerb = auxiliary | adverb | doubt | noLonger

// predicate reads the words at i that follow a subject. Its action is "" if
// they say nothing that the rules know.
func (c clause) predicate(i int) predicate {
	p := predicate{end: i}
	for ; c.at(i).is(leadsVerb); i++ {
		p.role |= c[i].role &^ (moving | someday)
	}
	t := c.at(i)
	p.role |= t.role
	switch {
	case p.is(noLonger):
		if t.is(working) {
			p.action = changelog.Removed
		} else if t.action == changelog.Deprecated {
			p.action, p.role = changelog.Restored, p.role|undoing
		}
		i++
	case t.is(moving):
		i = c.destination(&p, i+1)
	case t.is(switching):
		i = c.switched(&p, t.action, i+1)
	case t.is(participle) && t.is(verb) && !p.is(auxiliary) && c.at(i+1).startsObject():
		// The subject does it to something else: "the plugin added a label".
	case t.is(participle) && t.action == changelog.Renamed && !t.is(everyday) && c.at(i+1).is(named):
		p.action, p.to = t.action, c.subject(i+1)
		i = p.to.end
	case t.is(participle):
		p.action, i = t.action, i+1
	case t.is(offering) && strings.HasPrefix(t.text, "replaced"), t.is(offering) && t.action != "" && c.at(i+1).is(named):
		if p.action, p.to = changelog.Renamed, c.subject(i+1); t.action == "" {
			p.role |= everyday
		}
		i = p.to.end
	case p.is(auxiliary | adverb):
		// "is now a beta feature", "is available as alpha"
		if j := c.skip(i, article|working|preposition|reason); c.at(j).is(stage) && j <= i+3 && !c.at(j+1).isUnknown() {
			p.action, i = c[j].action, j+1
		}
	}
	if p.action != "" {
		c.complements(&p, i)
	}
	return p
}

// startsObject reports whether the token can open the object of a verb.
func (t *token) startsObject() bool {
	return t.is(article|named) || (t.is(noun) || t.isUnknown()) && !t.is(someday) && t.text[0] >= 'a' && t.text[0] <= 'z'
}

// destination reads where a verb such as "promoted" leads: "from alpha to beta",
// "back to disabled by default", "as deprecated".
func (c clause) destination(p *predicate, i int) int {
	if c.at(i).says("from") && c.at(i+1).is(stage) {
		i += 2
	}
	for ; c.at(i).is(undoing|adverb|auxiliary|article) || c.at(i).says("to", "as", "into"); i++ {
		p.role |= c[i].role & undoing
	}
	switch t := c.at(i); {
	case t.is(stage), t.action == changelog.Deprecated:
		p.action = t.action
	case t.is(switching):
		return c.switched(p, t.action, i+1)
	}
	return i + 1
}

// switched reads the "by default" without which "enabled" is no effect.
func (c clause) switched(p *predicate, action changelog.Action, i int) int {
	if i = c.skip(i, pronoun|adverb); c.at(i).is(byDefault) {
		p.action = action
		return i + 1
	}
	return i
}

// complements reads what follows a verb and its object.
func (c clause) complements(p *predicate, i int) {
	for {
		i = c.skip(i, adverb)
		t := c.at(i)
		switch {
		case t.is(someday):
			p.role |= someday
			i++
		case t.is(byDefault):
			p.role |= byDefault
			i++
		case t.is(arrow) && p.action == changelog.Renamed && len(p.to.terms) == 0:
			p.to = c.subject(i + 1)
			i = p.to.end
		case t.is(preposition):
			next := c.complement(p, i)
			if next == i {
				p.end = i
				return
			}
			i = next
		default:
			// An unknown word shows that the verb was none: "--fast dropped packets".
			p.narrowed = p.narrowed || t.is(condition) || p.is(participle) && !p.is(verb|auxiliary) && t.isUnknown()
			p.end = i
			return
		}
	}
}

// complement reads the preposition at i and its object, or returns i if the clause ends before it.
func (c clause) complement(p *predicate, i int) int {
	t := &c[i]
	if version, end := c.date(i + 1); end > 0 && !t.says("from", "with", "to") {
		p.setDate(t, version)
		return end
	}
	switch renames := p.action == changelog.Renamed; {
	case renames && t.says("from") && c.at(i+1).is(named):
		p.from = c.subject(i + 1)
		return p.from.end
	case renames && t.says("to", "with", "by", "as", "into") && len(p.to.terms) == 0:
		p.to = c.subject(i + 1)
		return p.to.end
	case p.action == changelog.Added && t.says("to") && c.namesList(i+1):
		p.role |= doubt
		return i
	case c.startsReason(p, i):
		return i
	}
	object := c.subject(i + 1)
	if !p.locate(t, &object, c.at(object.end-1)) {
		isElsewhere := slices.ContainsFunc(c[i+1:max(object.end, i+1)], func(t token) bool { return t.is(aside|apiVersion) || isFile(t.text) })
		last := c.at(object.end - 1)
		isPart := t.says("in", "of", "on", "for") && (last.is(noun) || last.startsObject() || c.at(i+1).is(article))
		p.isLocal, p.narrowed = (p.isLocal || !p.narrowed) && !isElsewhere && isPart, true
	}
	return max(object.end, i+1)
}

// namesList reports whether the words at i are a list that an existing term may be put on: "the docs", "future deprecations".
func (c clause) namesList(i int) bool {
	if !c.at(i).is(article | someday | aside | adjective) {
		return false // "to list the pods"
	}
	last := c.at(c.subject(i).end - 1)
	return last.is(aside) || last.says("deprecation", "deprecations", "readme") || strings.HasSuffix(last.text, "list") && !last.is(named)
}

// setDate records "in 1.25" or "since 1.2". An empty version means some later release.
func (p *predicate) setDate(preposition *token, version string) {
	if p.when = version; version == "" {
		p.role |= someday
	}
	if preposition.says("since", "after") && !p.is(future) {
		p.role |= past
	}
}

// startsReason reports whether the preposition at i gives a reason or a purpose, which does not narrow the effect.
func (c clause) startsReason(p *predicate, i int) bool {
	if next := c.at(i + 1); c[i].says("as") {
		return !p.is(noLonger) && !next.isUnknown() && !next.says("a", "an") // "as it is unused", but not "as a dependency"
	}
	if c[i].says("for") {
		return c.at(i+1).says("being", "its") || c.at(c.subject(i+1).end-1).says("reasons")
	}
	return c[i].says("to", "since", "after", "along with")
}

// locate records where something happens, and reports whether it happens to
// the whole term there. last is the object's last token.
func (p *predicate) locate(preposition *token, object *subject, last *token) bool {
	switch {
	case !preposition.says("from", "in", "for", "of", "on", "under", "by", "within"):
		return false
	case object.has(changelog.API):
		p.apis = *object
	case len(object.programs) > 0 && len(object.terms) == 0 && last.is(program|place):
		p.programs = append(p.programs, object.programs...)
	case object.has(changelog.Name):
		p.within = nil
		for _, owner := range object.terms[:min(len(object.terms), maxKinds)] {
			p.within = append(p.within, owner.text)
		}
		return !isFile(p.within[0]) && !strings.HasSuffix(p.within[0], ".h") // it is only no longer used there
	case preposition.says("from") && object.unknown == 1 && len(object.kinds) == 1 && last.is(noun) && !last.is(place|kindNoun):
		p.within = object.kinds // "from the Jaeger exporter"
	default:
		return preposition.says("from", "in") && isWhole(object, last) || preposition.says("from") && isProject(object, last)
	}
	return true
}

// isWhole reports whether an object is all of a product or a package: "the command line", "the trace package".
func isWhole(object *subject, last *token) bool {
	switch {
	case !last.is(place):
		return false
	case last.says("invocation", "invocations"): // of any program
		return true
	}
	return object.unknown == 0 || object.unknown == 1 && last.says("codebase", "package", "module", "api")
}

// isProject reports whether an object is one word such as "Tide" or "tide-go".
func isProject(object *subject, last *token) bool {
	isName := last.is(capital) || strings.Contains(last.text, "-") && isProgramName(last.text)
	return object.unknown == 1 && len(object.terms) == 0 && isName
}

// date reads "Kubernetes v1.25" or "a future release" at i. The end is 0 if neither is there.
func (c clause) date(i int) (version string, end int) {
	for j := i; j < i+4; j++ {
		switch t := c.at(j); {
		case t.is(number):
			if c.at(j+1).says("release", "version") {
				j++
			}
			return strings.TrimSuffix(strings.TrimSuffix(t.text, "+"), ".x"), j + 1
		case t.is(someday):
			for j++; c.at(j).isUnknown() || c.at(j).is(kindNoun); {
				j++
			}
			return "", j
		case t.says("this release", "this version"):
			return "this", j + 1
		case !t.is(article|capital|program) && !t.says("version", "release"):
			return "", 0
		}
	}
	return "", 0
}
