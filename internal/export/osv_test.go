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
