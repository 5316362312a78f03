package upgrade

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"changesite/internal/changelog"
	"changesite/internal/config"
	"changesite/internal/facts"
	"changesite/internal/testkit"
	"changesite/internal/testkit/fixture"
	"changesite/internal/testkit/inferred"
	"changesite/internal/upgrade/scan"
)

// auditorWithFacts leaves out the facts of other components than k8s.
func auditorWithFacts(t *testing.T, product *changelog.Product, text string) auditor {
	t.Helper()
	stated, problems := facts.Read([]facts.File{{File: &changelog.File{Name: "facts.yaml"}, Text: text, Named: true}})
	if problems != nil {
		t.Fatal(problems)
	}
	stated.Terms = slices.DeleteFunc(stated.Terms, func(term facts.Term) bool { return term.Package.Name != "" && term.Package.Name != "k8s" })
	c := inferred.WithFacts(product, &config.Config{}, stated)
	list := ChecklistOf(c)
	return auditor{c, list, list.Vocabulary}
}

// audit is like find, for versions that the changelogs may lack.
func (a auditor) audit(t *testing.T, from, to, text string) *Findings {
	t.Helper()
	audit, err := NewAudit(a.Catalog, from, to)
	if err != nil {
		t.Fatal(err)
	}
	return a.list.Find(a.Catalog, audit.From.Target, &audit.To.Target, []scan.File{{Uses: a.vocabulary.Text("file", text)}})
}

func manifest(api, kind string) string { return "apiVersion: " + api + "\nkind: " + kind + "\n" }

func TestAccuracyWithFacts(t *testing.T) {
	table, err := os.ReadFile(testkit.Shared(t, "facts/pluto-versions.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	a := auditorWithFacts(t, fixture.Corpus(t), string(table))
	var found share
	for _, row := range testkit.SharedRows(t, "eval/removed-apis.tsv") {
		var minor int
		if _, err := fmt.Sscanf(row[0], "v1.%d", &minor); err != nil {
			t.Fatal(err)
		}
		before, text := fmt.Sprintf("v1.%d.0", minor-1), manifest(row[1], row[2])
		found.count(slices.ContainsFunc(a.audit(t, before, row[0], text).Sure, func(f Finding) bool {
			return f.Line == 1 && f.Class().Group() == StatedRemovals && !f.Earlier
		}))
		if a.audit(t, "v1.8.0", before, text).Has(AnnouncedRemovals) {
			t.Errorf("%v is called removed while it is served", row)
		}
	}
	found.atLeast(t, 100, "removed APIs found in their own upgrade")

	current := []string{manifest("v1", "Pod"), manifest("batch/v1", "Job"), manifest("autoscaling/v1", "HorizontalPodAutoscaler")}
	for _, term := range a.Facts.Terms {
		if api := term.Steps[0].Replacement; api != "" && !strings.Contains(api, "beta") {
			current = append(current, manifest(api, term.Within))
		}
	}
	if f := a.audit(t, "v1.8.0", "v1.36.0", strings.Join(current, "---\n")); len(f.Sure)+len(f.Possible) > 0 {
		t.Errorf("a current API is found: %s", slices.Concat(f.Sure, f.Possible)[0].Event.Sentence)
	}
}

func TestFactsInAudits(t *testing.T) {
	const notes = "## v1.6.0\n- Last.\n## v1.6.0-rc.1\n- Nearly.\n## v1.3.0\n- Removed the `reef.io/v1beta1` API. (#1)\n## v1.2.0\n- First.\n"
	a := auditorWithFacts(t, fixture.Product(t, notes), `deprecated-versions:
- {version: tide.io/v1beta1, kind: Buoy, deprecated-in: v1.2.0, removed-in: v1.3.0}
- {version: tide.io/v1beta1, kind: Pier, removed-in: v1.6.0}
- {version: tide.io/v1beta1, kind: Gap, removed-in: v1.4.0}
- {version: tide.io/v1beta1, kind: Early, removed-in: v1.1.0}
- {version: tide.io/v1beta1, kind: Late, deprecated-in: v1.6.0, removed-in: v1.8.0}
- {version: reef.io/v1beta1, kind: Buoy, removed-in: v1.3.0}
`)
	for _, c := range []struct{ from, to, api, kind, want string }{
		{"1.2", "1.3", "tide", "Buoy", "stated removed v1.3.0"},
		{"1.2", "1.3", "tide", "Pier", ""},
		{"1.2", "1.6", "tide", "Other", ""},
		{"1.3", "1.6", "tide", "Buoy", ""},
		{"1.3", "1.6.0-rc.1", "tide", "Pier", "stated removed v1.6.0"},
		{"1.6.0-rc.1", "1.6", "tide", "Pier", "stated removed v1.6.0"},
		{"1.3", "1.6", "tide", "Gap", "stated removed v1.4.0"},
		{"1.3", "1.4", "tide", "Gap", "stated removed v1.4.0"},
		{"1.5", "1.6", "tide", "Gap", ""},
		{"1.0", "1.2", "tide", "Early", "stated removed v1.1.0"},
		{"1.1.5", "1.2", "tide", "Early", ""},
		{"1.3", "1.7.x", "tide", "Late", "stated deprecated v1.6.0 until v1.8.0"},
		{"1.7.2", "1.8.1", "tide", "Late", "stated removed v1.8.0"},
		{"1.2", "1.3", "reef", "Buoy", "stated removed v1.3.0"},
		{"1.2", "1.3", "reef", "Other", "removed v1.3.0"},
	} {
		var words []string
		for _, f := range a.audit(t, c.from, c.to, manifest(c.api+".io/v1beta1", c.kind)).Sure {
			if f.Event.IsStated() {
				words = append(words, "stated")
			}
			release, _ := f.ReleaseName(a.Catalog)
			if words = append(words, string(f.Action), release); f.Ahead != nil {
				words = append(words, "until", f.Ahead.When())
			}
		}
		if got := strings.Join(words, " "); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
	for _, name := range []string{"v1.9.0", "v1.3.7", "v2"} {
		if _, err := NewAudit(a.Catalog, "v1.2.0", name); err == nil {
			t.Errorf("%s is accepted, though neither notes nor facts know it", name)
		}
	}
	for from, want := range map[string]int{"v1.0.0": 7, "v1.1.0": 6, "v1.3.0": 3} {
		if d, err := Compare(a.Catalog, from, "v1.6.0"); err != nil || len(d.Stated(a.Catalog)) != want {
			t.Errorf("from %s: got %+v, %v; want %d stated steps", from, d, err, want)
		}
	}
}

func TestAGateInAnotherProgramsContainerIsOnlyPossible(t *testing.T) {
	a := auditorWithFacts(t, fixture.Product(t, "## 1.2.0\n- Last.\n## 1.1.0\n- First.\n"),
		"title: FastStart\nstages: [{stage: beta, fromVersion: '1.1', toVersion: '1.1'}]\nremoved: true\n")
	for text, want := range map[string][2]int{
		"containers:\n- image: example.org/mailer\n  args:\n  - --feature-gates=FastStart=true\n": {0, 1},
		"installer start --feature-gates=FastStart=true\n":                                        {1, 0},
		"featureGates:\n  FastStart: true\n":                                                      {1, 0},
	} {
		if f := a.audit(t, "1.1.0", "1.2.0", text); [2]int{len(f.Sure), len(f.Possible)} != want {
			t.Errorf("%s: %d sure and %d possible, want %v", text, len(f.Sure), len(f.Possible), want)
		}
	}
}

func TestANoteMayRemoveAGateInTheLastSeriesOfItsPage(t *testing.T) {
	const notes = "## 1.4.0\n- Last.\n## 1.3.0\n- Removed the `FastStart` feature gate. (#1)\n## 1.2.0\n- First.\n"
	a := auditorWithFacts(t, fixture.Product(t, notes),
		"title: FastStart\nstages: [{stage: stable, fromVersion: '1.2', toVersion: '1.3'}]\nremoved: true\n")
	if !a.audit(t, "1.2.0", "1.3.0", "featureGates:\n  FastStart: true\n").Has(StatedRemovals) {
		t.Error("the upgrade that removes the gate passes")
	}
	if len(a.Disagreements) != 1 || !strings.Contains(a.Disagreements[0].Hint, "follows the note") {
		t.Errorf("check lists %v", a.Disagreements)
	}
}

func TestAReplacementIsFollowedBeyondTheChangelogs(t *testing.T) {
	a := auditorWithFacts(t, fixture.Product(t, "## v1.3.0\n- Last.\n## v1.2.0\n- First.\n"), `deprecated-versions:
- {version: tide.io/v1beta1, kind: Buoy, removed-in: v1.4.0, replacement-api: tide.io/v1beta2}
- {version: tide.io/v1beta2, kind: Buoy, removed-in: v1.6.0, replacement-api: tide.io/v1}
`)
	for to, want := range map[string]string{"v1.5.0": "tide.io/v1beta2", "v1.6.0": "tide.io/v1"} {
		if f := a.audit(t, "v1.2.0", to, manifest("tide.io/v1beta1", "Buoy")).Sure; len(f) != 1 || f[0].Replacement != want {
			t.Errorf("to %s: got %+v, want %s offered", to, f, want)
		}
	}
}

func TestANameThatAPatchGivesBackIsNoFinding(t *testing.T) {
	a := auditorWithFacts(t, fixture.Product(t, "## 1.3.1\n- The `tide_waits` metric is renamed to `tide_waits_total`. (#2)\n"+
		"## 1.3.0\n- The `tide_waits_total` metric is renamed to `tide_waits`. (#1)\n## 1.2.0\n- First.\n"), "deprecated-versions: []\n")
	for to, want := range map[string]bool{"1.3.0": true, "1.3.1": false} {
		if got := a.audit(t, "1.2.0", to, "rate(tide_waits_total[5m])\n").Has(StatedRemovals); got != want {
			t.Errorf("to %s: found is %v", to, got)
		}
	}
}

func TestAnAPIWithoutAKind(t *testing.T) {
	a := auditorWithFacts(t, fixture.Product(t, "## v1.4.0\n- Last.\n## v1.3.0\n- More.\n## v1.2.0\n- First.\n"), `deprecated-versions:
- {version: tide.io/v1beta1, kind: Buoy, removed-in: v1.3.0}
- {version: tide.io/v1beta1, kind: Pier, removed-in: v1.4.0}
- {version: reef.io/v1beta1, kind: Buoy, removed-in: v1.3.0}
- {version: reef.io/v1beta1, kind: Pier, deprecated-in: v1.3.0}
`)
	for _, c := range []struct {
		to, text       string
		sure, possible int
	}{
		{"1.4", manifest("tide.io/v1beta1", "{{ .Values.kind }}"), 1, 0},
		{"1.3", manifest("tide.io/v1beta1", "${KIND}"), 0, 1},
		{"1.4", `{{ print "tide.io/v1beta1" }}`, 1, 0},
		{"1.4", `{{ print "reef.io/v1beta1" }}`, 0, 1},
		{"1.3", `{{ define "pier" }}tide.io/v1beta1{{ end }}`, 0, 0},
		{"1.4", manifest("tide.io/v1beta1", "Other"), 0, 0},
	} {
		if f := a.audit(t, "1.2", c.to, c.text); len(f.Sure) != c.sure || len(f.Possible) != c.possible {
			t.Errorf("%+v: %d sure and %d possible", c, len(f.Sure), len(f.Possible))
		}
	}
}

func TestAFieldIsSureOnlyInTheKindThatItsNoteNames(t *testing.T) {
	const notes = "## 1.3.0\n- The `TideBuoy` API has changed. `spec.lampColor` is removed. (#1)\n## 1.2.0\n- First.\n"
	a := auditorWithFacts(t, fixture.Product(t, notes), "deprecated-versions: []\n")
	for kind, want := range map[string][2]int{"TideBuoy": {1, 0}, "Pier": {0, 1}} {
		f := a.audit(t, "1.2.0", "1.3.0", manifest("tide.io/v1", kind)+"spec:\n  lampColor: red\n")
		if got := [2]int{len(f.Sure), len(f.Possible)}; got != want {
			t.Errorf("%s: sure and possible are %v, want %v", kind, got, want)
		}
	}
}
