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

func TestAReportTellsBareRemovalsFromDeprecations(t *testing.T) {
	p := productOf(t, "## 2.0.0\n### Removed\n- `Wick.trim()`\n- Dropped the hook\n### Deprecated\n- `Shade.tint()`\n## 1.0.0\n- Light\n")
	var got []string
	for _, change := range p.Changes {
		got = append(got, ChangeMarkdown(p, change))
	}
	want := "- `Wick.trim()` (marked as a removal)|- Dropped the hook|- `Shade.tint()` (marked as a deprecation)|- Light"
	if got := strings.Join(got, "|"); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestAnAuditNamesNewerTagsThatHaveNoNotes(t *testing.T) {
	p := productOf(t, "## 2.0.1\n- Tilt\n## 2.0.0\n- Turn\n## 1.1.0\n- Spin\n## 1.0.2\n- Light\n")
	p.UnlistedTags = []string{"lamp@2.0.2", "lamp@1.1.4", "lamp@1.1.3", "lamp@1.0.1"}
	for name, want := range map[string]string{"2.0.0": "2.0.2", "1.1.0": "2.0.2, 1.1.4", "1.0.2": "2.0.2"} {
		audit, err := upgrade.NewAudit(p.Catalog, name, "")
		must(t, err)
		var report strings.Builder
		must(t, Audit{Audit: audit, Product: p}.WriteMarkdown(&report))
		if !strings.Contains(report.String(), "which may fix more: "+want+".\n") {
			t.Errorf("the audit of %s does not name just %s:\n%s", name, want, &report)
		}
	}
	if _, err := upgrade.NewAudit(p.Catalog, "v1.1.3", ""); err == nil || !strings.Contains(err.Error(), "although git has its tag") {
		t.Errorf("a tag with no notes gives %v", err)
	}
}
