package e2e

import (
	_ "embed"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

//go:embed browserwalk.js
var walkScript string

var walkSeed = flag.Int("walk.seed", 1, "the seed of the random walks over the pages' controls")

// shownAnswer is what a scripted page shows for its address.
const shownAnswer = `String([
	[...document.querySelectorAll("main [role=status][id$=status]")].map((status) => status.textContent),
	[...document.querySelectorAll("[data-result]")].map((result) => result.dataset.prs),
])`

// offersRetry is true of a page that says that it failed.
const offersRetry = `[...document.querySelectorAll("button, a")].some((c) => c.textContent === "Try again" && c.checkVisibility())`

func newWalkingTab(t *testing.T) browserTab {
	t.Helper()
	tab := newTab(t, sampleSite(t))
	call(tab, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: walkScript})
	tab.failOnFaults(t)
	return tab
}

func TestEveryControlWorksWithoutAFault(t *testing.T) {
	t.Parallel()
	tab := newWalkingTab(t)
	var worked []string
	for _, page := range slices.Concat(staticPages, scriptedPages) {
		tab.visit(page.path)
		worked = append(worked, evaluate[[]string](tab, "workEveryControl()")...)
		tab.expect(offersRetry, "false")
	}
	// These come only after another control, or after a download.
	for _, control := range []string{"search-clear", "compare-copy", "INPUT  kind"} {
		if !slices.ContainsFunc(worked, func(name string) bool { return strings.Contains(name, control) }) {
			t.Errorf("%s was not among the %d controls", control, len(worked))
		}
	}
}

func TestRandomWalkEndsWhereItsAddressDoes(t *testing.T) {
	t.Parallel()
	const steps = 50
	tab := newWalkingTab(t)
	paths := []string{"", "releases/v2.2.0/", "search/", "search/?q=job&sig=storage", "compare/", "compare/?from=v2.0.0"}
	for i, path := range paths {
		for j, width := range []int64{1280, 375} {
			tab.do(chromedp.EmulateViewport(width, 800))
			tab.visit(path)
			seed := *walkSeed*100 + 2*i + j
			evaluate[bool](tab, fmt.Sprintf("walk(%d, %d)", seed, steps))
			tab.expect(offersRetry, "false")

			walked, address := evaluate[string](tab, shownAnswer), evaluate[string](tab, "location.href")
			tab.load(chromedp.Reload())
			tab.await(`!document.querySelector("[aria-busy=true]")`)
			if fresh := evaluate[string](tab, shownAnswer); walked != fresh {
				t.Errorf("the walk from /%s ended at %s with\n%s\nbut a reload shows\n%s", path, address, walked, fresh)
			}
		}
	}
}
