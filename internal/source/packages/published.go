package packages

import (
	"cmp"
	"encoding/json"
	"encoding/xml"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"changesite/internal/changelog"
	"changesite/internal/collect"
)

// registry is a kind of manifest that names a published package.
type registry struct {
	ecosystem string                   // as OSV spells it
	nameIn    func(data []byte) string // "" for a private package, or for a name that the file computes
}

// registries is by a file's name or extension.
var registries = map[string]registry{
	"package.json":   {"npm", nameInJSON},
	"composer.json":  {"Packagist", nameInJSON},
	"pyproject.toml": {"PyPI", nameInPyproject},
	"setup.cfg":      {"PyPI", matching(`(?m)^\[metadata\][^\[]*?^name *[=:] *([\w.-]+)`)},
	"setup.py":       {"PyPI", matching(`(?s)\bsetup\([^()]*?\bname *= *["']([\w.-]+)["']`)},
	"Cargo.toml":     {"crates.io", nameInCargo},
	"go.mod":         {"Go", matching(`(?m)^module\s+"?([^\s"]+\.[^\s"]+)`)},
	"pom.xml":        {"Maven", nameInPOM},
	"mix.exs":        {"Hex", matching(`(?s)\bapp: :(\w+).*\bpackage\b`)},
	"pubspec.yaml":   {"Pub", nameUnlessPrivate},
	".cabal":         {"Hackage", matching(`(?im)^name: *([\w-]+)`)},
	".gemspec":       {"RubyGems", matching(`(?m)^\s*\w+\.name\s*=\s*["']([\w.-]+)["']`)},
	".csproj":        {"NuGet", matching(`<PackageId>([\w.-]+)</PackageId>`)},
}

// Published returns the packages that the manifests in a folder of tree put in a registry. tree may be nil.
func Published(tree fs.FS, folder string) (found []changelog.Package) {
	if tree == nil {
		return nil
	}
	entries, _ := fs.ReadDir(tree, folder) // what cannot be read names no package
	for _, entry := range entries {
		r, known := registries[entry.Name()]
		if !known {
			r, known = registries[path.Ext(entry.Name())]
		}
		if !known {
			continue
		}
		data, _ := fs.ReadFile(tree, path.Join(folder, entry.Name()))
		if name := r.nameIn(data); name != "" {
			found = collect.AppendNew(found, changelog.Package{Ecosystem: r.ecosystem, Name: name})
		}
	}
	return found
}

// matching compiles its pattern only when a project has such a file.
func matching(pattern string) func([]byte) string {
	return func(data []byte) string { return firstGroup(regexp.MustCompile(pattern), data) }
}

func nameUnlessPrivate(data []byte) string {
	if privateLine.Match(data) {
		return ""
	}
	return firstGroup(nameLine, data)
}

// nameInJSON leaves out an editor's extension, whose package.json is not for npm.
func nameInJSON(data []byte) string {
	var manifest struct {
		Name, Publisher string
		Private         bool
	}
	if json.Unmarshal(data, &manifest) != nil || manifest.Private || manifest.Publisher != "" {
		return ""
	}
	return manifest.Name
}

func nameInPyproject(data []byte) string {
	type project struct {
		Name        string
		Classifiers []string
	}
	var manifest struct {
		Project project
		Tool    struct{ Poetry project }
	}
	isPrivate := func(classifier string) bool { return strings.HasPrefix(classifier, "Private ::") }
	if toml.Unmarshal(data, &manifest) != nil || slices.ContainsFunc(manifest.Project.Classifiers, isPrivate) {
		return ""
	}
	return cmp.Or(manifest.Project.Name, manifest.Tool.Poetry.Name)
}

func nameInCargo(data []byte) string {
	var manifest struct {
		Package struct {
			Name    string
			Publish any // false, or the registries
		}
	}
	if toml.Unmarshal(data, &manifest) != nil || manifest.Package.Publish == false {
		return ""
	}
	return manifest.Package.Name
}

// nameInPOM leaves out a parent, which only lists the modules that users depend on.
func nameInPOM(data []byte) string {
	var pom struct {
		Group       string `xml:"groupId"`
		ParentGroup string `xml:"parent>groupId"`
		Artifact    string `xml:"artifactId"`
		Packaging   string `xml:"packaging"`
	}
	err := xml.Unmarshal(data, &pom)
	group := cmp.Or(pom.Group, pom.ParentGroup)
	if err != nil || pom.Packaging == "pom" || group == "" || pom.Artifact == "" || strings.Contains(group+pom.Artifact, "$") {
		return ""
	}
	return group + ":" + pom.Artifact
}
