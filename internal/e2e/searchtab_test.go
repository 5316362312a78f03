package e2e

import (
	"net/http"
	"net/url"
	"strings"
)

func isShard(r *http.Request) bool { return strings.Contains(r.URL.Path, "/search/shards/") }

// settle waits for the results and the filters of the search page.
func (tab browserTab) settle() {
	tab.tb.Helper()
	tab.await(`document.querySelector("[data-results]") && !document.querySelector("[aria-busy=true]")`)
}

// open loads the search page with a query string.
func (tab browserTab) open(search string) {
	tab.tb.Helper()
	tab.visit("search/?" + search)
	// Chromium drops the keys that are pressed before a page is first drawn.
	tab.await(`new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))`)
}

func (tab browserTab) search(query string) {
	tab.tb.Helper()
	tab.open("q=" + url.QueryEscape(query))
}

// searchInHeader presses "/", types a query and waits for the results of all of it.
func (tab browserTab) searchInHeader(query string) {
	tab.tb.Helper()
	tab.keys("/" + query)
	tab.await(`document.querySelector("[role=option]:last-child")?.search === %q`, "?q="+url.QueryEscape(query))
}

// press sends keys to the search page and waits for their effect.
func (tab browserTab) press(keys string) {
	tab.tb.Helper()
	tab.keys(keys)
	tab.settle()
}

// results returns the data-prs of each result.
func (tab browserTab) results() []string {
	tab.tb.Helper()
	return evaluate[[]string](tab, `[...document.querySelectorAll("[data-results] [data-result]")].map((r) => r.dataset.prs)`)
}

func (tab browserTab) status() string {
	tab.tb.Helper()
	return tab.text("#search-status")
}
