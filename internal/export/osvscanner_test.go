package export

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"changesite/internal/changelog"
	"changesite/internal/links/linked"
	"changesite/internal/testkit"
)

const scannedNotes = `# v2.1.1
- Fix CVE-2099-0002
# v2.1.0
- Add queues
# v2.0.1
### CVE-2099-0001: Leak
Affected versions: v0.8.x, v2.0.0

Fixed versions: v2.0.1
# v2.0.0
- Add lamps
# v1.0.0
- First
`

func TestOSVRecordsNameThePackage(t *testing.T) {
	p := productOf(t, scannedNotes)
	for pkg, want := range map[changelog.Package]string{
		{}: `[]`,
		{Ecosystem: "PyPI", Name: "Acme.Widget"}: `[{"package":{"ecosystem":"PyPI","name":"acme-widget"},"ranges":[{"type":"ECOSYSTEM",` +
			`"events":[{"introduced":"0"},{"fixed":"2.1.1"}]}],"versions":["1.0.0","2.0.0","2.0.1","2.1.0"],"database_specific":{"inferred":true}}]`,
	} {
		if got := string(mustMarshal(osvAffectedOf(p, pkg, p.Advisory("CVE-2099-0002")))); strings.TrimSpace(got) != want {
			t.Errorf("%v:\ngot  %s\nwant %s", pkg, got, want)
		}
	}
	module := changelog.Package{Ecosystem: "Go", Name: "example.org/widget/v3"}
	if got := registryNames(p, module, p.Advisories[0], []int{0, 1, 2}); !slices.Equal(got, []string{"example.org/widget", "example.org/widget/v2"}) {
		t.Errorf("a module's names are %v", got)
	}
}

func TestOSVScannerCatchesOnlyVulnerableLockFiles(t *testing.T) {
	if _, err := exec.LookPath("osv-scanner"); err != nil {
		testkit.Missing(t, "osv-scanner is not installed")
	}
	want := map[string]string{"0.8.3": "CVE-2099-0001 CVE-2099-0002", "1.0.0": "CVE-2099-0002", "2.0.0": "CVE-2099-0001 CVE-2099-0002", "2.1.1": ""}
	for _, c := range []struct{ ecosystem, file, text string }{
		{"PyPI", "requirements.txt", "widget==VERSION\n"},
		{"npm", "package-lock.json", `{"lockfileVersion": 3, "packages": {"node_modules/widget": {"version": "VERSION"}}}`},
		{"crates.io", "Cargo.lock", "[[package]]\nname = \"widget\"\nversion = \"VERSION\"\n"},
	} {
		p := productOf(t, scannedNotes)
		p.Package = changelog.Package{Ecosystem: c.ecosystem, Name: "widget"}
		tree := testkit.Tree{"osv-scanner/" + c.ecosystem + "/all.zip": zipOfRecords(t, p)}
		for version := range want {
			tree["locks/"+version+"/"+c.file] = strings.ReplaceAll(c.text, "VERSION", version)
		}
		got := scanOffline(t, testkit.WriteTree(t, t.TempDir(), tree))
		for version, ids := range want {
			if slices.Sort(got[version]); strings.Join(got[version], " ") != ids {
				t.Errorf("%s %s: got %v, want %s", c.ecosystem, version, got[version], ids)
			}
		}
	}
}

func zipOfRecords(t *testing.T, p *linked.Product) string {
	t.Helper()
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, file := range advisoryFiles(p)[1:] {
		var record bytes.Buffer
		must(t, file.Make(&record))
		entry, err := archive.Create(path.Base(file.Path))
		must(t, err)
		_, err = record.WriteTo(entry)
		must(t, err)
	}
	must(t, archive.Close())
	return packed.String()
}

// scanOffline returns the ids that count against each version in the lock files under dir.
func scanOffline(t *testing.T, dir string) map[string][]string {
	t.Helper()
	scan := exec.CommandContext(t.Context(), "osv-scanner", "scan", "source", "--offline", "--no-resolve", "--format=json", "-r", ".")
	scan.Dir, scan.Env = filepath.Join(dir, "locks"), append(os.Environ(), "OSV_SCANNER_LOCAL_DB_CACHE_DIRECTORY="+dir)
	output, status := scan.Output() // a finding makes it exit with 1
	var report struct {
		Results []struct {
			Packages []struct {
				Package         struct{ Version string }
				Vulnerabilities []struct{ ID string }
			}
		}
	}
	if err := json.Unmarshal(output, &report); err != nil {
		t.Fatal(status, err)
	}
	found := map[string][]string{}
	for _, result := range report.Results {
		for _, locked := range result.Packages {
			for _, flaw := range locked.Vulnerabilities {
				found[locked.Package.Version] = append(found[locked.Package.Version], flaw.ID)
			}
		}
	}
	return found
}
