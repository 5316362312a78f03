package packages

import (
	"fmt"
	"testing"
	"testing/fstest"
)

func TestPublished(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{"package.json", `{"name": "@acme/widget"}`, "[{npm @acme/widget}]"},
		{"package.json", `{"name": "tools", "private": true}`, "[]"},
		{"package.json", `{"name": "widget", "publisher": "acme"}`, "[]"},
		{"composer.json", `{"name": "acme/widget"}`, "[{Packagist acme/widget}]"},
		{"pyproject.toml", "[[tool.towncrier.type]]\nname = 'Fixes'\n[project]\nname = 'widget'", "[{PyPI widget}]"},
		{"pyproject.toml", "[tool.poetry]\nname = 'widget'", "[{PyPI widget}]"},
		{"pyproject.toml", "[[tool.towncrier.type]]\nname = 'Fixes'", "[]"},
		{"setup.cfg", "[metadata]\nversion = 1\nname = widget", "[{PyPI widget}]"},
		{"setup.py", "setup(\n  name='widget',\n)", "[{PyPI widget}]"},
		{"Cargo.toml", "[[bin]]\nname = 'wg'\n[package]\nname = 'widget'\npublish = ['own']", "[{crates.io widget}]"},
		{"Cargo.toml", "[package]\nname = 'widget'\npublish = false", "[]"},
		{"go.mod", "module example.org/widget/v2\n", "[{Go example.org/widget/v2}]"},
		{"go.mod", "module widget\n\ngo 1.26", "[]"},
		{"pom.xml", "<project><parent><groupId>org.acme</groupId></parent><artifactId>widget</artifactId></project>", "[{Maven org.acme:widget}]"},
		{"pom.xml", "<project><groupId>a</groupId><artifactId>all</artifactId><packaging>pom</packaging></project>", "[]"},
		{"mix.exs", "[app: :widget, package: package()]", "[{Hex widget}]"},
		{"pubspec.yaml", "name: widget", "[{Pub widget}]"},
		{"widget.cabal", "Name: widget", "[{Hackage widget}]"},
		{"w.gemspec", "Gem::Specification.new do |s|\n  s.name = 'widget'", "[{RubyGems widget}]"},
		{"W.csproj", "<PackageId>Acme.Widget</PackageId>", "[{NuGet Acme.Widget}]"},
	} {
		if got := fmt.Sprint(Published(fstest.MapFS{c.file: {Data: []byte(c.text)}}, ".")); got != c.want {
			t.Errorf("%s with %q: got %s, want %s", c.file, c.text, got, c.want)
		}
	}
}
