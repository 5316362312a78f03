package facts

import (
	"slices"
	"strconv"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
)

// keepWithinModules closes the open ends of the ranges of Go modules. Each major version is a module
// of its own, so "all versions" of acme.org/lamp/v4 says nothing of v5. An end that a record states stays.
func keepWithinModules(advisories []Advisory, own changelog.Package) {
	majors := map[string][]int{} // those that have a path of their own
	note := func(p changelog.Package) {
		if path, major := p.Module(); major > 0 {
			majors[path] = append(majors[path], major)
		}
	}
	note(own)
	for _, a := range advisories {
		note(a.Package)
	}
	for i := range advisories {
		a := &advisories[i]
		path, major := a.Package.Module()
		if len(majors[path]) == 0 {
			continue
		}
		next := major + 1
		if major == 0 { // the plain path also has the major versions from before the project had a go.mod
			next = slices.Min(majors[path])
		}
		a.Affected = slices.Clone(a.Affected)
		for j := range a.Affected {
			r := &a.Affected[j]
			if r.From.IsOpen() && major > 1 && r.Covers(startOfMajor(major)) {
				r.From.Version, a.MayStartEarlier = startOfMajor(major), true
			}
			if r.To.IsOpen() && r.From.Version.Major() < next {
				r.To = changelog.Bound{Version: startOfMajor(next), Exclusive: true}
			}
		}
	}
}

// startOfMajor returns the version before all pre-releases of a major version.
func startOfMajor(major int) version.Version {
	v, _ := version.Parse(strconv.Itoa(major) + ".0.0-0")
	return v
}
