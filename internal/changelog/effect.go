package changelog

import (
	"changesite/internal/changelog/version"
)

// TermType says what sort of name a term is.
type TermType string

// The types of term.
const (
	Flag   TermType = "flag"   // --cloud-provider
	Gate   TermType = "gate"   // TopologyManager
	API    TermType = "api"    // batch/v1beta1
	Metric TermType = "metric" // apiserver_request_total
	Name   TermType = "name"   // a config key, an environment variable, or a name in code
)

// TermTypes lists every type.
var TermTypes = []TermType{Flag, Gate, API, Metric, Name}

// Term is a name that users write in their own files.
type Term struct {
	Name string
	Type TermType
	// Within narrows the term to a part of something: it is an API's kind, a
	// flag's subcommand, or the function that a parameter belongs to.
	Within string
}

// Action is what an effect does.
type Action string

// The actions.
const (
	Added      Action = "added"
	Alpha      Action = "alpha"
	Beta       Action = "beta"
	Stable     Action = "stable"
	Locked     Action = "locked"
	Enabled    Action = "enabled"  // by default
	Disabled   Action = "disabled" // by default
	Deprecated Action = "deprecated"
	Removed    Action = "removed"
	Renamed    Action = "renamed"
	Restored   Action = "restored"
	Mentioned  Action = "mentioned" // also where the note leaves a doubt
)

// Actions lists every action, in the order of a term's life.
var Actions = []Action{Added, Alpha, Beta, Enabled, Disabled, Stable, Locked, Deprecated, Renamed, Removed, Restored, Mentioned}

// Ends reports whether the term stops working under its name.
func (a Action) Ends() bool { return a == Removed || a == Renamed }

// Retires reports whether the term ends, or is on its way to that.
func (a Action) Retires() bool { return a.Ends() || a == Deprecated }

// Effect is what a note does to a term.
type Effect struct {
	Term
	Action      Action
	Program     string // whose flag or gate it is, or "" if the note does not say
	Replacement string
	Sentence    string // plain text, with code in backticks; "" for a mention
	// Form is set on a mention whose note retires one way to write the term, such as --mode=fast
	// or send(status, body). FormAction is what happens to that, and the mention keeps its Sentence.
	Form       string
	FormAction Action
	// Forecast is the version that an announced effect is planned for, or "".
	Forecast  string
	Announced bool // the note only says that it will happen
	Undoes    bool // it takes an earlier effect back: "back to alpha", "restored"
	Vague     bool // the note does not say plainly what sort of name it is
	ByConfig  bool // the site's owner says so
}

// Revert is what a note says that it reverts.
type Revert struct {
	PRs   []int
	Title string // the X of `Revert "X"`

	Partial bool // only a part is reverted: "Revert #3 on Windows only"
	Plain   bool // the note says no more than that it reverts them, and why
	Relands bool // it takes back their reverts instead: `Reapply "X"`
}

// Regression is a fault that an earlier release brought in, and that a note fixes.
type Regression struct {
	Since version.Version // zero if the note does not say
}

// Passage is a note, or the prose of a section.
type Passage struct {
	Release *Release
	Section *Section
	Note    *Note // nil for prose
}
