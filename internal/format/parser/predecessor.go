package parser

import (
	"slices"
	"strings"

	"changesite/internal/changelog/version"
)

// predecessorStart returns where the releases of an earlier project begin, or len(releases). Such a project has
// another name and numbers of its own: "Toolbox 3.0" of 2014, at the end of a file that goes back to 0.1.0 of 2015.
func predecessorStart(releases []candidate) int {
	names := map[string]bool{}
	for i, h := range releases {
		name := strings.ToLower(h.Name)
		if i > 1 && name != "" && !names[name] && startsNumbering(releases[:i], releases[i:]) {
			return i
		}
		names[name] = true
	}
	return len(releases)
}

// startsNumbering reports whether the last of above is their lowest version, while all below are both higher and older.
func startsNumbering(above, below []candidate) bool {
	first := above[len(above)-1]
	isLower := func(h candidate) bool { return version.Compare(h.Version, first.Version) < 0 }
	mayBelong := func(h candidate) bool { return isLower(h) || h.Date.Day.IsZero() || !h.Date.Day.Before(first.Date.Day) }
	return !slices.ContainsFunc(below, mayBelong) && !slices.ContainsFunc(above, isLower)
}
