package upgrade

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/infer/advisory"
	"changesite/internal/testkit"
	"changesite/internal/testkit/fixture"
	"changesite/internal/upgrade/scan"
)

// auditor finds what upgrades mean for single files.
type auditor struct {
	*catalog.Catalog
	list       *Checklist
	vocabulary *scan.Vocabulary
}

func newAuditor(product *changelog.Product) auditor {
	c := catalogOf(product)
	list := ChecklistOf(c)
	return auditor{c, list, list.Vocabulary}
}

func (a auditor) release(name string) *changelog.Release {
	v, _ := version.Parse(name)
	return a.Release(v)
}

func (a auditor) find(from, to, text string) *Findings {
	return a.findIn(from, to, scan.File{Name: "file", Uses: a.vocabulary.Text("file", text)})
}

func (a auditor) findIn(from, to string, file scan.File) *Findings {
	return a.list.Find(a.Catalog, advisory.TargetOf(a.release(from)), new(advisory.TargetOf(a.release(to))), []scan.File{file})
}

// share is how many of some cases hold.
type share struct{ holds, of int }

func (s *share) count(holds bool) {
	if s.of++; holds {
		s.holds++
	}
}

// atLeast checks a floor. Each is just under the figure in docs/audit.md; raise both when a rule improves.
func (s share) atLeast(t *testing.T, percent int, what string) {
	t.Helper()
	if t.Logf("%s: %d of %d", what, s.holds, s.of); s.of == 0 || 100*s.holds < percent*s.of {
		t.Errorf("%s: under %d%%", what, percent)
	}
}

func TestAuditAccuracy(t *testing.T) {
	a := newAuditor(fixture.Drafted(t))
	t.Run("flags and gates", func(t *testing.T) { testFlagsAndGates(t, a) })
	t.Run("APIs", func(t *testing.T) { testAPIs(t, a) })
	t.Run("regressions", func(t *testing.T) {
		audit, err := NewAudit(a.Catalog, "v1.28.4", "")
		if err != nil || len(audit.Regressions) == 0 || audit.Recommended.Version.String() != "v1.28.6" {
			t.Errorf("got %+v, %v", audit, err)
		}
	})
}

// Each line of these uses one flag or gate.
var usages = map[string][]struct{ head, line string }{
	"flag": {
		{"kind: Pod\nspec:\n  containers:\n  - command:\n    - %s\n", "    - %s=x\n"},
		{"[Service]\nExecStart=/usr/bin/%s \\\n", "  %s=x \\\n"},
	},
	"gate": {{"%sapiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\nfeatureGates:\n", "  %s: true\n"}},
}

func testFlagsAndGates(t *testing.T, a auditor) {
	files := map[[4]string][][]string{}
	for _, row := range testkit.SharedRows(t, "eval/upgrades.tsv") {
		files[[4]string(row)] = append(files[[4]string(row)], row)
	}
	var named, all, warned, right share
	for key, rows := range files {
		from, to, typ, program := key[0], key[1], key[2], key[3]
		usage := usages[typ][len(program)%len(usages[typ])]
		text := fmt.Sprintf(usage.head, program)
		first := strings.Count(text, "\n") + 1
		for _, row := range rows {
			text += fmt.Sprintf(usage.line, row[4])
		}
		findings := a.find(from, to, text).Sure
		for i, row := range rows {
			j := slices.IndexFunc(findings, func(f Finding) bool { return f.Line == first+i })
			refused, found := row[6] == "refused", j >= 0 && findings[j].Concern == Removal
			if found && !findings[j].Announced {
				if right.count(refused); !refused {
					t.Logf("false: %v: %s", row, findings[j].Event.Sentence)
				}
			}
			if refused {
				all.count(found)
				warned.count(j >= 0)
			}
			if refused && row[7] == "yes" {
				if named.count(found); !found {
					t.Logf("missed: %v", row)
				}
			}
		}
	}
	named.atLeast(t, 98, "named removals found")
	right.atLeast(t, 98, "true of those found, without forecasts")
	all.atLeast(t, 51, "all removals found")
	warned.atLeast(t, 54, "all removals with some finding")
}

func testAPIs(t *testing.T, a auditor) {
	var named, onTime share
	stated := 0
	for _, row := range testkit.SharedRows(t, "eval/removed-apis.tsv") {
		removal := func(to string) *Finding {
			found := a.find("v1.8.0", to, "apiVersion: "+row[1]+"\nkind: "+row[2])
			if !found.Has(AnnouncedRemovals) {
				return nil
			}
			return &found.Sure[0]
		}
		f := removal(row[0])
		if row[3] == "yes" {
			if named.count(f != nil); f == nil {
				t.Logf("missed: %v", row)
			}
		}
		early := f != nil && !f.Release.Version.SameSeries(a.release(row[0]).Version)
		if f != nil && f.Announced {
			onTime.count(!early)
		} else if f != nil {
			stated++
		}
		switch {
		case early && f.Announced:
			t.Logf("announced for %s, and moved without a note: %v", f.Release.Version, row)
		case early:
			t.Errorf("%v is called removed in %s: %s", row, f.Release.Version, f.Event.Sentence)
		}
	}
	named.atLeast(t, 70, "named removals found")
	t.Logf("removals that a note states: %d", stated)
	onTime.atLeast(t, 50, "removals only announced that came in the announced release")

	for _, check := range a.list.Checks {
		if e := check.Event; check.Concern == Removal && e.Type == changelog.API && !strings.Contains(e.Name, "alpha") && !strings.Contains(e.Name, "beta") {
			t.Errorf("the stable %s is called removed: %s", e.Name, e.Sentence)
		}
	}
}
