package site

import (
	"strings"
	"testing"
)

func TestPagesSayOnlyWhatTheChangelogsSupport(t *testing.T) {
	const (
		leak     = "- The broker no longer leaks sockets after handshakes"
		adding   = "# 1.1.0\n- A console (#3)\n# 1.1.0-rc.1\n" + leak + " (#1)\n"
		repeats  = "# 1.1.0\n- A console (#3)\n# 1.1.0-rc.1\n- A console (#3)\n" + leak + " (#1)\n"
		late     = "# 1.2.0 - 2025-09-01\n- Newest\n# 1.1.0 - 2025-03-01\n- New (#2)\n# 1.0.1 - 2025-06-01\n" + leak + " (#1)\n# 1.0.0 - 2025-01-01\n- First\n"
		backport = "# 1.1.0\n" + leak + " (#1, @ada)\n# 1.0.1\n" + leak + " (#2, @bo)\n"
		patches  = "# 1.1.1 - 2025-06-01\n" + leak + " (#1)\n# 1.1.0 - 2025-03-01\n# 1.0.1 - 2025-06-01\n" + leak + " (#2)\n"
		draft    = "# 1.1.0 (unreleased)\n" + leak + " (#1, @ada)\n# 1.0.0\n## Dependencies\n### Added\n- example.org/a: v1.0.0\n"
	)
	for name, test := range map[string]struct{ text, page, says, never string }{
		"a final shows what it inherits": {adding, "releases/1.1.0", "no longer leaks", ""},
		"but not what it left out":       {repeats, "releases/1.1.0", "A console", "no longer leaks"},
		"an inherited PR":                {adding, "pr/1", "1.1.0 ships this change too", "Pre-release only"},
		"a PR that was left out":         {repeats, "pr/1", "may have been reverted", "ships"},
		"a PR with no final yet":         {"# 1.1.0-rc.1\n" + leak + " (#1)\n", "pr/1", "no final release", "taken back"},
		"a PR that an alpha lists again": {repeats + "# 1.0.0\n" + leak + " (#1)\n", "pr/1", "builds on 1.0.0", "Pre-release only"},
		"an issue's number":              {"# 1.0.0\n" + leak + " ([#1](https://github.com/acme/broker/issues/1))\n", "pr/1", "Open the issue or pull request", ""},
		"a late patch":                   {late, "pr/1", "1.0.1", "later series"},
		"the trunk":                      {late, "pr/2", "Every later series builds on 1.1.0", ""},
		"where to upgrade from":          {late, "releases/1.1.0", "Upgrade from 1.0.0", ""},
		"who did the backport":           {backport, "author/bo", "@bo did the backport #2 to 1.0.1", ""},
		"and who did not":                {backport, "author/ada", "no longer leaks", "backport"},
		"two backports have no original": {patches, "pr/2", "Other PRs of this change", "original"},
		"a draft in a list":              {draft, "author/ada", "1.1.0 (draft)", ""},
		"a draft's modules":              {draft, "dependency/example.org/a", "1.1.0 (draft)not stated", ""},
		"a breaking change is at the top once": {
			"# 2.0.0\n## Breaking changes\n" + leak + " (#1)\n## Fixed\n" + leak + " (#1)\n", "releases/2.0.0", "Breaking changes", "More required actions",
		},
	} {
		got := strings.Join(strings.Fields(parse(t, build(t, test.text)[test.page+"/index.html"]).Find("main").Text()), " ")
		if !strings.Contains(got, test.says) || test.never != "" && strings.Contains(got, test.never) {
			t.Errorf("%s: want %q and not %q in %q", name, test.says, test.never, got)
		}
	}
}
