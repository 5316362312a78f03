package effect

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"changesite/internal/changelog"
)

// role is what a word can do in a sentence. A word may have several.
type role uint64

const (
	article     role = 1 << iota // the
	adjective                    // unused: leaves the meaning of a term as it is
	noun                         // flag: says what sort of thing a term is
	kindNoun                     // resources: may follow an API's kind
	pronoun                      // it
	adverb                       // now
	auxiliary                    // has been
	past                         // was
	future                       // will
	doubt                        // may, not
	noLonger                     //
	working                      // served: with noLonger, a removal
	verb                         // remove: its object comes after it
	participle                   // removed: its subject comes before it
	everyday                     // deleted: also said of data at run time
	moving                       // promoted: a stage follows
	stage                        // beta
	switching                    // enabled: an effect only with byDefault
	byDefault                    //
	undoing                      // back
	offering                     // in favor of
	using                        // use: an offer only if what follows fits
	instead                      //
	preposition                  // from
	joining                      // and
	relative                     // which
	condition                    // if: what follows is not stated as a fact
	reason                       // because
	speaker                      // we
	place                        // command line: a term removed from it is gone
	someday                      // future
	fixing                       // fixes
	regression                   //
	aside                        // docs: a label of notes that change nothing for users

	// These are told by a token's shape.
	comma
	colon
	pause // a semicolon or a dash
	arrow
	number     // a version
	apiVersion // v1beta1, with no group
	capital    // a word that starts with one, and has no other role
	program
	named // a term
)

// meaning is all that the tables say of a word or a phrase.
type meaning struct {
	role   role
	action changelog.Action
	typ    changelog.TermType
}

// vocabulary is the English that the rules know. Entries are parted by spaces,
// and an underscore joins the words of a phrase. To teach the reader a wording,
// add it here, and a sentence to testdata/sentences.txt.
var vocabulary = []struct {
	meaning
	entries string
}{
	{meaning{role: article}, "the a an this these those all both its their several some two three following the_following"},
	{meaning{role: adjective}, `deprecated obsolete obsoleted unused legacy old older new experimental insecure hidden redundant
		unnecessary unsupported no-op noop non-functional inert temporary optional associated corresponding related public
		long-deprecated previously_deprecated remaining cli command-line command_line commandline config configuration
		environment environmental env boolean specific global top-level support_for importing alpha beta ga stable ga'ed gaed ed
		graduated generally_available general_available locked withdrawn dead ignored`},

	{meaning{role: noun, typ: changelog.Flag}, "flag flags"},
	{meaning{role: noun, typ: changelog.Gate}, `gate gates feature_gate feature_gates feature-gate feature-gates featuregate
		featuregates feature_flag feature_flags feature-flag feature-flags feature_toggle feature_toggles feature features`},
	{meaning{role: noun, typ: changelog.Metric}, "metric metrics counter counters histogram histograms gauge gauges"},
	{meaning{role: noun | kindNoun, typ: changelog.Name}, `api apis version versions resource resources type types kind kinds
		object objects group groups definitions`},
	{meaning{role: noun, typ: changelog.Name}, `option options argument arguments arg args parameter parameters param params
		switch setting settings key keys field fields property properties attribute attributes variable variables var vars
		function functions func funcs method methods class classes struct structs interface interfaces constant constants
		const decorator decorators hook hooks helper helpers macro macros module modules package packages alias aliases
		plugin plugins label labels annotation annotations command commands subcommand endpoint endpoints directive modifier
		deprecated_code previously_deprecated_code fixture fixtures callback callbacks action event exporter receiver processor extension tool config configuration cli`},

	{meaning{role: pronoun}, "it they them"},
	{meaning{role: speaker}, "we this_release this_version this_pr this_change this_commit"},
	{meaning{role: adverb}, `now also finally completely entirely fully officially formally permanently already still thus
		therefore hence then again instead additionally eventually altogether explicitly temporarily accordingly starting beginning
		without_replacement without_a_replacement for_all_uses for_consistency for_clarity`},
	{meaning{role: auxiliary}, "is are be been being has have got gets get becomes become became remains marked marked_as considered"},
	{meaning{role: auxiliary | past}, "was were had"},
	{meaning{role: auxiliary | future}, `will would shall going_to to_be scheduled scheduled_to scheduled_for planned planned_to
		planned_for slated_for targeted_for marked_for`},
	{meaning{role: doubt}, "not never may might could can cannot should must isn't aren't won't don't doesn't initially originally accidentally"},
	{meaning{role: noLonger}, "no_longer can_no_longer stop_being"},
	{meaning{role: working}, "served supported available accepted recognized recognised exist exists exported specified"},

	{meaning{role: verb, action: changelog.Added}, "add adds adding introduce introduces introducing"},
	{meaning{role: verb | participle, action: changelog.Added}, "added introduced"},
	{meaning{role: verb, action: changelog.Deprecated}, "deprecate deprecates deprecating"},
	{meaning{role: verb | participle, action: changelog.Deprecated}, "deprecated"},
	{meaning{role: participle, action: changelog.Deprecated}, "obsolete"},
	{meaning{role: verb, action: changelog.Removed}, "remove removes removing removal_of stop_serving stopped_serving"},
	{meaning{role: verb | participle, action: changelog.Removed}, "removed"},
	{meaning{role: participle, action: changelog.Removed}, "removal gone defunct"},
	{meaning{role: participle | working, action: changelog.Removed}, "not_be_served"},
	{meaning{role: participle | future, action: changelog.Removed}, "for_removal"},
	{meaning{role: verb | everyday, action: changelog.Removed}, "drop drops delete deletes"},
	{meaning{role: verb | participle | everyday, action: changelog.Removed}, "dropped deleted"},
	{meaning{role: participle | everyday, action: changelog.Removed}, "unavailable"},
	{meaning{role: verb, action: changelog.Renamed}, "rename renames renaming"},
	{meaning{role: verb | participle, action: changelog.Renamed}, "renamed"},
	{meaning{role: verb | everyday, action: changelog.Renamed}, "replace replaces"},
	{meaning{role: verb | participle | everyday, action: changelog.Renamed}, "replaced"},
	{meaning{role: verb | everyday | undoing, action: changelog.Restored}, "restore restores"},
	{meaning{role: verb | participle | everyday | undoing, action: changelog.Restored}, "restored"},
	{meaning{role: verb | undoing, action: changelog.Restored}, `reintroduce reintroduces re-introduce re-add readd add_back
		bring_back undeprecate un-deprecate revert_removal_of revert_the_removal_of reverted_the_removal_of reverts_the_removal_of`},
	{meaning{role: verb | participle | undoing, action: changelog.Restored}, `reintroduced re-introduced re-added readded added_back
		brought_back undeprecated un-deprecated`},
	{meaning{role: verb, action: changelog.Locked}, "lock locks"},
	{meaning{role: verb | participle, action: changelog.Locked}, "locked"},
	{meaning{role: participle, action: changelog.Locked}, "unconditionally_enabled always_enabled enabled_unconditionally"},
	{meaning{role: verb | participle | switching, action: changelog.Enabled}, "enable enables enabled turn_on turned_on switched_on"},
	{meaning{role: verb | participle | switching, action: changelog.Disabled}, "disable disables disabled turn_off turned_off switched_off"},
	{meaning{role: switching, action: changelog.Enabled}, "on true"},
	{meaning{role: switching, action: changelog.Disabled}, "off false"},
	{meaning{role: byDefault}, "by_default"},

	{meaning{role: moving}, `promote promotes promoted promoting graduate graduates graduated graduating move moves moved moving
		bump bumped reached reaches mark marks marked set sets switch switched goes`},
	{meaning{role: undoing}, strings.Join(relandWords, " ")},
	{meaning{role: moving | undoing}, "revert reverts reverted reverting demote demoted downgrade downgraded"},
	{meaning{role: undoing}, "back"},
	{meaning{role: stage, action: changelog.Alpha}, "alpha"},
	{meaning{role: stage, action: changelog.Beta}, "beta"},
	{meaning{role: stage, action: changelog.Stable}, "ga stable generally_available general_availability"},

	{meaning{role: offering}, `in_favor_of in_favour_of replaced_by replaced_with superseded_by migrate_to migrating_to switch_to
		transition_to replaced_it_with`},
	{meaning{role: using}, "use using adopt prefer via"},
	{meaning{role: instead}, "instead"},

	{meaning{role: preposition}, "of in on at to for from with by under within about as into during upon without over along_with since after before"},
	{meaning{role: joining}, "and or but & / as_well_as"},
	{meaning{role: relative}, "that which"},
	{meaning{role: condition}, "if when whenever where whether unless until once while before either otherwise previously e.g i.e please you users except excluding other_than apart_from"},
	{meaning{role: reason}, "because since as so given due_to after following alias_for alias_of"},
	{meaning{role: place}, "command_line cli api apis config configuration codebase code core binary package module library project invocations command commands subcommand"},
	{meaning{role: someday}, "future soon later next upcoming subsequent eventually"},

	{meaning{role: fixing}, "fix fixes fixed fixing resolve resolves resolved address addresses addressed correct corrects corrected revert reverts reverted"},
	{meaning{role: regression}, "regression regressions"},
	{meaning{role: aside}, "doc docs documentation test tests testing ci deps dependencies example examples benchmark style"},
	{meaning{role: pause}, "- -- – — note_that please_note_that be_aware_that in_order_to"},
	{meaning{role: arrow}, "-> --> => →"},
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

var english = sync.OnceValue(func() lexicon {
	meanings := map[string]meaning{}
	for _, row := range vocabulary {
		for text := range strings.FieldsSeq(row.entries) {
			m := meanings[text]
			meanings[text] = meaning{m.role | row.role, cmp.Or(row.action, m.action), cmp.Or(row.typ, m.typ)}
		}
	}
	l := lexicon{}
	for text, m := range meanings {
		l.add(strings.Split(text, "_"), m, "")
	}
	return l
})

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
