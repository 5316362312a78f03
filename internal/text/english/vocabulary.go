package english

import (
	"slices"
	"strings"
)

// Group is a list of words and phrases that mean the same to the rules.
type Group struct {
	Role Role
	// Sense is the type of term that a noun names, or the effect that another word
	// stands for, spelled as in the config. Most groups have none.
	Sense string
	// Words are in lower case, with spaces between them. Underscores join the words of a phrase.
	Words string
}

// WordsWith returns the single words that have one of the roles.
func WordsWith(roles Role) []string {
	var words []string
	for _, group := range Vocabulary {
		if group.Role&roles != 0 {
			words = append(words, strings.Fields(group.Words)...)
		}
	}
	return slices.DeleteFunc(words, func(word string) bool { return strings.Contains(word, "_") })
}

// Vocabulary is the English that the rules know. A word in several groups has all their roles.
// A new group or phrase needs an example in internal/infer/effect/testdata.
var Vocabulary = []Group{
	{Article, "", "the a an this these those all both its their several some two three following the_following"},
	{Adjective, "", `deprecated obsolete obsoleted unused legacy old older new experimental insecure hidden redundant
		unnecessary unsupported no-op noop non-functional inert temporary optional associated corresponding related public
		long-deprecated previously_deprecated previously_removed remaining cli command-line command_line commandline config configuration
		environment environmental env boolean specific global top-level support_for use_of importing alpha beta ga stable ga'ed gaed
		graduated generally_available general_available locked withdrawn dead ignored undocumented useless unneeded
		in-tree built-in builtin ability_to_use`},

	{Noun, "flag", "flag flags"},
	{Noun, "gate", `gate gates feature_gate feature_gates feature-gate feature-gates featuregate featuregates
		feature_flag feature_flags feature-flag feature-flags feature_toggle feature_toggles feature features`},
	{Noun, "metric", "metric metrics counter counters histogram histograms gauge gauges"},
	{Noun | KindNoun, "name", "api apis version versions resource resources type types kind kinds object objects group groups definitions"},
	{Noun, "name", `option options argument arguments arg args parameter parameters param params
		switch setting settings key keys field fields property properties attribute attributes variable variables var vars
		function functions fn fns func funcs method methods class classes struct structs interface interfaces constant constants
		const decorator decorators hook hooks helper helpers macro macros module modules package packages alias aliases
		plugin plugins label labels annotation annotations command commands subcommand endpoint endpoints directive modifier
		fixture fixtures callback callbacks action event exporter receiver processor extension driver tool config configuration cli`},
	{Collective, "", "code names items symbols"},

	{Pronoun, "", "it they them"},
	{Speaker, "", "we this_release this_version this_pr this_change this_commit"},
	{Adverb, "", `now also finally completely entirely fully officially formally permanently already still thus
		therefore hence then again instead additionally eventually altogether explicitly temporarily accordingly starting beginning
		without_replacement without_a_replacement with_no_replacement for_good`},
	{Auxiliary, "", "is are be been being has have got gets get becomes become became remains marked marked_as considered"},
	{Auxiliary | Past, "", "was were had"},
	{Auxiliary | Future, "", `will would shall going_to to_be scheduled scheduled_to planned planned_to
		slated_for targeted_for marked_for`},
	{Doubt, "", "not never may might could can cannot should must isn't aren't won't don't doesn't initially originally accidentally"},
	{NoLonger, "", "no_longer can_no_longer stop_being"},
	{Working, "", "served supported available accepted recognized recognised exist exists exported exposed specified"},

	{Verb, "added", "add adds adding introduce introduces introducing"},
	{Verb | Participle, "added", "added introduced"},
	{Verb, "deprecated", "deprecate deprecates deprecating"},
	{Verb | Participle, "deprecated", "deprecated"},
	{Participle, "deprecated", "obsolete"},
	{Verb, "removed", "remove removes removing removal_of stop_serving stopped_serving"},
	{Verb | Participle, "removed", "removed"},
	{Participle, "removed", "removal gone defunct"},
	{Participle | Working, "removed", "not_be_served"},
	{Participle | Future, "removed", "for_removal"},
	{Verb | Everyday, "removed", "drop drops delete deletes"},
	{Verb | Participle | Everyday, "removed", "dropped deleted"},
	{Participle | Everyday, "removed", "unavailable"},
	{Verb, "renamed", "rename renames renaming"},
	{Verb | Participle, "renamed", "renamed"},
	{Verb | Everyday, "renamed", "replace replaces"},
	{Verb | Participle | Everyday, "renamed", "replaced"},
	{Verb | Everyday | Undoing, "restored", "restore restores"},
	{Verb | Participle | Everyday | Undoing, "restored", "restored"},
	{Verb | Undoing, "restored", `reintroduce reintroduces re-introduce re-add readd add_back bring_back undeprecate un-deprecate
		revert_removal_of revert_the_removal_of reverted_the_removal_of reverts_the_removal_of`},
	{Verb | Participle | Undoing, "restored", `reintroduced re-introduced re-added readded added_back brought_back
		undeprecated un-deprecated`},
	{Verb, "locked", "lock locks"},
	{Verb | Participle, "locked", "locked"},
	{Participle, "locked", "unconditionally_enabled always_enabled enabled_unconditionally"},
	{Verb | Participle | Switching, "enabled", "enable enables enabled turn_on turned_on switched_on"},
	{Verb | Participle | Switching, "disabled", "disable disables disabled turn_off turned_off switched_off"},
	{Switching, "enabled", "on true"},
	{Switching, "disabled", "off false"},
	{ByDefault, "", "by_default"},

	{Moving, "", `promote promotes promoted promoting graduate graduates graduated graduating move moves moved moving
		bump bumped upgraded reached reaches mark marks marked set sets switch switched goes`},
	{Moving | Undoing, "", "demote demoted downgrade downgraded"},
	{Undoing, "", "back"},
	{Stage, "alpha", "alpha"},
	{Stage, "beta", "beta"},
	{Stage, "stable", "ga stable generally_available general_availability"},

	{Offering, "", `in_favor_of in_favour_of replaced_by replaced_with superseded_by migrating_to switch_to
		transition_to replaced_it_with replaced_them_with`},
	{Offering, "renamed", "now_called now_named now_known_as"},
	{Succeeding, "", "replaces replace supersedes preferred_over"},
	{Using, "", "use using adopt prefer via"},
	{Instead, "", "instead"},

	{Preposition, "", "of in on at to for from with by under within about as into during upon without over along_with since after before"},
	{Joining, "", "and or but & / as_well_as"},
	{Relative, "", "that which"},
	{Condition, "", `if when whenever where whether unless until once while before either otherwise previously e.g i.e
		please you users except excluding other_than apart_from`},
	{Reason, "", "because since as so given due_to after following alias_for alias_of for_consistency for_clarity for_simplicity"},
	{Place, "", `command_line cli api apis config configuration codebase code core binary package module library language project
		invocation invocations command commands subcommand`},
	{Someday, "", "future soon later next upcoming subsequent eventually"},
	{Aside, "", "doc docs documentation test tests testing ci deps dependencies example examples benchmark style"},
	{Pause, "", "- -- – — note_that please_note_that be_aware_that in_order_to breaking"},
	{Arrow, "", "-> --> => →"},

	{Fixing, "", "fix fixes fixed fixing resolve resolves resolved resolving addresses addressed addressing corrects corrected"},
	{FixingIfVerb, "", "address correct"},
	{Mitigating, "", `patched patching mitigate mitigates mitigated mitigating remediate remediates remediated remediating
		close closes closed closing prevent prevents`},
	{Remedy, "", "fix fixes patch patches mitigation mitigations"},
	{Regression, "", "regression regressions"},
	{Reverting | Moving | Undoing, "", "revert reverts reverted reverting"},
	{Relanding | Undoing, "", `reapply re-apply reapplies re-applies reapplied re-applied
		reland re-land relands re-lands relanded re-landed`},
	{RollingBack, "", "undo undoes undid undone rollback rolled downgrade backout"},
	{Negation, "", "not no never cannot without dont doesnt"},
	{Direction, "", "to into with than over instead"},
	{Filler, "", `a an the this that these those is are was were be been being has have had it its to of in on for with by at from as
		and or now will would can could may which where when while so also use using some
		fix bug issue problem regression resolve address cause action require backport back port cherry-pick version update bump upgrade`},
}

// Opposite is two lists of words that mean the opposite of each other.
type Opposite struct {
	One, Other string
	// Denies says that Other also denies what follows it: "Remove support for X" is the opposite of "Support X".
	Denies bool
}

// Opposites are the pairs that keep two similar notes from being taken for one change.
// Words are compared by their [Stem].
var Opposites = []Opposite{
	{"add adding introduce restore readd re-add reintroduce keep", "remove drop dropped delete", true},
	{"enable activate re-enable reenable", "disable deactivate off", true},
	{"allow permit accept grant", "disallow forbid forbidden deny denied denies reject refuse block prohibit", true},
	{"promote graduate stabilize", "deprecate demote", true},
	{"start resume begin", "stop stopped pause", true},
	{"increase raise higher larger bigger more extend grow", "decrease reduce lower smaller less fewer shorten shrink", false},
	{"true", "false", false},
	{"include", "exclude", false},
	{"show shown visible", "hide hidden", false},
	{"before", "after", false},
	{"first", "last", false},
	{"max maximum", "min minimum", false},
	{"faster", "slower", false},
	{"newer newest", "older oldest", false},
	{"above", "below", false},
	{"mandatory required", "optional", false},
	{"public", "private", false},
	{"ascending", "descending", false},
	{"succeed success", "fail failure", false},
	{"open", "close", false},
	{"read", "write", false},
	{"inbound ingress", "outbound egress", false},
	{"attach", "detach", false},
	{"encode encrypt", "decode decrypt", false},
	{"import", "export", false},
	{"upload", "download", false},
	{"sync synchronous synchronously", "async asynchronous asynchronously", false},
	{"explicit explicitly", "implicit implicitly", false},
	{"opt-in", "opt-out", false},
	{"respect honor honour", "ignore", false},
	{"uppercase", "lowercase", false},
	{"leading", "trailing", false},
	{"horizontal", "vertical", false},
	{"prepend", "append", false},
}
