package export

import (
	"os"
	"strings"
	"testing"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/config"
	"changesite/internal/links/linked"
	"changesite/internal/links/manifest"
	"changesite/internal/links/urls"
	"changesite/internal/testkit/fixture"
	"changesite/internal/testkit/golden"
	"changesite/internal/testkit/inferred"
	"changesite/internal/upgrade"
)

// productOf reads a changelog, and gives it the URLs of a first build.
func productOf(t *testing.T, text string) *linked.Product {
	t.Helper()
	product, settings := fixture.Product(t, text), &config.Config{}
	site, problems := urls.New([]*changelog.Product{product}, urls.Options{Config: settings, Previous: &manifest.Manifest{}})
	must(t, problems.Err())
	return linked.Products(site, []*catalog.Catalog{inferred.Catalog(product, settings)}, "")[0]
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestReports(t *testing.T) {
	notes, err := os.ReadFile("testdata/notes.md")
	must(t, err)
	p := productOf(t, string(notes))
	golden.Check(t, "testdata/reports.txt", func(input string) []string {
		line, file, _ := strings.Cut(input, "\n")
		args := append(strings.Fields(line), "", "")
		command, from, to, text := args[0], args[1], args[2], args[3]
		var report strings.Builder
		if command == "diff" {
			diff, err := upgrade.Compare(p.Catalog, from, to)
			must(t, err)
			must(t, Diff{Diff: diff, Product: p, Filter: upgrade.Filter{Text: text}}.WriteMarkdown(&report))
		} else {
			audit, err := upgrade.NewAudit(p.Catalog, from, to)
			must(t, err)
			if file != "" {
				must(t, audit.CheckFiles(t.Context(), p.Catalog, []string{"-"}, strings.NewReader(file)))
			}
			must(t, Audit{Audit: audit, Product: p}.WriteMarkdown(&report))
		}
		return strings.FieldsFunc(report.String(), func(r rune) bool { return r == '\n' })
	})
}
