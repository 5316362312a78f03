package site

import (
	"slices"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
)

// statusOf says where a retired term stands and what to use instead, with code in backticks. It is "" for a
// term that is not retired, as its notes may be incomplete, and for a life whose one step says it all.
func statusOf(life *catalog.Life) string {
	done, planned := standingRetirements(life)
	if done == nil || len(life.Steps) == 1 {
		return ""
	}
	status := effectName(done) + " in " + done.When() + "."
	if planned != nil && planned.Action.Ends() && planned.Forecast != "" && !done.Action.Ends() {
		status += " Its removal is planned for " + planned.Forecast
		if planned.IsDue() {
			status += ", but " + notConfirmed
		}
		status += "."
	}
	replacement := done.Replacement
	for _, next := range done.Successors() {
		replacement = next.Replacement
	}
	if replacement != "" {
		status += " Use `" + replacement + "` instead."
	}
	return status
}

// standingRetirements returns the gravest retirement of a life that nothing takes back, and its last announcement.
func standingRetirements(life *catalog.Life) (done, planned *catalog.Event) {
	for _, e := range life.Steps {
		switch {
		case !retires(e) || e.Undone != nil || e.Overtaken:
		case e.Announced && e.Fact == nil:
			planned = e
		case done == nil || !done.Action.Ends():
			done = e
		}
	}
	return done, planned
}

// statedSince is termSince for a term that published data speaks of. It names the kinds of an API that go in each release.
func statedSince(lives []*catalog.Life) string {
	var parts []string
	var last []*catalog.Event
	for _, life := range lives {
		steps := slices.DeleteFunc(slices.Clone(life.Steps), func(e *catalog.Event) bool { return e.Fact == nil })
		if len(steps) > 0 && steps[0].Type == changelog.Gate {
			parts = append(parts, "since "+steps[0].When())
		}
		if steps = slices.DeleteFunc(steps, func(e *catalog.Event) bool { return !retires(e) || e.Undone != nil }); len(steps) > 0 {
			last = append(last, steps[len(steps)-1])
		}
	}
	slices.SortStableFunc(last, func(a, b *catalog.Event) int { return version.Compare(a.Version(), b.Version()) })
	for _, e := range catalog.JoinKinds(last) {
		part := string(e.Action) + " in " + e.When()
		if e.Within != "" {
			part += " (" + e.Within + ")"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ", ")
}
