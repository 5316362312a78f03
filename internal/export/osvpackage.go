package export

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"changesite/internal/changelog"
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
			named = collect.AppendNew(named, changelog.Package(record.Package))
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

var (
	pythonSeparators = regexp.MustCompile(`[-_.]+`)
	goMajor          = regexp.MustCompile(`/v\d+$`)
)

// registryNames returns the names under which scanners look a package up. A Go module has one for each major version.
func registryNames(pkg changelog.Package, majors []int) []string {
	if pkg.Ecosystem == "PyPI" { // as PEP 503 has it
		return []string{pythonSeparators.ReplaceAllString(strings.ToLower(pkg.Name), "-")}
	}
	if pkg.Ecosystem != "Go" || !goMajor.MatchString(pkg.Name) || len(majors) == 0 {
		return []string{pkg.Name}
	}
	var names []string
	for _, major := range majors {
		name := goMajor.ReplaceAllString(pkg.Name, "")
		if major > 1 {
			name += "/v" + strconv.Itoa(major)
		}
		names = collect.AppendNew(names, name)
	}
	return names
}
