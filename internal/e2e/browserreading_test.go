package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"changesite/internal/testkit"
)

// readingSite has one line of releases, a wide logo, and all that a list folds or a filter could hide.
func readingSite(t *testing.T) servedSite {
	dir := testkit.WriteTree(t, t.TempDir(), testkit.Tree{
		"changesite.yaml": "title: A project with a wide logo\nlogo: logo.svg\n",
		"logo.svg":        `<svg xmlns="http://www.w3.org/2000/svg" width="900" height="40"><rect width="900" height="40"/></svg>`,
		"CHANGELOG.md": "# 2.0.0-rc.1 - 2025-03-01\n- A trial. (#9)\n" +
			"# 1.1.0 - 2025-02-01\n## CVE-2099-0007: Tokens are logged\nAnyone who reads the log can sign in.\n\nRotate your tokens.\n" +
			"## Major Themes\nThis release is about speed, above all at the start.\n## Known Issues\nPrinting hangs.\n" +
			"## Added\n- " + strings.Repeat("A long note goes on. ", 60) + "The end. (#1, @al)\n- A cache. (#2, @al)\n" +
			"## Fixed\n- A leak. (#3)\n- Bump left-pad from 1.0.0 to 1.1.0 (#4, @dependabot[bot])\n- Bump right-pad from 2.0.0 to 2.1.0 (#5, @dependabot[bot])\n" +
			"# 1.0.0 - 2025-01-01\n",
	})
	return sharedSite(t, "reading", "-c", filepath.Join(dir, "changesite.yaml"))
}

func shownTexts(selector string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].filter((node) => node.checkVisibility()).map((node) => node.textContent)`, selector)
}

func (tab browserTab) click(selector string) {
	tab.tb.Helper()
	tab.await(`(document.querySelector(%q).click(), true)`, selector)
}

func TestReadingInTheBrowser(t *testing.T) {
	t.Parallel()
	newAuditedTab(t, readingSite(t), 375).runAll(t, []browserTest{
		{"sound", testReadingPagesAreSound},
		{"pre-releases", testHidingPrereleases},
		{"long note", testOpeningALongNote},
		{"chips", testKindChips},
		{"what the filter hides", testFilterNamesWhatItHides},
		{"selecting", testSelectingANote},
	})
}

func testReadingPagesAreSound(_ *testing.T, tab browserTab) {
	tab.auditPages([]pageCase{{"", "February 1, 2025"}, {"releases/1.1.0/?text=cache", "also hides"}, {"releases/1.0.0/", "lists no changes"}})
	tab.expect(`document.querySelector(".brand").getBoundingClientRect().right <= document.querySelector("#site-search").getBoundingClientRect().left`, "true")
	tab.expect(`document.querySelector(".site-header").offsetHeight < 90`, "true")
}

func testHidingPrereleases(_ *testing.T, tab browserTab) {
	tab.visit("")
	tab.expect(shownTexts(".digest h3"), "2.0.0-rc.1,1.1.0,1.0.0")
	tab.click("[name=finals]")
	tab.expect(shownTexts(".digest h3"), "1.1.0,1.0.0")
	tab.visit("releases/")
	tab.expect(shownTexts("main h2, .version"), "1.1,1.1.0,1.0,1.0.0")
	tab.click("[name=finals]")
	tab.expect(shownTexts(".version"), "2.0.0-rc.1,1.1.0,1.0.0")
}

func testOpeningALongNote(_ *testing.T, tab browserTab) {
	const isCut = `[document.querySelector(".long")].every((text) => text.scrollHeight > text.clientHeight)`
	tab.visit("author/al/")
	tab.expect(isCut, "true")
	tab.tabTo(".expand")
	tab.keys(kb.Enter)
	tab.expect(isCut, "false")
}

func testKindChips(_ *testing.T, tab browserTab) {
	tab.visit("releases/1.1.0/")
	tab.click(".chips [value=feature]")
	tab.expect(shownNotes, "pr-1,pr-2")
	tab.load(chromedp.Reload())
	tab.arrive("releases/1.1.0/?kind=feature")
	tab.expect(shownNotes, "pr-1,pr-2")
	tab.click(".chips [aria-pressed=true]")
	tab.expect(shownNotes, "pr-1,pr-2,pr-3")
}

func testFilterNamesWhatItHides(_ *testing.T, tab browserTab) {
	tab.visit("releases/1.1.0/")
	tab.focus(".filter [name=text]")
	tab.keys("cve-2099-0007")
	tab.expect(shownTexts(".release-body h2"), "CVE-2099-0007: Tokens are logged")
	tab.expect(`document.querySelector(".release-body").innerText.includes("Rotate your tokens")`, "true")
	tab.expect(shownTexts(".withheld a"), "Major Themes,Known Issues")

	tab.keys(kb.Escape + "left-pad")
	tab.expect(shownNotes, "pr-4")
	tab.expect(shownTexts(".withheld a"), "CVE-2099-0007: Tokens are logged,Major Themes,Known Issues")
	tab.click(".withheld a:last-child")
	tab.arrive("releases/1.1.0/#known-issues")
	tab.expect(shownTexts(".issues .prose, .withheld"), "Printing hangs.")
}

func testSelectingANote(_ *testing.T, tab browserTab) {
	const layout = `String([scrollY, document.body.offsetHeight])`
	tab.visit("releases/1.1.0/#pr-3")
	before := evaluate[string](tab, layout)
	tab.click("#pr-2 .text")
	tab.arrive("releases/1.1.0/#pr-2")
	tab.expect(`[...document.querySelectorAll(".selected")].map((note) => note.id)`, "pr-2")
	tab.expect(shownTexts("#pr-2 .copy button"), "Copy link,Markdown,Embed")
	tab.expect(layout, before)
}
