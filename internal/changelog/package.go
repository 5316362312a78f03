package changelog

import "strings"

// Package is a product's name in a package registry.
type Package struct {
	Ecosystem string // as OSV spells it: "PyPI"
	Name      string
}

// IsCalled reports whether the package has a name, apart from its namespace.
func (p Package) IsCalled(name string) bool {
	return name != "" && Slug(p.Name[strings.LastIndexAny(p.Name, "/:")+1:]) == Slug(name)
}
