package catalog

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"changesite/internal/changelog"
	"changesite/internal/config"
	"changesite/internal/facts"
	"changesite/internal/infer/dedupe"
	"changesite/internal/infer/effect"
	"changesite/internal/infer/history"
	"changesite/internal/testkit/fixture"
)

func catalogOf(product *changelog.Product) *Catalog {
	readings, h := effect.Read(product), history.Of(product, "")
	return New(product, readings, h, dedupe.Read(product).Changes(readings, h, &config.Config{}), facts.Set{})
}

const branching = `
# v1.1.0
## Changelog since v1.0.0
## Fixed
- The broker no longer leaks sockets after handshakes (#3)
- Closed CVE-2099-0002 in the token parser (#10)
## Dependencies
### Changed
- example.org/a: v1.0.0 → v3.0.0
### Added
- example.org/new: v0.1.0
# v1.1.0-rc.1
- Closed CVE-2099-0002 in the token parser (#10)
## Dependencies
### Changed
- example.org/tried: v1.0.0 → v2.0.0
# v1.0.1
### CVE-2099-0002: Tokens never expire
**CVSS Rating:** High (7.5)
## Fixed
- The broker no longer leaks sockets after handshakes (#4)
- Only on this branch (#5)
## Dependencies
### Changed
- example.org/a: v1.0.0 → v2.0.0
- example.org/b: v1.0.0 → v1.0.1
# v1.0.0
- First (#1)
`

func TestCVEsAndModules(t *testing.T) {
	c := catalogOf(fixture.Product(t, branching))
	cve := c.Advisory("CVE-2099-0002")
	if got := fmt.Sprintln(cve.Title, cve.Rating(), cve.Fixed[0].Version, cve.Fixed[1].Version); got != "Tokens never expire High (7.5) v1.1.0 v1.0.1\n" {
		t.Errorf("CVE: got %s", got)
	}
	var spans []string
	for _, span := range c.Spans(c.Modules[0]) {
		spans = append(spans, span.First.Version.String()+"="+span.Version)
	}
	if got := strings.Join(spans, " "); got != "v1.1.0=v3.0.0 v1.0.1=v2.0.0" {
		t.Errorf("spans: got %s", got)
	}
}

func TestTerms(t *testing.T) {
	lines := []string{"# 1.0.0", "- The `FastPath` feature gate exists (#1)", "- Used once: `--rare` (#2)"}
	for pr := 3; pr < 6; pr++ {
		lines = append(lines, fmt.Sprintf("- Note %d: FastPath, a StatefulSet, `--queue-size=%[1]d`, `true` and jobs_waiting_total. (#%[1]d)", pr))
	}
	c := catalogOf(fixture.Product(t, strings.Join(lines, "\n")))
	var got []string
	for _, term := range c.Terms {
		got = append(got, fmt.Sprint(term.Slug, "/", term.Name, "/", len(term.Changes)))
	}
	want := []string{"fastpath/FastPath/4", "jobs_waiting_total/jobs_waiting_total/3", "queue-size/--queue-size/3"}
	if !slices.Equal(got, want) || c.Term("--queue-size=9") == nil || c.Term("true") != nil {
		t.Errorf("got %v, want %v", got, want)
	}
}

func BenchmarkNew(b *testing.B) {
	product := fixture.Corpus(b)
	readings, h := effect.Read(product), history.Of(product, "")
	changes := dedupe.Read(product).Changes(readings, h, &config.Config{})
	for b.Loop() {
		New(product, readings, h, changes, facts.Set{})
	}
}

// Later stages run side by side on one product, and the preview keeps parts of it between builds.
func TestNoStageChangesAnEarlierResult(t *testing.T) {
	product, untouched := fixture.Sample(t), fixture.Sample(t)
	readings, h := effect.Read(product), history.Of(product, "")
	changes := dedupe.Read(product).Changes(readings, h, &config.Config{})
	New(product, readings, h, changes, facts.Set{})

	freshReadings, freshHistory := effect.Read(untouched), history.Of(untouched, "")
	freshChanges := dedupe.Read(untouched).Changes(effect.Read(untouched), history.Of(untouched, ""), &config.Config{})
	for name, results := range map[string][2]any{"product": {product, fixture.Sample(t)}, "history": {h, freshHistory}, "changes": {changes, freshChanges}} {
		if !reflect.DeepEqual(results[0], results[1]) {
			t.Errorf("a later stage changed the %s", name)
		}
	}
	for note := range product.Notes() {
		if !reflect.DeepEqual(readings.Of(note), freshReadings.Of(note)) {
			t.Errorf("a later stage changed the reading of %s", note.Position())
		}
	}
}
