package upgrade

import (
	"errors"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"changesite/internal/diag"
	"changesite/internal/testkit"
	"changesite/internal/testkit/fixture"
	"changesite/internal/upgrade/scan"
)

func TestFindings(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/findings.txt")
	if err != nil {
		t.Fatal(err)
	}
	var a auditor
	for _, file := range archive.Files {
		if name, ok := strings.CutPrefix(file.Name, "notes of "); ok {
			product := fixture.Product(t, string(file.Data))
			product.Name, product.Title = name, ""
			a = newAuditor(product)
			continue
		}
		lines, text := strings.Split(string(file.Data), "\n"), ""
		for _, line := range lines {
			code, _, _ := strings.Cut(line, " ⇒")
			text += code + "\n"
		}
		found := a.findIn("1.0.0", "2.0.0", scan.File{Uses: a.vocabulary.Text(file.Name, text)})
		got := map[int]string{}
		for _, f := range found.Sure {
			got[f.Line] += " " + f.Event.Name
		}
		for _, f := range found.Possible {
			got[f.Line] += " " + f.Event.Name + "?"
		}
		for i, line := range lines {
			if _, want, _ := strings.Cut(line, " ⇒"); got[i+1] != want {
				t.Errorf("%s: %s: got%s", file.Name, line, got[i+1])
			}
		}
	}
}

const portRemoved = "# 2.0.0\n- Fix a leak\n# 1.0.0\n- Removed the `--old-port` flag\n"

func TestAuditFromAnArchivedVersion(t *testing.T) {
	c := catalogOf(fixture.Product(t, portRemoved))
	a, err := NewAudit(c, "0.4.2", "2.0.0")
	if err != nil {
		t.Fatal(err)
	}
	if err := a.CheckFiles(t.Context(), c, []string{scan.StandardInput}, strings.NewReader("--old-port")); err != nil {
		t.Fatal(err)
	}
	if a.From.Version.String() != "0.4.2" || a.Oldest.Version.String() != "1.0.0" || !a.Findings.Has(StatedRemovals) {
		t.Errorf("got %+v", a)
	}
}

func TestAuditOfAnArchivedVersionAlone(t *testing.T) {
	const advisory = "### CVE-2099-0001: A leak\n\nAffected versions: <= 0.9.3\n\nFixed versions: 1.0.0\n"
	c := catalogOf(fixture.Product(t, portRemoved+advisory))
	a, err := NewAudit(c, "0.4.2", "")
	if err != nil {
		t.Fatal(err)
	}
	if err := a.CheckFiles(t.Context(), c, []string{scan.StandardInput}, strings.NewReader("--old-port")); err != nil {
		t.Fatal(err)
	}
	if a.Oldest == nil || len(a.Affects) != 1 || a.Beyond == nil || a.Beyond.Version.String() != "1.0.0" || !a.Findings.Has(StatedRemovals) {
		t.Errorf("got %+v", a)
	}
}

func TestARegressionThatOnlyAParagraphTellsOf(t *testing.T) {
	c := catalogOf(fixture.Product(t, `# 1.2.3
This release fixes a regression in 1.2.2.

- Fix a regression in 1.2.2 that lost labels.
# 1.2.2
This release fixes a regression in 1.2.0 that dropped retries.

- Keep the retry count.
# 1.2.1
- Trim names.
# 1.2.0
- First.
`))
	for version, want := range map[string]string{"1.2.0": "dropped retries", "1.2.1": "dropped retries", "1.2.2": "lost labels"} {
		a, err := NewAudit(c, version, "")
		if err != nil {
			t.Fatal(err)
		}
		if len(a.Regressions) != 1 || !strings.Contains(a.Regressions[0].Text.Plain, want) || a.Recommended.Version.String() != "1.2.3" {
			t.Errorf("%s: got %+v", version, a.Advice)
		}
	}
}

func TestAuditOfNoFileFails(t *testing.T) {
	c := catalogOf(fixture.Product(t, portRemoved))
	a, err := NewAudit(c, "1.0.0", "2.0.0")
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{scan.StandardInput, t.TempDir(), testkit.WriteTree(t, t.TempDir(), testkit.Tree{"README.md": "Hello"})} {
		err := a.CheckFiles(t.Context(), c, []string{path}, strings.NewReader("\n"))
		if problem, ok := errors.AsType[diag.Problem](err); !ok || !strings.Contains(problem.Message, "read no file") {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

func TestRemovalThatAnOlderBranchTookBackIsNew(t *testing.T) {
	a := newAuditor(fixture.Product(t, `
# v1.1.0
## Changelog since v1.0.0
- Removed the --old-port flag (#3)
# v1.0.2
- Revert #3 (#4)
# v1.0.1
- Removed the --old-port flag (#3)
# v1.0.0
- First
`))
	if found := a.find("v1.0.2", "v1.1.0", "--old-port"); !found.Has(StatedRemovals) || found.Sure[0].Earlier {
		t.Errorf("got %+v", found)
	}
}
