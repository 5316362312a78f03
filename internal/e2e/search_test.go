package e2e

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestSearchInTheBrowser(t *testing.T) {
	t.Parallel()
	newTab(t, corpusSite(t)).runAll(t, []browserTest{
		{"names come first", testSearchNames},
		{"typing and keys", testSearchKeys},
		{"filters and Back", testSearchFilters},
		{"slow earlier query", testSearchOvertaken},
		{"failed download", testSearchRetry},
		{"redeployed site", testSearchRedeployed},
		{"query stays text", testSearchEscaping},
		{"relnotes links", testSearchRelnotes},
		{"header box", testSearchBox},
	})
}

func testSearchNames(t *testing.T, tab browserTab) {
	for query, path := range map[string]string{
		"#116332":          "pr/116332/",
		"v1.27.4":          "releases/v1.27.4/",
		"CVE-2023-2728":    "cve/CVE-2023-2728/",
		"@liggitt":         "author/liggitt/",
		"--cloud-provider": "term/cloud-provider/",
		"v1.27.x":          "series/v1.27/",
	} {
		tab.search(query)
		tab.expect(`document.querySelector("[data-result] a").href`, tab.root+path)
		if prs := tab.results()[0]; (prs != "") != (query[0] == '#') {
			t.Errorf("the first result for %s has the PRs %q", query, prs)
		}
	}
}

func testSearchKeys(t *testing.T, tab browserTab) {
	tab.open("")
	tab.press("volume")
	tab.expect("location.search", "?q=volume")
	tab.expect(`document.querySelector("[data-result] mark").textContent.toLowerCase().slice(0, 6)`, "volume")
	firstTen := tab.results()

	tab.press(strings.Repeat(kb.ArrowDown, 11) + kb.Enter) // past the results, to "Show more"
	shown := tab.results()
	if len(firstTen) != 10 || len(shown) != 30 || !slices.Equal(shown[:10], firstTen) {
		t.Fatalf("%q grew to %q", firstTen, shown)
	}
	tab.expect(`document.activeElement.parentElement.dataset.prs`, shown[10])

	tab.press(kb.ArrowUp)
	target := evaluate[string](tab, `document.querySelectorAll("[data-result] a")[9].href`)
	scrolled := evaluate[int](tab, "Math.round(scrollY)")
	tab.await(`(addEventListener("unload", () => {}), true)`) // keeps the page out of the back-forward cache
	tab.keys(kb.Enter)
	tab.await(`location.href === %q && document.readyState === "complete"`, target)
	tab.leaveBy(`history.back()`)
	tab.await(`document.querySelectorAll("[data-result]").length === 30`)
	tab.await(`scrollY > 0 && Math.abs(scrollY - %d) < 2 && document.activeElement.href === %q`, scrolled, target)
}

func testSearchFilters(t *testing.T, tab browserTab) {
	const storage = `input[name="sig"][value="storage"]`
	tab.open("")
	tab.press("timeout")
	unfiltered := tab.results()
	count := evaluate[string](tab, `document.querySelector('`+storage+`').parentElement.lastChild.textContent`)

	tab.focus(storage)
	tab.press(" ")
	tab.expect("location.search", "?q=timeout&sig=storage")
	tab.expect("document.activeElement.value", "storage")
	if got := tab.status(); got != count+" results." || slices.Equal(tab.results(), unfiltered) {
		t.Errorf("the filter promised %s results, and the page says %q", count, got)
	}
	tab.focus("#search-sort")
	tab.press("n")
	tab.expect("location.search", "?q=timeout&sig=storage&sort=newest")

	tab.leaveBy(`history.go(-2)`)
	tab.await(`location.search === "?q=timeout" && !document.querySelector(%q).checked`, storage)
	tab.expect(`document.querySelector("#search-sort").value`, "relevance")
	if got := tab.results(); !slices.Equal(got, unfiltered) {
		t.Errorf("Back shows %q, want %q", got, unfiltered)
	}
	tab.leaveBy(`history.back()`) // a typed word is one step
	tab.await(`location.search === "" && document.querySelector("#site-search").value === ""`)

	tab.open("release=1.27.x&action=required")
	tab.expect(`[...document.querySelectorAll("#search-filters :checked")].map((box) => box.value)`, "required,v1.27")
	tab.expect(`document.querySelectorAll("[data-result]:not(:has(.kind-action))").length`, "0")
	tab.focus("#search-clear")
	tab.press(kb.Enter)
	tab.expect("location.search", "")
	tab.expect(`document.querySelectorAll("#search-filters :checked, #search-retry:not([hidden])").length`, "0")

	tab.focus("#search-filters details:not([open], [hidden]) ~ details:not([open], [hidden]) summary") // the releases, which are a download of their own
	tab.keys(kb.Enter)
	tab.await(`document.querySelector('input[value="v1.27.4"]')`)
}

func testSearchOvertaken(t *testing.T, tab browserTab) {
	const downloads = `performance.getEntriesByType("resource").length`
	tab.search("116332")
	want := tab.results()

	asked, release := make(chan struct{}), make(chan struct{})
	markAsked := sync.OnceFunc(func() { close(asked) })
	tab.serve(func(w http.ResponseWriter, r *http.Request) {
		if isShard(r) {
			markAsked()
			select {
			case <-release:
			case <-r.Context().Done():
			}
		}
		tab.pages.ServeHTTP(w, r)
	})
	submit := func(query string) {
		tab.await(`(document.querySelector("#site-search").value = %q)`, query)
		tab.focus("#site-search")
		tab.keys(kb.Enter)
	}
	// No result text is needed for this query, so its shard is its last download.
	submit(`"zzzzzz"`)
	select {
	case <-asked:
	case <-tab.ctx.Done():
		t.Fatal("the slow query asked for no shard")
	}
	submit("116332")
	tab.settle()

	before := evaluate[int](tab, downloads)
	close(release)
	tab.await(`%s > %d`, downloads, before)
	evaluate[bool](tab, `fetch("manifest.json").then((response) => response.json()).then(() => true)`)
	if got := tab.results(); !slices.Equal(got, want) {
		t.Errorf("the page shows %q, want %q", got, want)
	}
}

func testSearchRetry(t *testing.T, tab browserTab) {
	tab.serve(func(w http.ResponseWriter, r *http.Request) {
		if isShard(r) {
			http.Error(w, "busy", http.StatusServiceUnavailable)
			return
		}
		tab.pages.ServeHTTP(w, r)
	})
	tab.search("kubelet")
	if got := tab.status(); !strings.HasPrefix(got, "Could not download") || len(tab.results()) > 0 {
		t.Errorf("the page says %q", got)
	}

	tab.serve(tab.pages.ServeHTTP)
	tab.focus("#search-retry")
	tab.press(kb.Enter)
	if len(tab.results()) != 10 {
		t.Errorf("after a retry the page says %q", tab.status())
	}
	tab.expect(`document.querySelector("#search-retry").hidden`, "true")
}

func testSearchRedeployed(t *testing.T, tab browserTab) {
	current := httptest.NewRecorder()
	tab.pages.ServeHTTP(current, httptest.NewRequest(http.MethodGet, tab.root+"search/manifest.json", nil))
	var stale map[string]any
	if err := json.Unmarshal(current.Body.Bytes(), &stale); err != nil {
		t.Fatal(err)
	}
	stale["terms"], stale["bounds"] = "gone0", []string{""}
	tab.serve(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/manifest.json") {
			_ = json.NewEncoder(w).Encode(stale)
			return
		}
		tab.pages.ServeHTTP(w, r)
	})
	tab.open("") // needs no terms

	tab.serve(tab.pages.ServeHTTP)
	tab.press("kubelet")
	tab.expect(`performance.getEntries().some((entry) => entry.name.endsWith("gone0.json"))`, "true")
	tab.expect(`document.querySelectorAll("[data-result]:has(mark)").length`, "10")
}

func testSearchEscaping(_ *testing.T, tab browserTab) {
	const query = `<img src=x id=planted> kubelt "><b id=planted>`
	tab.search(query)
	tab.expect(`document.querySelector("#site-search").value`, query)
	tab.expect(`document.querySelector("#planted")`, "null")

	tab.search("podname")
	tab.expect(`document.querySelector("[data-results] podname")`, "null")
	tab.expect(`document.querySelector("[data-results]").textContent.includes("<podname>")`, "true")
}

func testSearchRelnotes(t *testing.T, tab browserTab) {
	const old = "?markdown=pod&releaseVersions=1.27.0&sigs=node&sigs=api-machinery&kinds=regression"
	tab.leaveBy(`location.href = %q`, tab.root+old)
	tab.await(`location.href === %q`, tab.root+"search/?q=pod&release=1.27.0&sig=node&sig=api-machinery&kind=bug")
	tab.settle()
	tab.expect(`[...document.querySelectorAll("#search-filters :checked")].map((box) => box.value)`, "bug,api-machinery,node,v1.27.0")
	if len(tab.results()) == 0 {
		t.Errorf("the page says %q", tab.status())
	}
}

func testSearchBox(_ *testing.T, tab browserTab) {
	const (
		input    = `document.querySelector("#site-search")`
		selected = `document.getElementById(` + input + `.getAttribute("aria-activedescendant"))`
	)
	typeInBox := func() {
		tab.visit("pr/118683/")
		tab.searchInHeader("116332")
	}
	typeInBox()
	tab.expect(input+".ariaExpanded", "true")
	tab.keys(kb.Escape)
	tab.expect(input+".ariaExpanded + "+input+".value", "false116332")
	tab.keys(kb.Enter)
	tab.await(`location.href === %q`, tab.root+"search/?q=116332")

	typeInBox()
	tab.keys(kb.ArrowDown + kb.ArrowDown + kb.ArrowUp)
	tab.expect(selected+".ariaSelected", "true")
	tab.keys(kb.Enter)
	tab.await(`location.href === %q`, tab.root+"pr/116332/")
}
