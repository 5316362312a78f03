package upgrade

import (
	"fmt"
	"slices"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/facts"
	"changesite/internal/infer/advisory"
)

// StatedIn returns the deprecations and removals that published data gives some releases. The
// releases run from newest to oldest, and the result from oldest to newest.
func StatedIn(c *catalog.Catalog, releases []*changelog.Release) []*catalog.Event {
	var stated []*catalog.Event
	for _, release := range slices.Backward(releases) {
		for _, e := range c.StatedIn(release) {
			if e.Action.Retires() && !e.Announced {
				stated = append(stated, e)
			}
		}
	}
	return stated
}

// Stated returns the deprecations and removals that published data gives the versions on the way, oldest first.
func (d *Diff) Stated(c *catalog.Catalog) []*catalog.Event {
	sides := sidesOf(c, d.start().Release, d.To.Release)
	way := slices.DeleteFunc(slices.Clone(c.Releases), func(r *changelog.Release) bool { return sides[r.Index] != OnlyTo })
	return slices.DeleteFunc(StatedIn(c, way), func(e *catalog.Event) bool {
		return d.Oldest != nil && version.Compare(e.Version(), d.From.Version) <= 0
	})
}

// IsUntold reports whether no change tells of a fact, so that a count of changes would miss it.
func IsUntold(fact *catalog.Event) bool { return len(fact.Told()) == 0 || fact.Fact.Note.Change == nil }

// endByFacts accepts a version of a series that the changelogs lack, if published data reaches that far.
func endByFacts(c *catalog.Catalog, name string) (End, bool) {
	typed := split(name)
	if len(typed.numbers) < 2 {
		return End{}, false
	}
	numbers := slices.Concat(typed.numbers, []int{0})
	v, _ := version.Parse(c.Spelled(fmt.Sprintf("%d.%d.%d", numbers[0], numbers[1], numbers[2])))
	reaches := func(e *catalog.Event) bool { return e.Fact != nil && !facts.InLaterSeries(v, e.Version()) }
	i := slices.IndexFunc(c.Releases, func(r *changelog.Release) bool { return version.Compare(r.Version, v) < 0 })
	isListed := slices.ContainsFunc(c.Releases, func(r *changelog.Release) bool {
		return r.Version.SameSeries(v) && !r.Version.IsPrerelease()
	})
	if i < 0 || isListed || !slices.ContainsFunc(c.Events, reaches) && !slices.ContainsFunc(c.Upcoming, reaches) {
		return End{}, false
	}
	end := End{Target: advisory.Target{Version: v, Release: c.Releases[i]}, OnlyFacts: true}
	if len(typed.numbers) != 3 || len(typed.suffix)+len(typed.build) > 0 {
		end.Typed = name
	}
	return end, true
}
