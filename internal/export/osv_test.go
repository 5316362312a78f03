package export

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
)

func TestOSVRecords(t *testing.T) {
	p := productOf(t, `
# v1.2.1 - 2025-03-04
### CVE-2099-0001: Leak
Affected versions: <= v1.2.0

Fixed versions: v1.2.1, v1.1.4

CVSS Rating: High (7.5) CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:N/A:N
## Fixed
- Fix GHSA-2222-3333-4444
# v1.2.0 - 2025-02-01
- Add queues
# v1.1.0 - 2025-01-01
- First
`)
	want := map[string]string{
		"api/advisories.json": `{"schema":1,"advisories":[{"id":"GHSA-2222-3333-4444",`,
		"api/osv/CVE-2099-0001.json": `"id":"CVE-2099-0001","modified":"2025-03-04T00:00:00Z","summary":"Leak",` +
			`"severity":[{"type":"CVSS_V3","score":"CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:N/A:N"}],` +
			`"affected":[{"ranges":[{"type":"SEMVER","events":[{"introduced":"0"},{"fixed":"1.1.4"}]},` +
			`{"type":"SEMVER","events":[{"introduced":"1.2.0"},{"fixed":"1.2.1"}]}],"versions":["v1.1.0","v1.2.0"]}]`,
		"api/osv/GHSA-2222-3333-4444.json": `"affected":[],"references":[{"type":"ADVISORY","url":"https://github.com/advisories/GHSA-2222-3333-4444"}]`,
	}
	files := advisoryFiles(p)
	if len(files) != len(want) {
		t.Errorf("got %d files, want %d", len(files), len(want))
	}
	for _, file := range files {
		var indented, compact bytes.Buffer
		if err := file.Make(&indented); err != nil || json.Compact(&compact, indented.Bytes()) != nil {
			t.Fatal(file.Path, err)
		}
		if want[file.Path] == "" || !strings.Contains(compact.String(), want[file.Path]) {
			t.Errorf("%s:\ngot  %s\nwant %s", file.Path, &compact, want[file.Path])
		}
	}
}

func TestOSVRangesFollowWhatIsStated(t *testing.T) {
	const older = "# 1.2.1\n- More\n# 1.2.0\n- First\n"
	for _, test := range []struct{ name, newer, release, affected, fixed, want string }{
		{"before the oldest release", "", "1.2.2", "0.5.0 - 1.2.1", "1.2.2", "SEMVER introduced:0.5.0 fixed:1.2.2"},
		{"a series as the start", "", "1.2.2", ">= 0.5", "1.2.2", "SEMVER introduced:0.5.0 fixed:1.2.2"},
		{"an excluded start", "", "1.2.2", "> 0.5.3, < 1.2.2", "1.2.2", "SEMVER introduced:0.5.4 fixed:1.2.2"},
		{"only unlisted versions", "", "1.2.2", "< 0.9.1", "none", "SEMVER introduced:0 fixed:0.9.1"},
		{
			"a gap", "", "1.2.2", "0.8.0 - 0.8.4, 1.2.1", "1.2.2",
			"SEMVER introduced:0.8.0 last_affected:0.8.4, SEMVER introduced:1.2.1 fixed:1.2.2",
		},
		{
			"a series whose end is unknown", "", "1.2.2", "0.8.x, 1.2.x", "1.2.2",
			"SEMVER introduced:0.8.0 limit:0.9.0, SEMVER introduced:1.2.0 fixed:1.2.2",
		},
		{
			"an unlisted backport", "", "1.2.2", "<= 1.2.1", "1.2.2, 0.8.5",
			"SEMVER introduced:0 fixed:0.8.5, SEMVER introduced:0.9.0 fixed:1.2.2",
		},
		{"a fix with two numbers", "", "2.1", "1.2.0 - 1.2.1", "2.1", "ECOSYSTEM introduced:1.2.0 fixed:2.1"},
		{"a fix that SemVer orders otherwise", "", "1.2.1-p1", "1.2.1", "1.2.1-p1", "ECOSYSTEM introduced:1.2.1 fixed:1.2.1-p1"},
		{
			"a reverted fix", "# 1.2.3\n- Revert the fix for CVE-2099-0001\n", "1.2.2", "1.2.1", "1.2.2",
			"SEMVER introduced:1.2.1 fixed:1.2.2, SEMVER introduced:1.2.3",
		},
	} {
		p := productOf(t, test.newer+"# "+test.release+"\n### CVE-2099-0001: Leak\nAffected versions: "+test.affected+
			"\n\nFixed versions: "+test.fixed+"\n"+older)
		var ranges []string
		for _, r := range osvAffectedOf(p, p.Package, p.Advisories[0])[0].Ranges {
			events, err := json.Marshal(r.Events)
			if err != nil {
				t.Fatal(err)
			}
			ranges = append(ranges, r.Type+" "+strings.NewReplacer("[", "", "]", "", "{", "", "}", "", `"`, "", ",", " ").Replace(string(events)))
		}
		if got := strings.Join(ranges, ", "); got != test.want {
			t.Errorf("%s:\ngot  %s\nwant %s", test.name, got, test.want)
		}
	}
}
