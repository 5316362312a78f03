package effect

import (
	"slices"
	"strings"

	"changesite/internal/changelog"
)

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
	if when, end := c.date(i + 1); end > 0 && !t.says("from", "with", "to") {
		p.setDate(t, when)
		return end
	}
	switch end := c.newNames(p, i); {
	case end > i:
		return end
	case p.action == changelog.Added && t.says("to") && c.namesList(i+1):
		p.role |= doubt
		return i
	case c.startsReason(p, i):
		return i
	}
	object := c.subject(i + 1)
	end := max(object.end, i+1)
	if !p.locate(t, &object, c.at(object.end-1)) {
		p.isLocal, p.narrowed = (p.isLocal || !p.narrowed) && c[i:end].isPartOfProduct(), true
	}
	return end
}

// newNames reads the "from x" or "to y" of a rename at i, and returns its end, or else i.
func (c clause) newNames(p *predicate, i int) int {
	switch {
	case p.action != changelog.Renamed:
	case c[i].says("from") && c.at(i+1).is(named):
		p.from = c.subject(i + 1)
		return p.from.end
	case c[i].says("to", "with", "by", "as", "into") && len(p.to.terms) == 0:
		p.to = c.subject(i + 1)
		return p.to.end
	}
	return i
}

// isPartOfProduct is true of a phrase like "in the metric SDK", but not of "in the tests" or "in Python 3".
func (c clause) isPartOfProduct() bool {
	isElsewhere := func(t token) bool { return t.is(aside|apiVersion) || isFile(t.text) }
	last := c.at(len(c) - 1)
	return c[0].says("in", "of", "on", "for") && !slices.ContainsFunc(c, isElsewhere) &&
		(last.is(noun) || last.startsObject() || c.at(1).is(article))
}

// namesList reports whether the words at i are a list that an existing term may be put on: "the docs", "future deprecations".
func (c clause) namesList(i int) bool {
	if !c.at(i).is(article | someday | aside | adjective) {
		return c.at(i+1).says("of") && c.isListOfWords(i) // but not "to list the pods"
	}
	last := c.at(c.subject(i).end - 1)
	return last.is(aside) || last.says("deprecation", "deprecations", "readme") || strings.HasSuffix(last.text, "list") && !last.is(named)
}

// setDate records "in 1.25" or "since 1.2". The zero value means some later release.
func (p *predicate) setDate(preposition *token, when namedRelease) {
	if p.when = when; when.isZero() {
		p.role |= someday
	}
	if preposition.says("since", "after") && !p.is(future) {
		p.role |= past
	}
}

// startsReason reports whether the preposition at i gives a reason or a purpose, which does not narrow the effect.
func (c clause) startsReason(p *predicate, i int) bool {
	if next := c.at(i + 1); c[i].says("as") {
		// "as it is unused", but not "as a dependency"
		return next.is(pronoun) || !p.is(noLonger) && !next.isUnknown() && !next.says("a", "an")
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
	case preposition.says("from") && isComponent(object, last):
		p.within = object.kinds
	default:
		return preposition.says("from", "in") && isWhole(object, last) || preposition.says("from") && isProject(object, last)
	}
	return true
}

// isComponent reports whether an object is like "the Radio exporter".
func isComponent(object *subject, last *token) bool {
	return object.unknown == 1 && len(object.kinds) == 1 && last.is(noun) && !last.is(place|kindNoun)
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

// namedRelease is the release that a sentence gives for an effect: "in Harbor 3.0".
type namedRelease struct {
	owner  string // the name before the number, which may be another product's
	number string // as written, or "this" for "this release"
}

func (n namedRelease) isZero() bool { return n.number == "" }

// date reads "Kubernetes v1.25" or "a future release" at i. The end is 0 if neither is there.
func (c clause) date(i int) (when namedRelease, end int) {
	owner := ""
	for j := i; j < i+4; j++ {
		switch t := c.at(j); {
		case t.is(number):
			if c.at(j+1).says("release", "version") {
				j++
			}
			return namedRelease{owner, strings.TrimSuffix(strings.TrimSuffix(t.text, "+"), ".x")}, j + 1
		case t.is(someday):
			for j++; c.at(j).isUnknown() || c.at(j).is(kindNoun); {
				j++
			}
			return namedRelease{}, j
		case t.says("this release", "this version"):
			return namedRelease{number: "this"}, j + 1
		case t.is(article|program) || t.says("version", "release"):
		case t.is(capital):
			owner = strings.TrimSpace(owner + " " + t.text)
		default:
			return namedRelease{}, 0
		}
	}
	return namedRelease{}, 0
}
