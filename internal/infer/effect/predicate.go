package effect

import (
	"strings"

	"changesite/internal/changelog"
)

// predicate is what a clause says of its subject: "will be removed from tool in 1.25".
type predicate struct {
	action   changelog.Action
	role     role // of the verb, and of the words that lead to it
	when     namedRelease
	programs []token
	within   []string // what the terms belong to
	apis     subject  // "served from batch/v1beta1"
	from, to subject  // the old names, if the subject lacks them, and the new
	// narrowed marks a clause that holds only in part: "is removed from the
	// manifest", "is dropped when it is empty".
	narrowed bool
	isLocal  bool // all that narrows it is a part of the product, in plain words: "in the metric SDK"
	stays    bool // "is still alpha"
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
		p.stays = p.stays || c[i].says("still", "remains")
	}
	t := c.at(i)
	p.role |= t.role
	switch {
	case p.is(noLonger):
		if i = c.skip(i, article); c.at(i).is(working) {
			p.action = changelog.Removed
		} else if t.action == changelog.Deprecated {
			p.action, p.role = changelog.Restored, p.role|undoing
		}
		i++
	case t.is(moving):
		i = c.destination(&p, i+1)
	case t.is(switching):
		i = c.switched(&p, t.action, i+1)
	case t.is(participle | offering):
		i = c.passive(&p, i)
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

// passive reads a verb such as "removed" or "replaced by" at i, and returns its end.
func (c clause) passive(p *predicate, i int) int {
	t, next := &c[i], c.at(i+1)
	switch {
	case t.is(verb) && !p.is(auxiliary) && next.startsObject():
		return i // the subject does it to something else: "the plugin added a label"
	case t.is(offering) && strings.HasPrefix(t.text, "replaced"):
		p.role |= everyday
	case t.action == changelog.Renamed && !t.is(everyday) && next.is(named): // "is now called x"
	case t.is(offering):
		return i
	default:
		p.action = t.action
		return i + 1
	}
	p.action, p.to = changelog.Renamed, c.subject(i+1)
	return p.to.end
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
