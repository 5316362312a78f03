package changelog

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"changesite/internal/text/english"
)

// Package is a product's name in a package registry.
type Package struct {
	Ecosystem string // as OSV spells it: "PyPI"
	Name      string
}

var (
	majorSuffix   = regexp.MustCompile(`/v\d+$`)
	languageAffix = regexp.MustCompile(`^(?:node|python|ruby|go|php|rust)-|-(?:js|py|python|rb|ruby|go|php|rs)$`)
)

// Module splits a Go module's path: "acme.org/lamp" and 2 for acme.org/lamp/v2. Any other package has only its name, and 0.
func (p Package) Module() (path string, major int) {
	if p.Ecosystem != "Go" {
		return p.Name, 0
	}
	suffix := majorSuffix.FindString(p.Name)
	major, _ = strconv.Atoi(strings.TrimPrefix(suffix, "/v")) // 0 without a suffix
	return strings.TrimSuffix(p.Name, suffix), major
}

// IsCalled reports whether the package has a project's name, apart from its namespace and a word for its language.
// "github.com/acme/widget/v2" is called "Widget", "fs-extra" is called "node-fs-extra", and "k8s" is called "Kubernetes".
func (p Package) IsCalled(name string) bool {
	if name = Slug(name); name == "" || p.Name == "" {
		return false
	}
	own := majorSuffix.ReplaceAllString(p.Name, "")
	own = Slug(own[strings.LastIndexAny(own, "/:")+1:])
	bare := languageAffix.ReplaceAllString(name, "")
	return Slug(p.Name) == name || slices.Contains([]string{name, bare, bare + "js", english.Numeronym(name)}, own)
}

// IsSame reports whether two packages have one name, apart from a Go module's major version and what registries ignore.
func (p Package) IsSame(other Package) bool {
	name, _ := p.Module()
	own, _ := other.Module()
	return name != "" && strings.EqualFold(strings.ReplaceAll(name, "_", "-"), strings.ReplaceAll(own, "_", "-"))
}
