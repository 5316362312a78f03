package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"changesite/internal/build"
	"changesite/internal/testkit"
)

func TestTheBrowserTellsWhetherSupportHasEnded(t *testing.T) {
	t.Parallel()
	config := filepath.Join(testkit.WriteTree(t, t.TempDir(), testkit.Tree{
		"changesite.yaml": "sources: [CHANGELOG.md]\nfacts: [lamp.md]\nsupport: {v2.1: 2999-06-30}\n",
		"lamp.md": "---\ntitle: Lamp\npermalink: /lamp\nreleases:\n  - {releaseCycle: '3.0', eol: false}\n" +
			"  - {releaseCycle: '2.0', eol: true}\n  - {releaseCycle: '1', eol: 2001-12-31}\n---\n",
		"CHANGELOG.md": "# Lamp changelog\n## v3.1.0 - 2001-10-01\n- Shades\n## v3.0.0 - 2001-09-01\n- Colours\n" +
			"## v2.1.0 - 2001-08-01\n- Fixed CVE-2099-0001, a flicker that leaks secrets (#7)\n" +
			"## v2.1.0-release-candidate.20010720 - 2001-07-20\n- Fixed CVE-2099-0001, a flicker that leaks secrets (#7)\n" +
			"## v2.0.0 - 2001-07-01\n- A dimmer\n## v1.1.0 - 2001-03-01\n- A switch\n## v1.0.0 - 2001-02-01\n- Light\n",
	}), "changesite.yaml")
	site := sharedSite(t, "support", "-c", config)
	tab, product := newTab(t, site), loadProduct(t, build.Options{Config: config, BaseURL: site.URL})

	tab.visit("releases/")
	tab.await(`document.querySelector(".today")`)
	tab.expect(`[...document.querySelectorAll(".ends li")].map((li) => li.textContent.replace(" (source)", "")).join("|")`,
		"Not stated|No end of support announced|Supported until 2999-06-30|Support has ended|Support ended on 2001-12-31")
	tab.expect(`[...document.querySelectorAll(".plot .period")].map((path) => path.matches(".ended")).join()`, "false,false,true")

	for address, sentence := range map[string]string{
		"from=v1.0.0&to=v1.1.0": "Support for v1.x ended on 2001-12-31. (source) v2.1 is supported until 2999-06-30.",
		"from=v2.0.0&to=v3.0.0": "Support for v2.0 has ended. (source) No end of support is announced for v3.0.",
		"from=v3.0.0&to=v3.1.0": "The end of support for v3.1.0 is not stated.",
	} {
		tab.visit("compare/?" + address)
		if got := tab.text(".glance"); !strings.Contains(got, sentence) {
			t.Errorf("%s shows %q, want %q", address, got, sentence)
		}
		if copied, printed := tab.copyWith("#compare-copy"), diffFor(t, product, address); copied != printed {
			t.Errorf("%s: the page copies\n%s\nand the command prints\n%s", address, copied, printed)
		}
	}

	tab.visit("compare/?from=v1.0.0&to=v1.1.0")
	tab.focus("#audit-text")
	tab.keys("dimmer: on")
	tab.await(`document.querySelector("[data-findings] .support.ended")?.textContent.includes("2001-12-31")`)
	if copied := tab.pasteForAudit("v1.0.0", "v1.1.0", "dimmer: on"); !strings.Contains(copied, "Support for v1.x ended on 2001-12-31.") {
		t.Errorf("the checklist says nothing of support:\n%s", copied)
	}

	tab.do(chromedp.EmulateViewport(375, 700))
	for _, path := range []string{"releases/", "pr/7/"} {
		tab.visit(path)
		tab.expect(`[...document.querySelectorAll("main *")].filter((e) => e.getBoundingClientRect().right > innerWidth).length`, "0")
	}
}
