package browser

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/infer/advisory"
)

// runsOf returns a value for every version that an upgrade can start from, as runs from the newest to the oldest. A run is
// its start and its value. The start is a release's Index, one more than the last for the versions before the
// changelogs, or a version that the whole run is below. earlier is from [comparison.earlier].
// runAt in assets/js/compare/data.js looks up a version.
func runsOf[V comparable](p comparison, earlier []version.Version, valueOf func(advisory.Target) V) (runs [][2]any) {
	add := func(start any, at advisory.Target) {
		if value := valueOf(at); runs == nil || runs[len(runs)-1][1] != any(value) {
			runs = append(runs, [2]any{start, value})
		}
	}
	for _, release := range p.Releases {
		add(release.Index, advisory.TargetOf(release))
	}
	var start any = len(p.Releases)
	for _, v := range earlier {
		add(start, advisory.Target{Version: v})
		start = v.String()
	}
	return runs
}

// isEarlier reports whether a version is from before the changelogs.
func (p comparison) isEarlier(v version.Version) bool {
	return !v.IsZero() && version.Compare(v, p.Releases[len(p.Releases)-1].Version) < 0
}

var dottedNumbers = regexp.MustCompile(`\d+(?:\.\d+)*`)

// earlier returns the versions before the changelogs at which a statement about some named ones can start or cease to
// hold, newest first. For 1.2.3, those are 1.0.0, 1.2.0, 1.2.3, 1.2.4, 1.3.0 and 2.0.0, each with a first pre-release.
func (p comparison) earlier(named []version.Version) []version.Version {
	names := []string{"0.0.0"}
	for _, v := range named {
		if v.IsZero() {
			continue
		}
		names = append(names, v.String())
		numbers := strings.Split(dottedNumbers.FindString(v.String()), ".")
		numbers = append(numbers, "0", "0")[:max(3, len(numbers))]
		for i, number := range numbers {
			n, _ := strconv.Atoi(number)
			for _, last := range []int{n, n + 1} {
				name := strings.Join(append(numbers[:i:i], strconv.Itoa(last)), ".") + strings.Repeat(".0", len(numbers)-1-i)
				names = append(names, name, name+"-alpha")
			}
		}
	}
	var starts []version.Version
	for _, name := range names {
		if v, ok := version.Parse(name); ok && p.isEarlier(v) {
			starts = append(starts, v)
		}
	}
	slices.SortStableFunc(starts, func(a, b version.Version) int { return version.Compare(b, a) })
	return slices.CompactFunc(starts, func(a, b version.Version) bool { return version.Compare(a, b) == 0 })
}

// versionsIn returns those that an advisory names. It may be nil.
func versionsIn(a *changelog.Advisory) []version.Version {
	if a == nil {
		return nil
	}
	named := versionsIn(a.Noted)
	for _, r := range a.Affected {
		named = append(named, r.From.Version, r.To.Version)
	}
	for _, fix := range a.Fixed {
		named = append(named, fix.Version)
	}
	return named
}
