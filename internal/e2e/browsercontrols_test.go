package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestControlsWorkByKeyboard(t *testing.T) {
	t.Parallel()
	newTab(t, sampleSite(t)).runAll(t, []browserTest{
		{"slash", testSlash},
		{"search", testSearchFromHome},
		{"release filters", testReleaseFilters},
		{"link to a filtered note", testLinkClearsFilter},
		{"copying a link", testCopyLink},
		{"theme", testThemeSwitch},
	})
}

func testSlash(t *testing.T, tab browserTab) {
	for _, width := range []int64{375, 1280} {
		tab.do(chromedp.EmulateViewport(width, 900))
		tab.visit("releases/v2.2.0/")
		tab.searchInHeader("v1/push removed")
		box := evaluate[[]int64](tab, `[document.querySelector(".search-popup").getBoundingClientRect()].flatMap((r) => [r.left, r.right]).map(Math.round)`)
		if box[0] < 0 || box[1] > width {
			t.Errorf("at %d pixels the results span %v", width, box)
		}
		tab.keys(kb.ArrowDown + kb.Enter)
		tab.arrive("pr/470/")
	}
}

func testSearchFromHome(_ *testing.T, tab browserTab) {
	tab.visit("")
	tab.tabTo("main [name=q]")
	tab.keys("compaction" + kb.Enter)
	tab.arrive("search/?q=compaction")
	tab.tabTo("[name=sig][value=storage]")
	tab.keys(" ")
	tab.arrive("search/?q=compaction&sig=storage")
	tab.tabTo(`[data-prs~="412"] a`)
	tab.keys(kb.Enter)
	tab.arrive("pr/412/")
}

const shownNotes = `[...document.querySelectorAll(".note")].filter((note) => note.checkVisibility()).map((note) => note.id).sort()`

func testReleaseFilters(_ *testing.T, tab browserTab) {
	tab.visit("releases/v2.2.0/")
	tab.tabTo(".filter [name=text]")
	tab.keys("CRONJOBS")
	tab.expect(shownNotes, "pr-395,pr-462")
	tab.expect(`document.querySelector(".filter output").value`, "2 of 8 notes")
	tab.expect(`[...document.querySelectorAll(".release-body h3")].filter((h) => h.checkVisibility()).map((h) => h.textContent)`, "Feature,Bug or Regression")
	tab.keys(" default" + kb.Enter)
	tab.expect(shownNotes, "pr-462")
	tab.keys(kb.Escape + "link") // only each note's permalink has this word
	tab.expect(shownNotes, "")
	tab.keys(kb.Escape)
	tab.expect(shownNotes+".length", "8")

	tab.tabTo(".filter [name=kind]")
	tab.keys("Bug")
	tab.expect(shownNotes, "pr-395,pr-404,pr-412,pr-487")
	tab.tabTo(".filter [name=sig]")
	tab.keys("Sched")
	tab.expect(shownNotes, "pr-395")

	tab.visit("releases/v2.2.0/")
	tab.tabTo(".filter [name=fresh]")
	tab.keys(" ")
	tab.expect(shownNotes, "pr-444,pr-455,pr-462,pr-470") // patches of v2.1 had the fixes
}

// inView is true if an element is shown, and no other covers its top.
func inView(selector string) string {
	return fmt.Sprintf(`[document.querySelector(%q)].every((element) => {
		const { left, top } = element.getBoundingClientRect();
		return element.contains(document.elementFromPoint(left + 4, top + 4));
	})`, selector)
}

func testLinkClearsFilter(_ *testing.T, tab browserTab) {
	tab.visit("releases/v2.2.0/")
	tab.tabTo(".filter [name=text]")
	tab.keys("cronjobs")
	tab.await(`location.hash = "pr-487"`)
	tab.await("%s", inView("#pr-487"))
	tab.expect(shownNotes+".length", "8")
}

func testCopyLink(t *testing.T, tab browserTab) {
	published := sampleSite(t).URL // the tab has a server of its own, as a preview does
	address := published + "releases/v2.1.2/#pr-407"
	tab.visit("releases/v2.1.2/?utm_source=mail")
	if got := tab.copyWith(".copy :first-child"); got != address {
		t.Errorf("copied %q, want %q", got, address)
	}
	want := `[lanternq\_queue\_depth no longer counts a delayed job twice.](` + address + ")"
	if got := tab.copyWith(".copy :nth-child(2)"); got != want {
		t.Errorf("copied %q, want %q", got, want)
	}
	if got := tab.copyWith(".copy :nth-child(3)"); !strings.Contains(got, `src="`+published+`embed.js"`) {
		t.Errorf("copied %q, want the script at %s", got, published)
	}
}

func testThemeSwitch(t *testing.T, tab browserTab) {
	const stringColour = `getComputedStyle(document.querySelector("pre [class^=s]")).color`
	tab.prefer("light")
	tab.visit("releases/v2.1.0/")
	inLight := evaluate[string](tab, stringColour)
	tab.tabTo(".theme")
	tab.keys(kb.Enter)
	tab.expect(shownScheme, "dark")
	if evaluate[string](tab, stringColour) == inLight {
		t.Errorf("code is %s in both schemes", inLight)
	}

	tab.visit("pr/412/")
	tab.expect(shownScheme, "dark")
	tab.tabTo(".theme")
	tab.keys(" ")
	tab.expect(shownScheme, "light")
	tab.prefer("dark") // the page follows the system again
	tab.expect(shownScheme, "dark")
}

func TestLinkOpensAFoldedSection(t *testing.T) {
	t.Parallel()
	const (
		release    = "releases/v1.1.0/"
		background = `getComputedStyle(document.querySelector("#pr-4")).backgroundColor`
	)
	tab := newTab(t, awkwardSite(t))
	tab.do(chromedp.EmulateViewport(375, 667))
	tab.visit(release)
	tab.expect(`document.querySelector("#pr-4").checkVisibility()`, "false")
	plain := evaluate[string](tab, background)
	tab.await(`location.hash = "pr-4"`)
	tab.await("%s", inView("#pr-4"))

	tab.visit(release + "#pr-4")
	tab.await("%s", inView("#pr-4"))
	if evaluate[string](tab, background) == plain {
		t.Error("the linked note is not highlighted")
	}

	tab.visit(release + "#dependencies")
	tab.await(`document.querySelector("#pr-4").checkVisibility()`)
}
