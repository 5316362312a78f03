package site

import (
	"strings"
	"testing"

	"changesite/internal/config"
	"changesite/internal/testkit/fixture"
)

func TestAPRsPageNamesEveryOtherPROfItsChanges(t *testing.T) {
	const leak = "- The broker no longer leaks sockets after a failed handshake"
	const slow = "- Compaction does not stall while snapshots are being uploaded"
	for name, c := range map[string]struct{ changelog, page, want string }{
		"a backport": {
			"# 1.1.0\n" + leak + " (#10)\n# 1.0.1\n" + leak + " (#11)\n", "10", "Backports #11 in 1.0.1 identical text",
		},
		"a backport in two PRs": {
			"# 1.1.0\n" + leak + " (#10)\n# 1.0.1\n" + leak + " (#11, #12)\n", "10", "#11 in 1.0.1 identical text #12 in 1.0.1 identical text",
		},
		"its own page": {
			"# 1.1.0\n" + leak + " (#10)\n# 1.0.1\n" + leak + " (#11, #12)\n", "12", "The same change as #10",
		},
		"a backport that cites its original": {
			"# 1.1.0\n" + leak + " (#10)\n# 1.0.1\n" + leak + " (#10, #11)\n", "10",
			"Other PRs of this change #11 in 1.0.1 credited in the same note",
		},
		"a backport of two PRs at once": {
			"# 1.1.0\n" + leak + " (#10, @a)\n" + slow + " (#20, @a)\n# 1.0.1\n" + leak + ". " + slow[2:] + " (#21, @a)\n", "20",
			"#21 in 1.0.1 @a bundled",
		},
	} {
		product := fixture.Product(t, c.changelog+"# 1.0.0\n- First (#1)\n")
		site := render(t, inputOf(t, product, options{Config: config.Config{History: config.HistoryBranches}}))
		page := parse(t, site["pr/"+c.page+"/index.html"])
		if got := wordsOf(page.Find("main")); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %q, want %q in it", name, got, c.want)
		}
	}
}
