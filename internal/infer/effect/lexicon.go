package effect

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"changesite/internal/changelog"
	"changesite/internal/text/english"
)

type role = english.Role

// The roles that the grammar uses, by shorter names. The english package explains each.
const (
	article     = english.Article
	adjective   = english.Adjective
	noun        = english.Noun
	kindNoun    = english.KindNoun
	collective  = english.Collective
	pronoun     = english.Pronoun
	adverb      = english.Adverb
	auxiliary   = english.Auxiliary
	past        = english.Past
	future      = english.Future
	doubt       = english.Doubt
	noLonger    = english.NoLonger
	working     = english.Working
	verb        = english.Verb
	participle  = english.Participle
	everyday    = english.Everyday
	moving      = english.Moving
	stage       = english.Stage
	switching   = english.Switching
	byDefault   = english.ByDefault
	undoing     = english.Undoing
	offering    = english.Offering
	succeeding  = english.Succeeding
	using       = english.Using
	instead     = english.Instead
	preposition = english.Preposition
	joining     = english.Joining
	relative    = english.Relative
	condition   = english.Condition
	reason      = english.Reason
	speaker     = english.Speaker
	place       = english.Place
	someday     = english.Someday
	aside       = english.Aside
	pause       = english.Pause
	arrow       = english.Arrow
	regression  = english.Regression
	reverting   = english.Reverting
	relanding   = english.Relanding
	fixing      = english.Fixing | english.FixingIfVerb

	// unusedRoles are for other rules. Here, a word that has only these is unknown.
	unusedRoles = english.Mitigating | english.Remedy | english.RollingBack | english.Negation | english.Direction | english.Filler
)

// These roles come from a token's spelling, or from the product's other notes.
const (
	comma role = english.FirstFreeRole << iota
	colon
	number     // a version
	apiVersion // v1beta1, with no group
	capital    // a word that starts with a capital, and has no other role
	program
	named // a term
)

// meaning is all that the vocabulary says of a word or a phrase.
type meaning struct {
	role   role
	action changelog.Action
	typ    changelog.TermType
}

// metricSuffixes are the endings that tell a metric from another name in snake case.
var metricSuffixes = []string{"_total", "_seconds", "_bytes", "_microseconds", "_milliseconds"}

// entry is a word's meaning, and the phrases that start with it, longest first.
type entry struct {
	meaning
	program string
	phrases []phrase
}

type phrase struct {
	text string
	rest []string // its words after the first
	meaning
	program, subcommand string
}

// lexicon has the entries by their first word.
type lexicon map[string]*entry

var baseLexicon = sync.OnceValue(func() lexicon { return lexiconOf(english.Vocabulary) })

func lexiconOf(vocabulary []english.Group) lexicon {
	meanings := map[string]meaning{}
	for _, group := range vocabulary {
		if group.Role&^unusedRoles == 0 {
			continue
		}
		for text := range strings.FieldsSeq(group.Words) {
			m := meanings[text]
			if m.role |= group.Role; group.Role&noun != 0 {
				m.typ = changelog.TermType(group.Sense)
			} else if group.Sense != "" {
				m.action = changelog.Action(group.Sense)
			}
			meanings[text] = m
		}
	}
	l := lexicon{}
	for text, m := range meanings {
		l.add(strings.Split(text, "_"), m, "")
	}
	return l
}

// add never changes an entry, as a copy of the lexicon may share it.
func (l lexicon) add(words []string, m meaning, program string) {
	var e entry
	if old := l[words[0]]; old != nil {
		e = *old
	}
	if len(words) == 1 {
		e.meaning, e.program = m, program
	} else {
		e.phrases = append(slices.Clone(e.phrases), phrase{strings.Join(words, " "), words[1:], m, program, ""})
		slices.SortStableFunc(e.phrases, func(a, b phrase) int { return len(b.rest) - len(a.rest) })
	}
	l[words[0]] = &e
}

// with returns the lexicon with a product's programs, which are also written
// in words ("controller manager", "API server"), and with their subcommands.
func (l lexicon) with(programs Programs, commands ...[2]string) lexicon {
	all := maps.Clone(l)
	for _, spelling := range slices.Sorted(maps.Keys(programs)) {
		m, name := meaning{role: program}, programs[spelling]
		all.add([]string{spelling}, m, name)
		if strings.Contains(spelling, "-") {
			all.add(strings.Split(spelling, "-"), m, name)
		}
		for i := range len(spelling) {
			if e := l[spelling[:i]]; e != nil && e.role&noun != 0 {
				all.add([]string{spelling[:i], spelling[i:]}, m, name)
			}
		}
	}
	for _, command := range commands {
		// The entry is this lexicon's own, as it was added above.
		if e := all[command[0]]; e != nil && e.program != "" && l[command[1]] == nil {
			e.phrases = append(e.phrases, phrase{command[0] + " " + command[1], command[1:], meaning{role: program}, e.program, command[1]})
		}
	}
	return all
}
