package export

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/collect"
	"changesite/internal/links/linked"
)

type osvPackage struct {
	Ecosystem string `json:"ecosystem"`
	Name      string `json:"name"`
}

// packageOf returns the product's package, or else the only one that its records name. It may be zero.
func packageOf(p *linked.Product) changelog.Package {
	var named []changelog.Package
	for _, record := range p.Facts.Advisories {
		if record.Package.Ecosystem != "" {
			named = collect.AppendNew(named, record.Package)
		}
	}
	if p.Package.Name == "" && len(named) == 1 {
		return named[0]
	}
	return p.Package
}

// followsSemVer reports whether an ecosystem orders its versions as SemVer does.
func followsSemVer(ecosystem string) bool {
	return slices.Contains([]string{"", "npm", "Go", "crates.io", "Hex", "SwiftURL", "Kubernetes", "Bitnami"}, ecosystem)
}

var pythonSeparators = regexp.MustCompile(`[-_.]+`)

// registryNames returns the names under which scanners look up the affected versions of a package.
func registryNames(p *linked.Product, pkg changelog.Package, a *changelog.Advisory, majors []int) []string {
	if pkg.Ecosystem == "PyPI" { // as PEP 503 has it
		return []string{pythonSeparators.ReplaceAllString(strings.ToLower(pkg.Name), "-")}
	}
	plain, current := pkg.Module()
	if current == 0 || len(majors) == 0 {
		return []string{pkg.Name}
	}
	var names []string
	for _, major := range majors {
		name := plain
		if major > 1 {
			name += "/v" + strconv.Itoa(major)
		}
		names = collect.AppendNew(names, name)
	}
	// A major version from before the project had a go.mod is under the plain path, which only a record can tell.
	for _, record := range p.Facts.Advisories {
		if path, _ := record.Package.Module(); path == plain && slices.Contains(a.IDs(), record.ID) && record.Withdrawn.IsZero() {
			names = collect.AppendNew(names, record.Package.Name)
		}
	}
	return names
}

// forModule leaves out the ranges and versions that a Go module of one major version cannot have.
func forModule(affected osvAffected, major int) osvAffected {
	majorOf := func(text string) int {
		v, _ := version.Parse(text)
		return v.Major()
	}
	affected.Versions = slices.DeleteFunc(slices.Clone(affected.Versions), func(text string) bool { return majorOf(text) != major })
	affected.Ranges = slices.DeleteFunc(slices.Clone(affected.Ranges), func(r osvRange) bool {
		first, last := r.Events[0], r.Events[len(r.Events)-1]
		end := cmp.Or(last.Fixed, last.LastAffected)
		return majorOf(first.Introduced) > major || end != "" && majorOf(end) < major || last.Fixed == strconv.Itoa(major)+".0.0-0"
	})
	return affected
}
