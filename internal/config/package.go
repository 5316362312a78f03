package config

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"changesite/internal/diag"
)

// Package names a product in a package registry, for the site's OSV records.
type Package struct {
	Ecosystem string `yaml:"ecosystem"`
	Name      string `yaml:"name"`
	Product   string `yaml:"product"`
}

// ecosystems has the usual ones of OSV. Scanners compare them letter by letter, and skip a record for any other spelling.
var ecosystems = []string{
	"Bioconductor", "Bitnami", "ConanCenter", "CRAN", "crates.io", "GitHub Actions", "Go", "Hackage", "Hex", "Julia", "Kubernetes",
	"Maven", "npm", "NuGet", "opam", "Packagist", "Pub", "PyPI", "RubyGems", "SwiftURL", "VSCode",
}

// registryNames has what people also call them.
var registryNames = map[string]string{
	"pip": "PyPI", "python": "PyPI", "cargo": "crates.io", "rust": "crates.io", "golang": "Go", "composer": "Packagist",
	"gem": "RubyGems", "ruby": "RubyGems", "node": "npm", "swift": "SwiftURL",
}

func (r *reader) checkPackage(node *yaml.Node, p *Package) {
	i := slices.IndexFunc(ecosystems, func(known string) bool { return strings.EqualFold(known, p.Ecosystem) })
	switch usual, nearest := registryNames[strings.ToLower(p.Ecosystem)], diag.Nearest(p.Ecosystem, ecosystems); {
	case p.Ecosystem == "" || p.Name == "":
		r.fail(node, "Give both, such as {ecosystem: PyPI, name: widget}.", "a package needs an ecosystem and a name")
	case i >= 0:
		p.Ecosystem = ecosystems[i]
	case usual != "":
		p.Ecosystem = usual
	case diag.IsSlip(p.Ecosystem, nearest):
		r.fail(node, "Did you mean "+nearest+"?", "unknown ecosystem %q", p.Ecosystem)
	}
}
