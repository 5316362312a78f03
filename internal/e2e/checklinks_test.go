package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"changesite/internal/testkit"
)

func TestCheckLinksInACloneThatLacksTheHistory(t *testing.T) {
	t.Parallel()
	const address, old = "https://notes.example.com/", "- Fix the knob (#1)\n- Fix the lid (#2)\n"
	const fetch = "git fetch origin gh-pages:refs/remotes/origin/gh-pages"
	p := newPublisher(t, "")
	p.release("## Unreleased\n\n- Add a dial (#3)\n- Add a horn (#4)\n\n## 1.0\n\n" + old)
	p.mustPublish("Pushed", "--base-url", address)
	p.release("## 1.1.0\n\n- Add a dial (#3)\n\n## v1.0.0\n\n" + old)
	p.mustPublish("Pushed")

	for _, flag := range []string{"--depth=1", "--single-branch"} {
		dir := testkit.WriteTree(t, p.clone(flag).Dir, testkit.Tree{
			"docs/a.md": address + "releases/Unreleased/#pr-3 " + address + "releases/1.0/#pr-1 " + address + "releases/1.0/",
			"gone.md":   address + "releases/Unreleased/#pr-4",
			"never.md":  address + "releases/1.1.0/#pr-9",
		})
		succeeds := func(want string, args ...string) {
			t.Helper()
			if said := mustSucceed(t, commandIn(t, dir, binary(t), args...)); !strings.Contains(said, want) {
				t.Errorf("%s: want %q in:\n%s", flag, want, said)
			}
		}
		fails := func(want string, args ...string) {
			t.Helper()
			mustFail(t, commandIn(t, dir, binary(t), append([]string{"check-links"}, args...)...), want)
		}
		state := func() string {
			return p.Git("-C", dir, "for-each-ref") + p.Git("-C", dir, "rev-parse", "--is-shallow-repository")
		}
		before := state()
		succeeds("2 releases", "build")
		succeeds("the site's address is missing", "check-links", "docs", "--offline")
		fails(fetch, "docs", "--offline", "--base-url", address)
		succeeds("3 links into the site, none dead", "check-links", "docs")
		succeeds("It is now at "+address+"releases/1.1.0/#pr-3", "check-links", "docs")
		fails("gone.md:1: dead link", "gone.md")
		fails("never.md:1: dead link", "never.md")
		if after := state(); after != before {
			t.Errorf("%s: the clone changed from\n%s\nto\n%s", flag, before, after)
		}

		testkit.WriteTree(t, dir, testkit.Tree{"NEXT.md": "## 1.2.0\n\n- Add a dial (#3)\n\n## v1.0.0\n\n" + old, "OTHER.md": edition(1, 7)})
		succeeds("", "build", "NEXT.md", "-o", "next")
		fails("has changed since", "docs", "--site", "next")
		succeeds("", "build", "OTHER.md", "-o", "other")
		fails("a.md:1: dead link", "docs", "--site", "other", "--base-url", address)

		p.Git("-C", dir, "remote", "set-url", "origin", filepath.Join(dir, "missing"))
		fails("fetching it failed", "docs", "--base-url", address)
		p.Git("-C", dir, "remote", "set-url", "origin", p.origin)
		p.Git(append([]string{"-C", dir}, strings.Fields(fetch)[1:]...)...)
		succeeds("Kept the links", "build", "NEXT.md", "-o", "next")
		succeeds("3 links into the site, none dead", "check-links", "docs", "--site", "next", "--offline")
	}
}

func TestADeadLinkInAPageIsReportedOnItsOwnLines(t *testing.T) {
	t.Parallel()
	dir := testkit.WriteTree(t, t.TempDir(), testkit.Tree{
		"CHANGELOG.md": edition(1, 1), "changesite.yaml": "pages: pages\n", "pages/other.md": "# Other\n",
		"pages/up.md": "---\ntitle: Up\n---\n[a](other.md#other) is no.png\n\n[b](#other)\n\n[c](#other)\n\n![d](no.png)\n\n[e](<#é f>)\n",
	})
	said := mustSucceed(t, commandIn(t, dir, binary(t), "check"))
	for line, want := range map[string]int{"4": 0, "6": 1, "8": 1, "10": 1, "12": 1} {
		if strings.Count(said, "up.md:"+line+":") != want {
			t.Errorf("want %d problems on line %s in:\n%s", want, line, said)
		}
	}
}
