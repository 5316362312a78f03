package e2e

import (
	"encoding/json"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"changesite/internal/testkit"
)

type auditedLine struct {
	File, Name, Effect string
	Line               int
}

// checkoutOf returns the folder of a repository such as "acme/lantern".
func checkoutOf(t *testing.T, repository string) string {
	t.Helper()
	checkouts := os.Getenv("CHANGESITE_REPOSITORIES")
	if checkouts == "" {
		t.Skip("CHANGESITE_REPOSITORIES does not name a folder of checkouts")
	}
	return filepath.Join(checkouts, path.Base(repository))
}

// auditProject audits paths by the notes in the shared folder, or in "owner/repository:path".
func auditProject(t *testing.T, notes, from, to string, withFacts bool, paths ...string) (findings, possible []auditedLine) {
	t.Helper()
	args := []string{"audit", from, "--to", to, "--format", "json"}
	if withFacts && notes == "corpus/kubernetes" {
		args = append(args, "--facts", testkit.Shared(t, "facts/pluto-versions.yaml"), "--packages", "k8s")
	}
	if repository, file, ok := strings.Cut(notes, ":"); ok {
		notes = filepath.Join(checkoutOf(t, repository), file)
	} else {
		notes = testkit.Shared(t, notes)
	}
	args = append(args, notes)
	for _, path := range paths {
		args = append(args, "--against", path)
	}
	out, err := commandIn(t, t.TempDir(), binary(t), args...).Output()
	if err != nil {
		t.Fatalf("%q: %v", args, err)
	}
	var report struct{ Findings, Possible []auditedLine }
	if err := json.Unmarshal(out, &report); err != nil {
		t.Fatal(err)
	}
	return report.Findings, report.Possible
}

func textLines(t *testing.T, file string) []string {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(data)), "\n")
}

// TestAuditOfHealthyProjects audits projects that already run on the upgrade's target.
func TestAuditOfHealthyProjects(t *testing.T) {
	t.Run("notes alone", func(t *testing.T) { auditHealthyProjects(t, false) })
	t.Run("with facts", func(t *testing.T) { auditHealthyProjects(t, true) })
}

func auditHealthyProjects(t *testing.T, withFacts bool) {
	rows, doubts := textLines(t, testkit.Shared(t, "eval/healthy.tsv"))[1:], 0
	for _, line := range rows {
		row := strings.Split(line, "\t")
		repository, paths, stillHas := row[3], strings.Fields(row[5]), strings.Fields(row[6])
		for i := range paths {
			paths[i] = filepath.Join(checkoutOf(t, repository), paths[i])
		}
		findings, possible := auditProject(t, row[0], row[1], row[2], withFacts, paths...)
		for _, f := range findings {
			if (f.Effect == "removed" || f.Effect == "renamed") && !slices.Contains(stillHas, f.Name) {
				t.Errorf("false alarm: %+v", f)
			}
		}
		doubts += len(possible)
		t.Logf("%s by %s: %d findings, %d lines worth a look", repository, row[0], len(findings), len(possible))
	}
	if doubts > 10*len(rows) {
		t.Errorf("%d lines worth a look in %d projects", doubts, len(rows))
	}
}

// TestAuditOfBrokenProjects audits code in which each line that an upgrade affects ends in "affected".
func TestAuditOfBrokenProjects(t *testing.T) {
	var affected, found, others int
	for _, line := range textLines(t, testkit.Shared(t, "eval/breaks.tsv"))[1:] {
		row := strings.Split(line, "\t")
		files, _ := filepath.Glob(filepath.Join(testkit.Shared(t, "eval/breaks"), row[0], "*"))
		findings, _ := auditProject(t, row[1], row[2], row[3], false, files...)
		for _, file := range files {
			for i, text := range textLines(t, file) {
				isFound := slices.ContainsFunc(findings, func(f auditedLine) bool { return f.File == filepath.ToSlash(file) && f.Line == i+1 })
				switch isAffected := strings.HasSuffix(text, "affected"); {
				case isAffected && isFound:
					affected, found = affected+1, found+1
				case isAffected:
					affected++
					t.Logf("missed: %s", text)
				case isFound:
					others++
					t.Logf("not affected: %s", text)
				}
			}
		}
	}
	if t.Logf("%d of %d affected lines found, and %d others", found, affected, others); affected == 0 || 100*found < 70*affected || others > 1 {
		t.Error("want 70%, and at most one other")
	}
}
