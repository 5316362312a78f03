package upgrade

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/infer/advisory"
)

// A verdict is reached in two steps, so that the compare page can be given both as tables: a check has a [State]
// in each release, and its states in the releases before and after an upgrade give it a [Role].

// Status says whether the event that a check looks for has happened by some release.
type Status int

// The statuses.
const (
	Absent   Status = iota // the release lacks the check's event
	Ahead                  // it lacks a removal that is made later, or that is announced
	Holds                  // it has the event
	Undone                 // it has the event, and also what takes it back
	Pending                // it is a pre-release of a fact's version, and may have the event
	Statuses               // how many there are
)

// State is what a check says of one release.
type State struct {
	Status Status
	// These are set only if the check holds, or is pending.
	Release  *changelog.Release // the one that brought the event
	Replaced int                // how many of the check's successors have taken over
}

// StateIn returns what the check says of a version. One with no Release is older than all that have notes.
func (c *Check) StateIn(all *catalog.Catalog, at advisory.Target) State {
	first := func(candidates []*changelog.Release) *changelog.Release {
		for _, candidate := range candidates {
			if at.Release != nil && all.History.Contains(at.Release, candidate) {
				return candidate
			}
		}
		return nil
	}
	state := State{Status: Holds, Release: first(c.Since)}
	switch {
	case c.Event.Fact != nil:
		if state.Status = c.statusOfFact(all, at.Version); state.Status != Holds && state.Status != Pending {
			return state
		}
		state.Release = cmp.Or(c.Event.Release, all.Releases[0])
	case state.Release == nil && at.Release != nil && c.removesAfter(at.Release):
		return State{Status: Ahead}
	case state.Release == nil:
		return State{Status: Absent}
	case first(c.Unless) != nil:
		return State{Status: Undone}
	}
	hasTakenOver := func(next Successor) bool {
		return first(next.Since) != nil || next.isStatedFor(numbered(all, at.Version))
	}
	for state.Replaced < len(c.Successors) && hasTakenOver(c.Successors[state.Replaced]) {
		state.Replaced++
	}
	return state
}

func (s Successor) isStatedFor(v version.Version) bool {
	return !s.From.IsZero() && version.Compare(v, s.From) >= 0
}

// numbered returns the version before an unreleased one, as nothing says which that will be.
func numbered(all *catalog.Catalog, v version.Version) version.Version {
	if v.IsUnreleased() && len(all.Releases) > 1 {
		return all.Releases[1].Version
	}
	return v
}

// statusOfFact goes by version numbers, as the changelogs may lack either version.
func (c *Check) statusOfFact(all *catalog.Catalog, v version.Version) Status {
	v = numbered(all, v)
	has := func(e *catalog.Event) bool { return !v.IsUnreleased() && version.Compare(v, e.Version()) >= 0 }
	switch e := c.Event; {
	case e.Undone != nil && has(e.Undone):
		return Undone
	case has(e):
		return Holds
	case v.SameBase(e.Version()):
		return Pending
	case c.Concern == Removal:
		return Ahead
	}
	return Absent
}

// StateKey is equal for checks that have the same state in every release, as most
// that come from one release do. It holds all that [Check.StateIn] reads of a check.
func (c *Check) StateKey() string {
	key := strconv.AppendInt(nil, int64(c.Concern), 10)
	add := func(releases []*changelog.Release) {
		key = append(key, ';')
		for _, release := range releases {
			key = strconv.AppendInt(append(key, ' '), int64(release.Index), 10)
		}
	}
	for e := c.Event; e != nil && e.Fact != nil; e = e.Undone {
		key = append(append(key, '@'), e.Version().String()...)
	}
	add(c.Since)
	add(c.Unless)
	for _, next := range c.Successors {
		add(next.Since)
		key = append(key, next.From.String()...)
	}
	return string(key)
}

// removesAfter reports whether the check is of a lasting removal in a higher release, or in one that is not out.
func (c *Check) removesAfter(release *changelog.Release) bool {
	return c.Concern == Removal && len(c.Unless) == 0 && (len(c.Since) == 0 || c.Since[0].Index <= release.Index)
}

// ReplacementAfter returns the name to use once so many successors have taken over,
// or "" if there is none, and the names that came before it.
func (c *Check) ReplacementAfter(replaced int) (name string, via []string) {
	name = c.Event.Replacement
	for _, next := range c.Successors[:replaced] {
		via, name = append(via, name), next.Name
	}
	return name, via
}

// Span is how far an upgrade goes.
type Span int

// The spans.
const (
	NoUpgrade    Span = iota // one release is audited
	WithinSeries             // to a later patch
	AcrossSeries
	Spans // how many there are
)

// Class is all that a check's role depends on, besides the upgrade.
type Class struct {
	Concern Concern
	Lasts   bool // it is worth a line in later upgrades too
	// Announced marks a removal that no note has confirmed.
	Announced bool
}

// Class returns the check's class. An old change of a default is not worth reporting again, but an old move of a
// gate to stable is: the gate is soon removed, often without a note.
func (c *Check) Class() Class {
	return Class{c.Concern, c.Concern != Maturity || c.Action == changelog.Stable || c.Action == changelog.Locked, c.Announced}
}

// Group is a part of a report.
type Group int

// The groups, the most urgent first.
const (
	StatedRemovals    Group = iota
	AnnouncedRemovals       // their release has come, and no note says whether they were made
	Deprecations
	Stages
)

// Group returns where a report lists the findings of this class.
func (c Class) Group() Group {
	if c.Concern == Removal && c.Announced {
		return AnnouncedRemovals
	}
	return [...]Group{Removal: StatedRemovals, Deprecation: Deprecations, Maturity: Stages}[c.Concern]
}

// Role is how a check counts in one upgrade.
type Role struct {
	// Outlook marks a removal after the target. It is no finding, but is mentioned with one.
	Outlook bool `json:"outlook,omitempty"`
	// Final marks a finding that needs no outlook, since it is a removal itself.
	Final bool `json:"final,omitempty"`
	// Earlier marks an event that had already happened in the release that the user runs.
	Earlier bool `json:"earlier,omitempty"`
	// Silences marks a removal before the upgrade. It is no finding, and nor is anything else that is earlier.
	Silences bool `json:"silences,omitempty"`
	// Counts has what each [Match] of a use counts as.
	Counts [3]Match `json:"counts"`
}

// Role returns nil if a check of this class says nothing of an upgrade, nor of what comes after it.
func (c Class) Role(from, to Status, span Span) *Role {
	if to == Pending { // to be safe, the target has the event and the start does not
		to = Holds
	}
	role := Role{Earlier: from == Holds, Counts: [...]Match{NoMatch, Possible, Sure}}
	if role.Earlier {
		role.Counts[Possible] = NoMatch // a doubtful match of old news is not worth the reader's time
	}
	switch {
	case role.Earlier && span == WithinSeries:
		return nil
	case to == Ahead:
		role.Outlook = true
	case to != Holds, role.Earlier && !c.Lasts:
		return nil
	case c.Concern != Removal:
	case c.Announced:
		// A file that still has the term suggests that the removal was put off. Then any later series may make it.
	case !role.Earlier || span == NoUpgrade:
		role.Final = true
	default:
		// The user already runs a release that lacks the term, so the upgrade does nothing to a line with its name.
		role.Silences = true
	}
	return &role
}

// Verdict is what a check says of one upgrade.
type Verdict struct {
	*Check
	Role
	Release *changelog.Release // the one that brings it, or nil for an outlook
	// Replacement is the name to use in the target, or "". Via has the replacements before it.
	Replacement string
	Via         []string

	rank int // the check's place in the checklist
}

// ReleaseName names the release that brings the verdict, and returns its series.
func (v *Verdict) ReleaseName(c *catalog.Catalog) (release, series string) {
	if fact := v.Event.Fact; fact != nil && !fact.Listed {
		return v.Event.When(), fact.Series
	}
	return v.Release.Version.String(), c.SeriesOf(v.Release).Name
}

// verdictsByKey returns the verdicts on an upgrade under each key of their checks, in the checklist's order.
func (l *Checklist) verdictsByKey(c *catalog.Catalog, from, to advisory.Target, span Span) map[string][]*Verdict {
	byKey := map[string][]*Verdict{}
	for rank, check := range l.Checks {
		state := check.StateIn(c, to)
		role := check.Class().Role(check.StateIn(c, from).Status, state.Status, span)
		if role == nil {
			continue
		}
		v := &Verdict{Check: check, Role: *role, Release: state.Release, rank: rank}
		v.Replacement, v.Via = check.ReplacementAfter(state.Replaced)
		for _, key := range check.Keys {
			byKey[key] = append(byKey[key], v)
		}
	}
	for key, verdicts := range byKey {
		byKey[key] = withoutRepeats(verdicts)
	}
	return byKey
}

// withoutRepeats drops each verdict that matches the same uses as an earlier one with the same
// role. It could never win, and a term in many notes would make each of its uses slow.
func withoutRepeats(verdicts []*Verdict) []*Verdict {
	type effect struct {
		scope   catalog.Scope
		newHome string
		except  string
		matches [2]Match
		weights Weights
		place   string
		role    Role
	}
	seen := map[effect]bool{}
	return slices.DeleteFunc(verdicts, func(v *Verdict) (repeats bool) {
		key := effect{scope: v.Event.Scope(), newHome: v.NewHome, matches: [...]Match{v.InOther, v.InForeign}, role: v.Role}
		if key.except = strings.Join(v.Except, " "); v.Weights != nil {
			key.weights, key.place = *v.Weights, fmt.Sprint(v.Place)
		}
		repeats, seen[key] = seen[key], true
		return repeats
	})
}
