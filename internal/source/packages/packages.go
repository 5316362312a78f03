// Package packages reads what package managers' files say of a project's packages.
package packages

import (
	"cmp"
	"encoding/json"
	"io/fs"
	"path"
	"regexp"
	"strings"
)

// ecosystems has the files that describe a package, by name or by extension.
var ecosystems = map[string]string{
	"package.json": "js", "deno.json": "js", "jsr.json": "js",
	"pyproject.toml": "python", "setup.py": "python", "setup.cfg": "python",
	"pom.xml": "jvm", "build.gradle": "jvm", "build.gradle.kts": "jvm", "settings.gradle": "jvm", "settings.gradle.kts": "jvm",
	"build.sbt": "jvm", "project.clj": "jvm", "deps.edn": "jvm",
	"Gemfile": "ruby", ".gemspec": "ruby",
	"cabal.project": "haskell", "stack.yaml": "haskell", "package.yaml": "haskell", ".cabal": "haskell",
	".sln": "dotnet", ".slnx": "dotnet", ".csproj": "dotnet", ".fsproj": "dotnet",
	"Package.swift": "swift", ".podspec": "swift",
	"mix.exs": "beam", "rebar.config": "beam", "gleam.toml": "beam",
	"dune-project": "ocaml", ".opam": "ocaml",
	"pubspec.yaml": "dart", "melos.yaml": "dart",
	"go.mod": "go", "go.work": "go",
	"Cargo.toml": "rust", "composer.json": "php", "Chart.yaml": "helm", "Project.toml": "julia", "DESCRIPTION": "r",
}

// Ecosystem returns the family of package managers that reads a file of this name, or "".
// Build files such as CMakeLists.txt have none, since any folder of code may have one.
func Ecosystem(file string) string {
	return cmp.Or(ecosystems[file], ecosystems[path.Ext(file)])
}

// Package is what a folder's manifests say. It is zero if there are none.
type Package struct {
	Ecosystems    []string
	Name, Version string // either may be ""
	Private       bool   // it is not published
}

// Read describes the package in a folder of tree, which may be nil.
func Read(tree fs.FS, folder string) (p Package) {
	if tree == nil {
		return p
	}
	entries, _ := fs.ReadDir(tree, folder) // a folder that cannot be read says nothing
	for _, entry := range entries {
		ecosystem := Ecosystem(entry.Name())
		if ecosystem == "" || entry.IsDir() {
			continue
		}
		// A private package.json often holds only the tools of a package in another language.
		if said := readFile(tree, path.Join(folder, entry.Name())); p.Ecosystems == nil || p.Private || p.Name == "" && said.Name != "" {
			p.Name, p.Version, p.Private = said.Name, said.Version, said.Private
		}
		p.Ecosystems = append(p.Ecosystems, ecosystem)
	}
	return p
}

var (
	nameLine    = regexp.MustCompile(`(?m)^name *[=:] *["']?([\w.-]+)`)
	versionLine = regexp.MustCompile(`(?m)^version *[=:] *["']?(\d[\w.+-]*)`)
	privateLine = regexp.MustCompile(`(?m)^(?:publish *= *false|publish_to: *["']?none)`)
)

func readFile(tree fs.FS, file string) (p Package) {
	switch extension := path.Ext(file); extension {
	case ".json":
		var fields struct {
			Name, Version string
			Private       bool
		}
		if data, err := fs.ReadFile(tree, file); err == nil && json.Unmarshal(data, &fields) == nil {
			p.Name, p.Version, p.Private = fields.Name, fields.Version, fields.Private
		}
	case ".toml", ".yaml", ".cabal":
		data, _ := fs.ReadFile(tree, file)
		p.Name, p.Version, p.Private = firstGroup(nameLine, data), firstGroup(versionLine, data), privateLine.Match(data)
	case ".gemspec", ".csproj", ".fsproj", ".podspec", ".opam":
		p.Name = strings.TrimSuffix(path.Base(file), extension)
	}
	return p
}

func firstGroup(pattern *regexp.Regexp, data []byte) string {
	if found := pattern.FindSubmatch(data); found != nil {
		return string(found[1])
	}
	return ""
}
