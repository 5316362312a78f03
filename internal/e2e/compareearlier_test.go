package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"changesite/internal/build"
	"changesite/internal/testkit"
)

func TestCompareFromBeforeTheChangelogs(t *testing.T) {
	t.Parallel()
	const pasted = "lamp --wick=2\n---\napiVersion: lamp.io/v1beta1\nkind: Shade\n"
	dir := testkit.WriteTree(t, t.TempDir(), testkit.Tree{
		"changesite.yaml": "sources: [CHANGELOG.md]\nfacts: [apis.yaml, record.json]\nsupport: {v1: 2001-01-31, v2.4: 2002-01-31, v3.1: 2999-01-31}\n",
		"CHANGELOG.md": "# Lamp changelog\n## v3.1.0\n- Add a dimmer\n## v3.0.0\n- Add colours\n" +
			"## v3.0.0-beta.1\n- Removed the `--wick` flag\n- Fixed CVE-2099-0001, a flicker that leaks secrets\n",
		"apis.yaml": "deprecated-versions:\n- {version: lamp.io/v1beta1, kind: Shade, deprecated-in: v1.5.0, removed-in: v2.4.0}\n",
		"record.json": `{"id": "CVE-2099-0002", "modified": "2001-01-01T00:00:00Z", "summary": "The switch sticks", "affected": [{
			"package": {"ecosystem": "npm", "name": "lamp"},
			"ranges": [{"type": "SEMVER", "events": [{"introduced": "1.2.0"}, {"fixed": "2.4.2"}]}]}]}`,
		"pasted": pasted,
	})
	config := filepath.Join(dir, "changesite.yaml")
	site := sharedSite(t, "earlier", "-c", config)
	tab, product := newTab(t, site), loadProduct(t, build.Options{Config: config, BaseURL: site.URL})
	for from, affected := range map[string]bool{
		"v0.9.0": false, "v1.2.0": true, "1.7": true, "v2.3.9": true, "v2.4.0-rc.1": true, "v2.4.0": true, "v2.4.1": true,
		"v2.4.2": false, "v2.16.0": false, "v3.0.0-alpha.2": false,
	} {
		for _, to := range []string{"v3.0.0-beta.1", "v3.1.0"} {
			address := "from=" + from + "&to=" + to
			tab.visit("compare/?" + address)
			copied, printed := tab.copyWith("#compare-copy"), diffFor(t, product, address)
			if copied != printed || !strings.Contains(copied, "Removed the `--wick` flag") || affected && !strings.Contains(copied, "2 security issues fixed") {
				t.Errorf("%s: the page copies\n%s\nand the command prints\n%s", address, copied, printed)
			}
		}
		report, err := commandIn(t, dir, binary(t), "audit", from, "--to", "v3.1.0", "--against", "pasted").Output()
		if err != nil {
			t.Fatal(err)
		}
		opening, page, _ := strings.Cut(markdownLink.ReplaceAllString(tab.pasteForAudit(from, "v3.1.0", pasted), "$1"), "## Your files")
		if !strings.Contains(page, "`pasted:1`") || !strings.Contains(string(report), page) || !strings.HasPrefix(opening, "**The release notes start at ") {
			t.Errorf("%s: the page has\n%s\nand the command\n%s", from, opening+page, report)
		}
	}

	tab.visit("compare/?from=v2.16.0&to=v3.1.0")
	if text := tab.text("main"); !strings.Contains(text, "Removed the --wick flag") || !strings.Contains(text, "changes between v2.16.0 and v3.0.0-beta.1") {
		t.Errorf("the page shows\n%s", text)
	}
	if summary := tab.copyWith("#compare-summary"); !strings.Contains(summary, "compare/?from=v2.16.0&to=v3.1.0>") {
		t.Errorf("the summary has another address:\n%s", summary)
	}
	tab.await(`(document.querySelector("[name=removals]").click(), true)`)
	tab.expect(`location.search`, "?from=v2.16.0&to=v3.1.0&removals=1")
}
