package export

import (
	"regexp"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/infer/advisory"
	"changesite/internal/links/linked"
)

// point is a version at which an advisory's ranges may start or end.
type point struct {
	version.Version
	exposure advisory.Exposure
	released bool // the changelogs have it
}

// osvAffectedOf returns the versions that an audit counts an advisory against. Where only
// the fix is stated, they are inferred, which is of use only to a scanner and so needs a package.
func osvAffectedOf(p *linked.Product, pkg changelog.Package, a *changelog.Advisory) []osvAffected {
	all := []osvAffected{}
	if len(a.Affected) == 0 && pkg.Name == "" {
		return all
	}
	hasThree := func(r *changelog.Release) bool { return r.Version.Depth() == 3 }
	w := rangeWriter{Advisory: a, threeNumbers: slices.ContainsFunc(p.Releases, hasThree), notSemVer: !followsSemVer(pkg.Ecosystem)}
	points := pointsOf(p, a)
	affected, majors := w.listed(points, pkg)
	if affected.Ranges = w.ranges(points); len(affected.Ranges)+len(affected.Versions) == 0 {
		return all
	}
	if len(a.Affected) == 0 {
		affected.Specific = map[string]bool{"inferred": true}
	}
	if pkg.Name == "" {
		return append(all, affected)
	}
	for _, r := range affected.Ranges {
		if end := &r.Events[len(r.Events)-1]; end.Limit != "" { // osv-scanner ignores a limit, and would report every later version
			*end = osvEvent{Fixed: end.Limit}
		}
	}
	for _, name := range registryNames(p, pkg, a, majors) {
		own := affected
		if _, major := (changelog.Package{Ecosystem: pkg.Ecosystem, Name: name}).Module(); major > 0 {
			own = forModule(affected, major)
		}
		if own.Package = (&osvPackage{pkg.Ecosystem, name}); len(own.Ranges)+len(own.Versions) > 0 {
			all = append(all, own)
		}
	}
	return all
}

// listed returns the affected releases, as a registry spells them if there is one, and the major versions that are affected.
func (w *rangeWriter) listed(points []point, pkg changelog.Package) (affected osvAffected, majors []int) {
	affected.Versions = []string{}
	for _, point := range points {
		if !point.exposure.IsOpen() {
			continue
		}
		majors = append(majors, point.Major())
		switch spelled := w.spell(point); { // it too decides the type
		case !point.released:
		case pkg.Name != "":
			affected.Versions = append(affected.Versions, spelled)
		default:
			affected.Versions = append(affected.Versions, point.String())
		}
	}
	return affected, majors
}

func (w *rangeWriter) ranges(points []point) []osvRange {
	var timelines [][]osvEvent
	if w.VersionsStated {
		timelines = w.statedEvents()
	} else {
		timelines = w.runs(points)
	}
	kind, ranges := "SEMVER", []osvRange{}
	if w.notSemVer {
		kind = "ECOSYSTEM"
	}
	for _, events := range timelines {
		ranges = append(ranges, osvRange{kind, events})
	}
	return ranges
}

// statedEvents gives the ranges of the advisory's records back as they came.
func (w *rangeWriter) statedEvents() (timelines [][]osvEvent) {
	for _, r := range slices.Backward(w.Affected) {
		events := []osvEvent{{Introduced: beginning.String()}}
		if !r.From.IsOpen() {
			events[0].Introduced = w.spell(point{Version: r.From.Version})
		}
		switch to := (point{Version: r.To.Version}); {
		case r.To.IsOpen():
		case r.Fixed:
			events = append(events, osvEvent{Fixed: w.spell(to)})
		case r.To.Exclusive:
			events = append(events, osvEvent{Limit: w.spell(to)})
		default:
			events = append(events, osvEvent{LastAffected: w.spell(to)})
		}
		timelines = append(timelines, events)
	}
	return timelines
}

// runs returns the events of each run of affected versions.
func (w *rangeWriter) runs(points []point) (timelines [][]osvEvent) {
	for start := 0; start < len(points); start++ {
		if !points[start].exposure.IsOpen() {
			continue
		}
		end := start + 1
		for end < len(points) && w.continues(points[end-1], points[end]) {
			end++
		}
		events := append([]osvEvent{{Introduced: w.spell(points[start])}}, w.ending(points[end-1], points[end:])...)
		timelines, start = append(timelines, events), end-1
	}
	return timelines
}

// beginning is OSV's version before all others.
var beginning, _ = version.Parse("0")

// pointsOf returns the product's versions and those that an advisory names, oldest first.
// Its ranges may reach far beyond what the changelogs still list.
func pointsOf(p *linked.Product, a *changelog.Advisory) []point {
	var points []point
	for place, t := range p.Targets {
		exposure := p.Exposures(place)[a.Index]
		isOwnFix := slices.ContainsFunc(a.Fixed, func(fix changelog.Fix) bool { return version.Compare(fix.Version, t.Version) == 0 })
		isUnclear := exposure == advisory.Unstated && len(a.Affected) > 0 // inside a stated range, it ends no run
		if t.Listed && t.Release.IsPublished() && !isUnclear || !t.Listed && isOwnFix {
			points = append(points, point{t.Version, exposure, t.Listed})
		}
	}
	for _, v := range edgesOf(a) {
		exposure := advisory.ExposureOf(p.History, a, advisory.Target{Version: v})
		if exposure == advisory.Affected || isExcludedEnd(a, v) || exposure == advisory.Unfixed && v.String() == beginning.String() {
			points = append(points, point{v, exposure, false})
		}
	}
	slices.SortStableFunc(points, func(a, b point) int { return version.Compare(a.Version, b.Version) })
	return slices.CompactFunc(points, func(a, b point) bool { return version.Compare(a.Version, b.Version) == 0 })
}

// edgesOf returns the versions where the stated ranges start and end, and where they may start again after a fix.
func edgesOf(a *changelog.Advisory) []version.Version {
	if len(a.Affected) == 0 {
		return []version.Version{beginning}
	}
	var edges []version.Version
	for _, r := range a.Affected {
		switch from := r.From; {
		case from.IsOpen():
			edges = append(edges, beginning)
		case !from.Exclusive:
			edges = append(edges, from.Version)
		case from.Series:
			edges = append(edges, from.Version.NextSeries())
		default:
			edges = append(edges, from.Version.NextPatch())
		}
		if !r.To.IsOpen() {
			edges = append(edges, r.To.Version)
		}
	}
	for _, fix := range a.Fixed[min(1, len(a.Fixed)):] { // nothing starts after the newest
		edges = append(edges, fix.Version.NextSeries())
	}
	return edges
}

// isExcludedEnd reports whether a range says "< v".
func isExcludedEnd(a *changelog.Advisory, v version.Version) bool {
	return slices.ContainsFunc(a.Affected, func(r changelog.Range) bool { return r.To.Exclusive && version.Compare(r.To.Version, v) == 0 })
}

// rangeWriter makes the events of one advisory.
type rangeWriter struct {
	*changelog.Advisory
	threeNumbers bool // the product's versions have them, so a stated "2.1" is 2.1.0
	notSemVer    bool // some version that it has spelled is none
}

// continues reports whether all versions between two points are affected.
func (w *rangeWriter) continues(last, next point) bool {
	return next.exposure.IsOpen() && (last.exposure == advisory.Unfixed ||
		slices.ContainsFunc(w.Affected, func(r changelog.Range) bool { return r.Covers(last.Version) && r.Covers(next.Version) }))
}

// ending returns the event, if any, that ends a run at last. rest is the points after it.
func (w *rangeWriter) ending(last point, rest []point) []osvEvent {
	covered := func(by func(to changelog.Bound) bool) bool {
		return slices.ContainsFunc(w.Affected, func(r changelog.Range) bool { return by(r.To) && r.Covers(last.Version) })
	}
	switch {
	case len(rest) > 0 && !rest[0].exposure.IsOpen() && (rest[0].exposure == advisory.Fixed || isExcludedEnd(w.Advisory, rest[0].Version)):
		return []osvEvent{{Fixed: w.spell(rest[0])}}
	case len(rest) == 0 && (last.exposure == advisory.Unfixed || covered(changelog.Bound.IsOpen)):
		return nil
	case !last.released && covered(func(to changelog.Bound) bool { return to.Series && to.Version.SameSeries(last.Version) }):
		return []osvEvent{{Limit: w.spell(point{Version: last.NextSeries()})}} // the series' last release is unknown
	}
	return []osvEvent{{LastAffected: w.spell(last)}}
}

var semVer = regexp.MustCompile(`^(0|[1-9]\d*)(\.(0|[1-9]\d*)){2}(-[0-9A-Za-z.-]+)?(\+[0-9A-Za-z.-]+)?$`)

// spell returns a version as an event has it.
func (w *rangeWriter) spell(p point) string {
	text := strings.TrimLeft(p.String(), "vV")
	if text == beginning.String() && !p.released {
		return text
	}
	if w.threeNumbers && !p.released && p.Depth() == 2 && p.Key() == p.Base() {
		text += ".0"
	}
	// SemVer would put 1.0.0-p1 before 1.0.0.
	misordered := strings.Contains(strings.Split(text, "+")[0], "-") && !p.IsPrerelease()
	w.notSemVer = w.notSemVer || misordered || !semVer.MatchString(text)
	return text
}
