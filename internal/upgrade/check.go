package upgrade

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/collect"
	"changesite/internal/infer/effect"
	"changesite/internal/text/english"
	"changesite/internal/upgrade/scan"
)

// Concern is how urgent a finding is.
type Concern int

// The concerns, the most urgent first.
const (
	Removal Concern = iota
	Deprecation
	Maturity // a gate's stage, or a default
)

// Match says whether a use is of the term that a check is about.
type Match int

// The matches.
const (
	NoMatch  Match = iota
	Possible       // it has the name, but seems to be another program's
	Sure
)

// Check is one thing that an audit looks for. It does not depend on the
// upgrade; see [Verdict] for that.
type Check struct {
	Event     *catalog.Event
	Action    changelog.Action // an announced removal is a deprecation until its release
	Announced bool
	Concern   Concern

	// The check applies to a release that contains one of Since, and none of Unless. Since has final releases first,
	// and is empty for an announcement whose release is not out. A fact has neither, as it goes by version numbers.
	Since, Unless []*changelog.Release
	// Successors has the replacement's own replacements, in order.
	Successors []Successor

	Keys []string
	// Except has the stems of the kinds that a fact's own checks speak for.
	Except []string
	// Kindless confines the check to a use of an API that has no kind.
	Kindless bool
	Stem     string // a word that must go with the use, or ""
	// NewHome is the package that a name has moved to, as a stem. A file that has
	// this word may already use the new name, so a match there is only possible.
	NewHome string
	// Programs has the programs in which a use is a sure match. Nil means all of the product's.
	Programs []string
	// How a use matches in the product's other programs, outside the product, and where nothing tells the program.
	InOther, InForeign, InUnknown Match

	// These are set only for a term of the type [changelog.Name].
	Place
	Weights *Weights
}

// Successor is what takes over from a replacement in some releases. Its Name is "" if nothing does.
type Successor struct {
	Name  string
	Since []*changelog.Release
	From  version.Version // takes the place of Since for a fact
	Ends  bool            // the replacement stops working, and is not only deprecated
}

func successorOf(e *catalog.Event) Successor {
	next := Successor{Name: e.Replacement, Ends: e.Action.Ends() && !e.Announced}
	if e.Fact != nil {
		next.From = e.Version()
	} else {
		next.Since = releasesOf(e)
	}
	return next
}

// Checklist is all that an audit of a product looks for.
type Checklist struct {
	// Checks is in order of priority: of those that match a use, the first is reported.
	Checks     []*Check
	Vocabulary *scan.Vocabulary
}

// ChecklistOf returns a product's checks.
func ChecklistOf(c *catalog.Catalog) *Checklist {
	programs := map[string]string{}
	maps.Copy(programs, c.Readings.Programs)
	count := len(collect.Distinct(slices.Collect(maps.Values(c.Readings.Programs))))
	owners, names, list := ownersOf(c, programs), namesakesOf(c, count), &Checklist{}
	for _, event := range slices.Concat(c.FormEvents(), c.Events, c.Upcoming) {
		for _, check := range checksOf(event) {
			check.Keys, check.Stem = scan.Keys(event.Term), event.Scope().Within
			check.Except = stemsOf(event.Except)
			check.Programs, check.NewHome = owners(event.Owner), newHomeOf(event)
			check.InOther, check.InForeign = matches(event, count, names.confirmed || c.Repository.URL != "")
			check.InUnknown = matchInUnknown(event, count)
			if event.Type == changelog.Name {
				names.describe(check)
			}
			if event.Form == "" || check.narrowToForm() {
				list.Checks = append(list.Checks, check.splitByKind()...)
			}
		}
	}
	list.Checks = append(kindlessChecks(c), list.Checks...)
	list.Vocabulary = vocabularyOf(list.Checks, programs, names.packages)
	// The first removal is the one that breaks a use. Of the rest, the last tells how things stand.
	slices.Reverse(list.Checks)
	slices.SortStableFunc(list.Checks, func(a, b *Check) int {
		order := cmp.Or(cmp.Compare(a.Concern, b.Concern), compareBools(a.Event.Announced, b.Event.Announced))
		if order == 0 && a.Concern == Removal {
			return version.Compare(startOf(a.Event), startOf(b.Event))
		}
		return order
	})
	return list
}

// startOf returns the first version that tells of an event, or that a fact gives it.
func startOf(e *catalog.Event) version.Version {
	if e.Fact != nil {
		return e.Version()
	}
	return e.First().Version
}

func stemsOf(names []string) (stems []string) {
	for _, name := range names {
		stems = append(stems, english.NameStem(name))
	}
	return stems
}

// When returns the first version that the check holds for, which may be still to come.
func (c *Check) When() string {
	if c.Event.Fact != nil {
		return c.Event.When()
	}
	if len(c.Since) == 0 {
		return c.Event.Forecast
	}
	return c.Since[0].Version.String()
}

// ownersOf returns a function that lists the programs which an owner's name can
// mean. It adds the product's own name to programs, as one that can be any of them.
func ownersOf(c *catalog.Catalog, programs map[string]string) func(owner string) []string {
	for _, event := range c.Events {
		if name := strings.ToLower(event.Owner); name != "" && programs[name] == "" {
			programs[name] = event.Owner // only the config knows it
		}
	}
	names := slices.Compact(slices.Sorted(maps.Values(programs)))
	var always []string
	if name := strings.ToLower(cmp.Or(c.Title, c.Name)); programs[name] == "" {
		programs[name], always = name, []string{name}
	}
	meant := map[string][]string{"": nil}
	return func(owner string) []string {
		if _, known := meant[owner]; !known {
			isOther := func(name string) bool { return !effect.SameProgram(name, owner) }
			meant[owner] = append(slices.DeleteFunc(slices.Clone(names), isOther), always...)
		}
		return meant[owner]
	}
}

// newHomeOf returns the stem of "new" where join is replaced by new.paths.join, and else "".
func newHomeOf(e *catalog.Event) string {
	home, _, _ := strings.Cut(e.Replacement, ".")
	if e.Type != changelog.Name || !strings.HasSuffix(e.Replacement, "."+e.Name) {
		return ""
	}
	return english.NameStem(home)
}

// matches returns a check's InOther and InForeign, in a product whose notes name so many programs.
// isNamed says that the product's own name is no guess, so a command by another name is likely another's.
func matches(e *catalog.Event, programs int, isNamed bool) (other, foreign Match) {
	isParticular, isAnyones := scan.IsParticular(e.Name), e.Owner == ""
	switch {
	case e.Type == changelog.Gate && !isAnyones:
		return Possible, Possible
	case e.Type != changelog.Flag, isAnyones && (isParticular || programs == 0 && !isNamed):
		return Sure, Sure
	case isParticular, isAnyones && (programs == 0 || scan.CountWords(e.Name) > 1): // many programs have a --config
		return NoMatch, Possible
	}
	return NoMatch, NoMatch
}

// matchInUnknown returns a check's InUnknown. A file that does not say whose --timeout it sets seldom means one program of a suite.
func matchInUnknown(e *catalog.Event, programs int) Match {
	if e.Type == changelog.Flag && e.Owner != "" && programs > 1 && scan.CountWords(e.Name) == 1 {
		return Possible
	}
	return Sure
}

// concernOf returns how urgent an event is, or false if it is no reason to change a file.
func concernOf(e *catalog.Event) (Concern, bool) {
	switch e.Action {
	case changelog.Removed, changelog.Renamed:
		return Removal, true
	case changelog.Deprecated:
		return Deprecation, true
	case changelog.Enabled, changelog.Disabled:
		return Maturity, e.Type != changelog.Name
	case changelog.Beta, changelog.Stable, changelog.Locked:
		return Maturity, e.Type == changelog.Gate
	case changelog.Alpha:
		return Maturity, e.Type == changelog.Gate && e.Undoes
	default:
		return 0, false
	}
}

// checksOf returns the checks for an event. An announced removal has two: it is a
// deprecation now, and a removal from the announced release on.
func checksOf(e *catalog.Event) []*Check {
	concern, matters := concernOf(e)
	if !matters {
		return nil
	}
	check := Check{Event: e, Action: e.Action, Concern: concern}
	for _, next := range e.Successors() {
		check.Successors = append(check.Successors, successorOf(next))
	}
	if e.Fact != nil {
		check.Announced = e.Fact.Undated
		return []*Check{&check}
	}
	if check.Since = releasesOf(e); e.Undone != nil {
		check.Unless = releasesOf(e.Undone)
	} else if (check.Concern == Maturity || e.Form != "") && e.Change != nil {
		check.Unless = releasesThatUndo(e.Change)
	}
	if !e.Announced {
		return []*Check{&check}
	}

	var checks []*Check
	if e.Forecast != "" && !e.Overtaken {
		announced := check
		if announced.Announced, announced.Since = true, nil; e.Due != nil {
			announced.Since = []*changelog.Release{e.Due}
		}
		checks = append(checks, &announced)
	}
	if e.Action.Ends() {
		check.Action, check.Concern = changelog.Deprecated, Deprecation
		checks = append(checks, &check)
	}
	return checks
}

// releasesOf returns the releases that describe an event: the final ones, then the others, each oldest first.
func releasesOf(e *catalog.Event) []*changelog.Release {
	final, others := []*changelog.Release{e.Release}, []*changelog.Release(nil)
	for _, passage := range e.Passages {
		switch r := passage.Release; {
		case r == e.Release:
		case r.Version.IsPrerelease():
			others = append(others, r)
		default:
			final = append(final, r)
		}
	}
	return append(final, others...)
}

// releasesThatUndo returns the releases that take a change back for good.
func releasesThatUndo(change *catalog.Change) []*changelog.Release {
	var releases []*changelog.Release
	for _, turn := range change.Turns() {
		if !turn.BringsBack && len(turn.UndoneBy) == 0 {
			releases = append(releases, ReleasesOf(turn.Change)...)
		}
	}
	return releases
}

// vocabularyOf returns what the scanner must look for.
func vocabularyOf(checks []*Check, programs map[string]string, own packages) *scan.Vocabulary {
	v := &scan.Vocabulary{Keys: map[string]bool{}, Programs: programs, OwnPaths: own.pattern()}
	for _, check := range checks {
		for _, key := range check.Keys {
			v.Keys[key] = true
		}
		if check.Event.Type == changelog.API { // a manifest is about the product that serves APIs
			v.Names = collect.AppendNew(v.Names, "apiversion")
		}
	}
	for _, name := range slices.Concat(own.names, slices.Sorted(maps.Values(programs))) {
		v.Names = collect.AppendNew(v.Names, english.NameStem(name))
	}
	return v
}
