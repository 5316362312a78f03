package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestSearchResultsAreAtHand(t *testing.T) {
	t.Parallel()
	tab := newTab(t, sampleSite(t))
	for _, key := range []string{kb.Tab, kb.ArrowDown} {
		tab.open("q=job&kind=bug")
		tab.focus("#site-search")
		tab.keys(key)
		tab.expect(`document.activeElement === document.querySelector("[data-result] a")`, "true")
	}

	tab.do(chromedp.EmulateViewport(375, 667))
	tab.open("")
	tab.focus("#search-panel > summary")
	tab.keys(kb.Enter)
	tab.await(`document.querySelector("#search-filters input").checkVisibility()`)
	tab.expect(`document.querySelector("[data-result]").getBoundingClientRect().top + 50 < innerHeight`, "true")
}

func TestSearchFiltersByEffectAndAdvisory(t *testing.T) {
	t.Parallel()
	tab := newTab(t, sharedSite(t, "odd", "-c", oddConfig(t)))
	tab.open("effect=removed")
	tab.expect(`[...document.querySelectorAll("[data-result]")].map((result) => result.dataset.prs)`, "2")
	for _, value := range []string{"fix", "advisory", "high"} {
		tab.open("security=" + value)
		tab.expect(`new Set([...document.querySelectorAll("[data-result]")].map((result) => result.textContent.includes("CVE-2099-0007"))).keys().toArray()`, "true")
	}
}
