package site

import (
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"changesite/internal/changelog"
	"changesite/internal/config"
	"changesite/internal/testkit"
	"changesite/internal/testkit/fixture"
	"changesite/templates"
)

// overrides returns a folder of templates as a theme.
func overrides(t *testing.T, folder fs.FS) []config.File {
	t.Helper()
	names, err := fs.Glob(folder, "*.html")
	if err != nil || len(names) == 0 {
		t.Fatalf("no templates: %v", err)
	}
	var files []config.File
	for _, name := range names {
		data, err := fs.ReadFile(folder, name)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, config.File{Name: name, Path: "templates/" + name, Data: data})
	}
	return files
}

func sampleProduct(t *testing.T) *changelog.Product {
	t.Helper()
	var texts []string
	for name, text := range testkit.ReadTree(t, filepath.Join(testkit.Root(t), "content", "changelog")) {
		if filepath.Ext(name) == ".md" {
			texts = append(texts, text)
		}
	}
	return fixture.Product(t, texts...)
}

// A theme's templates are never compiled, so a copy of the built-in ones shows what html/template gives.
func TestCompilingChangesNothing(t *testing.T) {
	for name, read := range map[string]func(*testing.T) *changelog.Product{
		"hostile": func(t *testing.T) *changelog.Product { return fixture.Product(t, hostileChangelog) },
		"sample":  sampleProduct,
		"corpus":  func(t *testing.T) *changelog.Product { return fixture.Corpus(t) },
	} {
		t.Run(name, func(t *testing.T) {
			product := read(t)
			compiled := render(t, inputOf(t, product, options{}))
			for name, want := range render(t, inputOf(t, product, options{Theme: overrides(t, templates.FS)})) {
				if compiled[name] != want {
					t.Fatalf("%s differs:\n%s\n%s", name, compiled[name], want)
				}
			}
		})
	}
}

func TestAnOverrideReachesIntoCompiledTemplates(t *testing.T) {
	site := render(t, inputOf(t, sampleProduct(t), options{Theme: []config.File{
		{Path: "templates/parts.html", Data: []byte(`{{define "link"}}<i>{{len .Text}}{{if eq .Text "v1.7.0 → v1.8.2"}}!{{end}}</i>{{end}}`)},
		{Path: "templates/pr.html", Data: []byte(`{{define "link"}}<u>only here</u>{{end}}`)},
	}}))
	for page, want := range map[string]string{"releases/v2.2.0/index.html": "</a>: <i>17!</i></li>", "pr/412/index.html": "in <u>only here</u>"} {
		if !strings.Contains(site[page], want) {
			t.Errorf("%s lacks %s", page, want)
		}
	}
}
