package catalog

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"changesite/internal/assemble"
	"changesite/internal/assemble/gather"
	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/testkit"
	"changesite/internal/testkit/fixture"
)

// The floors in this file are just under the figures in docs/rules.md. Raise both when a rule improves.

// gateLists has the stage and the default of each gate, by the minor version of the server that lists it.
type gateLists map[int]map[string][]string

func minorOf(release string) int {
	minor, _ := strconv.Atoi(strings.Split(release, ".")[1])
	return minor
}

// shows reports whether a server's list is as a step leaves it. No list has a stable gate.
func (l gateLists) shows(minor int, e *Event) bool {
	state, isListed := l[minor][e.Name]
	switch e.Action {
	case changelog.Added:
		return isListed
	case changelog.Alpha, changelog.Beta:
		return isListed && state[0] == string(e.Action)
	case changelog.Enabled, changelog.Disabled:
		return isListed && state[1] == strconv.FormatBool(e.Action == changelog.Enabled)
	default:
		return !isListed
	}
}

// agrees reports whether a step agrees with its series, and differs from the one before where the lists can tell.
func (l gateLists) agrees(minor int, e *Event) bool {
	canTell := l[minor-1] != nil && e.Action != changelog.Locked && e.Action != changelog.Removed
	return l.shows(minor, e) && (!canTell || !l.shows(minor-1, e))
}

func TestAccuracyOfGates(t *testing.T) {
	lists, gates := gateLists{}, map[string]bool{}
	for _, row := range testkit.SharedRows(t, "eval/gates.tsv") {
		if lists[minorOf(row[1])] == nil {
			lists[minorOf(row[1])] = map[string][]string{}
		}
		lists[minorOf(row[1])][row[0]], gates[row[0]] = row[2:], true
	}
	unlisted := []changelog.Action{changelog.Deprecated, changelog.Renamed, changelog.Restored}
	seen := map[string]bool{}
	right, all := 0, 0
	for _, e := range catalogOf(fixture.Drafted(t)).Events {
		minor := minorOf(e.Release.Version.String())
		if !gates[e.Name] || lists[minor] == nil || e.Announced || slices.Contains(unlisted, e.Action) {
			continue
		}
		step := e.Name + " " + string(e.Action)
		if all++; lists.agrees(minor, e) && !seen[step] {
			right++
		} else {
			t.Logf("false: %s in %s: %s", step, e.Release.Version, e.Sentence)
		}
		seen[step] = true
	}
	if t.Logf("true steps: %d of %d", right, all); right < 222 || 1000*right < 955*all {
		t.Error("under 222 steps, or under 95.5%")
	}
}

// eventsIn reads a repository from its top, with no config. Some rows are about English translations, which that passes over.
func eventsIn(t *testing.T, folder string) []*Event {
	t.Helper()
	t.Chdir(folder)
	requests := []gather.Request{{Offline: true}}
	translations, _ := filepath.Glob("packages/*/CHANGELOG.en-US.md")
	for _, file := range translations {
		requests = append(requests, gather.Request{Sources: []string{file}, Offline: true})
	}
	var events []*Event
	for _, request := range requests {
		input, _, err := gather.Read(t.Context(), request)
		if err != nil {
			t.Fatal(err)
		}
		products, _ := assemble.Read(input.Sources, input.Config)
		for _, product := range products {
			events = append(events, catalogOf(product).Events...)
		}
	}
	return events
}

// retires reports whether an event retires a name, which it may give with its owner, in a release.
func retires(e *Event, name string, release version.Version) bool {
	isName := e.Name == name || strings.HasSuffix(e.Name, "."+name) || strings.HasSuffix(e.Name, "::"+name)
	return isName && e.Action.Retires() &&
		slices.ContainsFunc(e.Passages, func(p changelog.Passage) bool { return p.Release.Version.Key() == release.Key() })
}

func TestAccuracyOfRetirements(t *testing.T) {
	checkouts, err := filepath.Abs(os.Getenv("CHANGESITE_REPOSITORIES"))
	if os.Getenv("CHANGESITE_REPOSITORIES") == "" || err != nil {
		t.Skip("CHANGESITE_REPOSITORIES does not name a folder of checkouts")
	}
	events := map[string][]*Event{}
	found, all := 0, 0
	for _, row := range testkit.SharedRows(t, "eval/effects.tsv") {
		repository, name, isRetired := row[0], row[3], row[4] != "none"
		if events[repository] == nil {
			events[repository] = eventsIn(t, filepath.Join(checkouts, path.Base(repository)))
		}
		release, _ := version.Parse(row[2])
		isFound := slices.ContainsFunc(events[repository], func(e *Event) bool { return retires(e, name, release) })
		switch {
		case isRetired && isFound:
			found, all = found+1, all+1
		case isRetired:
			all++
			t.Logf("missed: %v", row)
		case isFound:
			t.Errorf("false: %v", row)
		}
	}
	if t.Logf("retirements found: %d of %d", found, all); 100*found < 92*all {
		t.Error("under 92%")
	}
}
