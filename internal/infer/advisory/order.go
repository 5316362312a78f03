package advisory

import (
	"cmp"
	"slices"
	"strings"

	"changesite/internal/changelog"
)

var severityRanks = map[string]int{"critical": 4, "high": 3, "medium": 2, "moderate": 2, "low": 1}

// WorstFirst returns advisories by severity and score, and otherwise in the order given.
func WorstFirst(advisories []*changelog.Advisory) []*changelog.Advisory {
	rank := func(a *changelog.Advisory) int { return severityRanks[strings.ToLower(a.Severity)] }
	return slices.SortedStableFunc(slices.Values(advisories), func(a, b *changelog.Advisory) int {
		return cmp.Or(rank(b)-rank(a), cmp.Compare(b.Score, a.Score))
	})
}

// compareRecency puts first the advisory that came out later: by date
// where the releases have dates, and otherwise by version.
func compareRecency(a, b *changelog.Advisory) int {
	x, y := debut(a), debut(b)
	dateX, _ := x.Period()
	dateY, _ := y.Period()
	return cmp.Or(dateY.Compare(dateX), x.Index-y.Index, len(b.ID)-len(a.ID), strings.Compare(b.ID, a.ID))
}

// debut returns the release that stands for when an advisory came out: the
// newest of its first fixes that is out, or else the newest that names it.
func debut(a *changelog.Advisory) *changelog.Release {
	for _, fix := range a.Fixed {
		if fix.Release != nil && fix.Release.IsPublished() {
			return fix.Release
		}
	}
	return a.Statements[0].Release
}
