package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"changesite/internal/build"
	"changesite/internal/testkit"
)

func TestBrowserKnowsThatABranchRevertedItsBackport(t *testing.T) {
	t.Parallel()
	config := filepath.Join(testkit.WriteTree(t, t.TempDir(), testkit.Tree{
		"changesite.yaml": "history: branches\nsources: [CHANGELOG.md]\n",
		"CHANGELOG.md": "# 1.2.0\n- Cache the index. (#10)\n# 1.1.2\n- Revert #10 (#30)\n" +
			"# 1.1.1\n- Cache the index. (#10)\n# 1.1.0\n- First. (#1)\n",
	}), "changesite.yaml")
	site := sharedSite(t, "reverted backport", "-c", config)
	tab, product := newTab(t, site), loadProduct(t, build.Options{Config: config, BaseURL: site.URL})
	for address, want := range map[string]string{"from=1.1.2&to=1.2.0": "brings 1 change", "from=1.1.1&to=1.2.0": "list no new change"} {
		tab.visit("compare/?" + address)
		if copied := tab.copyWith("#compare-copy"); copied != diffFor(t, product, address) || !strings.Contains(copied, want) {
			t.Errorf("%s copies:\n%s", address, copied)
		}
	}
	tab.search("cache")
	if got := tab.text("[data-result]"); !strings.Contains(got, "Reverted in 1.1.2") {
		t.Errorf("the result is %q", got)
	}
}
