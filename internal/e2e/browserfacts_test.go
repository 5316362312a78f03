package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFactsInTheBrowserAgreeWithTheCommand(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	const object = "\n---\napiVersion: tide.io/v1beta1\nkind: "
	pasted := "run --feature-gates=FastStart=true\n---\nimage: mailer\nargs: [--feature-gates=FastStart=true]" +
		object + "Buoy" + object + "Pier" + object + "Reef" + object + "Other\n"
	for name, text := range map[string]string{
		"pasted": pasted,
		"notes.md": "# v1.5.0\n- Last. (#4)\n# v1.5.0-rc.1\n- Nearly. (#3)\n# v1.2.0\n- Removed the `FastStart` feature gate. (#2)\n" +
			"# v1.1.0\n- The `tide.io/v1beta1` API is deprecated. (#1)\n# v1.0.0\n- First.\n",
		"apis.yaml": "deprecated-versions:\n- {version: tide.io/v1beta1, kind: Buoy, deprecated-in: v1.1.0, removed-in: v1.2.0}\n" +
			"- {version: tide.io/v1beta1, kind: Pier, removed-in: v1.3.0, replacement-api: tide.io/v1, replacement-available-in: v1.5.0}\n" +
			"- {version: tide.io/v1beta1, kind: Reef, deprecated-in: v1.5.0, removed-in: v1.9.0}\n",
		"gate.md": "---\ntitle: FastStart\nstages: [{stage: stable, fromVersion: '1.1', toVersion: '1.4'}]\nremoved: true\n---\n",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	input := []string{filepath.Join(dir, "notes.md"), "--facts", filepath.Join(dir, "apis.yaml"), "--facts", filepath.Join(dir, "gate.md")}
	tab := newAuditedTab(t, sharedSite(t, "stated terms", input...), 375)
	for _, pair := range [][2]string{{"v1.0.0", "v1.2.0"}, {"v1.1.0", "v1.5.0-rc.1"}, {"v1.1.0", "v1.5.0"}} {
		report, err := commandIn(t, dir, binary(t), append([]string{"audit", pair[0], "--to", pair[1], "--against", "pasted"}, input...)...).Output()
		if err != nil {
			t.Fatal(err)
		}
		page := markdownLink.ReplaceAllString(tab.pasteForAudit(pair[0], pair[1], pasted), "$1")
		if !strings.Contains(page, "for Buoy is removed in v1.2.0 (stated in ") || !strings.Contains(string(report), page) {
			t.Errorf("%v: the page has\n%s\nand the command\n%s", pair, page, report)
		}
	}
	for _, want := range []string{
		"for Pier is removed in v1.3.0 (stated in apis.yaml)", "A note disagrees, in v1.2.0", "from published data 4",
		"only in published data",
	} {
		if text := tab.text("main"); !strings.Contains(text, want) {
			t.Errorf("the page lacks %q:\n%s", want, text)
		}
	}
	tab.audit("the findings")

	tab.visit("search/?q=Pier")
	tab.settle()
	if text := tab.text("[data-results]"); !strings.Contains(text, "Stated in apis.yaml") {
		t.Errorf("search finds %s", text)
	}
}
