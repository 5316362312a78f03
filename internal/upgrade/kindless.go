package upgrade

import (
	"slices"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/collect"
	"changesite/internal/upgrade/scan"
)

// kindlessChecks finds an API version in a file that names none of its stated kinds, as when a template fills the kind in.
// The last of a version's removals is sure if it leaves no stated kind. The others are possible.
func kindlessChecks(c *catalog.Catalog) []*Check {
	kinds, gone := map[string][]string{}, map[string]int{}
	var removals []*catalog.Event
	for _, e := range slices.Concat(c.Events, c.Upcoming) {
		if e.Fact == nil || e.Type != changelog.API || e.Within == "" {
			continue
		}
		if kinds[e.Name] = collect.AppendNew(kinds[e.Name], e.Within); e.Action.Ends() {
			removals = append(removals, e)
			gone[e.Name]++
		}
	}
	joined, last := catalog.JoinKinds(removals), map[string]*catalog.Event{}
	for _, e := range joined {
		last[e.Name] = e
	}
	var checks []*Check
	for _, e := range joined {
		check, match := checksOf(e)[0], Possible
		if last[e.Name] == e && gone[e.Name] == len(kinds[e.Name]) {
			match = Sure
		}
		check.Keys, check.Kindless, check.Except = scan.Keys(e.Term), true, stemsOf(kinds[e.Name])
		check.InOther, check.InForeign, check.InUnknown = match, match, match
		check.Programs = []string{scan.Foreign} // no program makes it surer
		checks = append(checks, check)
	}
	return checks
}
