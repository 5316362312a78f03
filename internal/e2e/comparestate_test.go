package e2e

import (
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"changesite/internal/testkit"
)

func TestCompareFiltersAndFailures(t *testing.T) {
	t.Parallel()
	newTab(t, sampleSite(t)).runAll(t, []browserTest{
		{"text, action and security", testCompareFilters},
		{"pasted version", testComparePastedVersion},
		{"unknown filter", testCompareUnknownFilter},
		{"equal versions", testCompareEqualVersions},
		{"hung download", testCompareHungDownload},
		{"site built again", testCompareRebuilt},
	})
}

func testCompareFilters(_ *testing.T, tab browserTab) {
	const pair = "compare/?from=v2.1.3&to=v2.2.1"
	tab.visit(pair)
	tab.tabTo("main [name=q]")
	tab.keys("/v1/PUSH" + kb.Enter)
	tab.arrive(pair + "&q=%2Fv1%2FPUSH")
	tab.expect(shownChanges, "[470] false")
	tab.keys(kb.Escape)
	tab.arrive(pair)

	tab.tabTo("[name=action]")
	tab.keys(" ")
	tab.arrive(pair + "&action=required")
	tab.expect(shownChanges, "[455] false,[470] false")
	tab.tabTo("[name=security]")
	tab.keys(" ")
	tab.arrive(pair + "&action=required&security=1")
	tab.expectShown(pageCase{pair, "Showing 0 of 7 changes, filtered to required actions, security fixes. The filter hides 2 required actions"})
	tab.expect(`document.querySelector("[data-outcome=fixed] a").href`, tab.root+"cve/CVE-2099-0001/") // no filter hides it
}

func testComparePastedVersion(_ *testing.T, tab browserTab) {
	tab.visit("compare/?from=v2.0.0&to=v2.2.1")
	tab.tabTo("#compare-pasted")
	tab.keys("v2.1.3+k3s1" + kb.Enter)
	tab.arrive("compare/?from=v2.1.3%2Bk3s1&to=v2.2.1")
	tab.expectShown(pageCase{"compare/", "v2.1.3+k3s1 is taken as v2.1.3."})
}

func testCompareUnknownFilter(_ *testing.T, tab browserTab) {
	tab.visit("compare/?from=v2.1.3&to=v2.2.1&sig=storge")
	tab.expect(`document.querySelector("#compare-status").textContent`, "There is no SIG “storge”. Remove that filter")
	tab.tabTo("#compare-status a")
	tab.keys(kb.Enter)
	tab.arrive("compare/?from=v2.1.3&to=v2.2.1")
}

func testCompareEqualVersions(_ *testing.T, tab browserTab) {
	tab.visit("compare/?from=latest&to=v2.2.1")
	tab.expect(`document.querySelector("#compare-status").textContent`, "Both versions are v2.2.1, so there is nothing to compare.")
	tab.expect(`[...document.querySelectorAll(".narrowing, .tabs")].map((part) => part.offsetHeight)`, "0,0")
	tab.expectShown(pageCase{"compare/", "latest is taken as v2.2.1."})
}

func testCompareHungDownload(t *testing.T, tab browserTab) {
	tab.visit("compare/?from=v2.1.3&to=v2.2.1")
	tab.serve(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	// The test, and not a clock, says when the time is up.
	tab.await(`(window.clock = new AbortController(), AbortSignal.timeout = () => clock.signal)`)
	tab.tabTo("[name=from]")
	tab.keys(kb.End)
	tab.await(`location.search.includes("from=v2.0.0")`)
	tab.expect(`document.querySelectorAll("[data-result], .compare-summary > button:enabled").length`, "0")

	tab.await(`(clock.abort(new DOMException("", "TimeoutError")), window.clock = new AbortController())`)
	tab.settle()
	tab.expect(`document.querySelector("#compare-status").textContent`, "The release notes could not be loaded: it took too long. Try again")
	tab.serve(tab.pages.ServeHTTP)
	tab.tabTo("#compare-status button")
	tab.keys(kb.Enter)
	tab.settle()
	if copied := tab.copyWith("#compare-copy"); !strings.HasPrefix(copied, "# Lanternq v2.0.0") {
		t.Errorf("copied %.40q", copied)
	}
}

// A cache may still have a file from before the latest release.
func testCompareRebuilt(_ *testing.T, tab browserTab) {
	for file, old := range map[string]string{"data/v2.2.json": `{"releases": ["v2.2.0"], "groups": []}`, "html/v2.2.json": `{}`} {
		tab.serve(func(w http.ResponseWriter, r *http.Request) {
			if strings.HasSuffix(r.URL.Path, file) && r.Header.Get("Cache-Control") != "no-cache" {
				fmt.Fprint(w, old)
				return
			}
			w.Header().Set("Cache-Control", "no-store")
			tab.pages.ServeHTTP(w, r)
		})
		call(tab, network.ClearBrowserCache, struct{}{})
		tab.visit("compare/?from=v2.2.0&to=v2.2.1")
		tab.expect(`document.querySelector("#compare-status").textContent`, "The release notes could not be loaded: the site has just been updated. Try again")
		tab.tabTo("#compare-status button")
		tab.keys(kb.Enter)
		tab.await(`document.querySelector("[data-result]")`)
	}
}

func TestCompareKeepsTheReadingPosition(t *testing.T) {
	t.Parallel()
	var changelog strings.Builder
	changelog.WriteString("# v1.1.0\n\n")
	for pr := 1000; pr < 1400; pr++ {
		fmt.Fprintf(&changelog, "- Option%d %s(#%d)\n", pr, strings.Repeat(fmt.Sprint("word", pr, " "), pr%37), pr)
	}
	dir := testkit.WriteTree(t, t.TempDir(), testkit.Tree{"CHANGELOG.md": changelog.String() + "# v1.0.0\n\n- First.\n"})
	tab := newTab(t, sharedSite(t, "long", dir))
	const (
		address = "compare/?from=v1.0.0&to=v1.1.0"
		row     = `document.querySelector("[data-prs='1300']")`
		inPlace = `Math.abs(` + row + `.getBoundingClientRect().top - 200) < 2`
		frames  = `new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))`
	)
	tab.visit(address)
	tab.await(`(scrollBy(0, %s.getBoundingClientRect().top - 200), %s.then(() => %s))`, row, frames, inPlace)
	tab.await(`history.state?.key && Math.abs(document.querySelector('[data-key="' + history.state.key + '"]').getBoundingClientRect().top - history.state.top) < 1`)
	returned := func() {
		t.Helper()
		tab.arrive(address)
		tab.await(frames)
		tab.expect(inPlace, "true")
	}
	tab.do(chromedp.Reload())
	returned()

	tab.leaveBy(`%s.querySelector("a[href*='pr/']").click()`, row)
	tab.arrive("pr/1300/")
	tab.leaveBy(`history.back()`)
	returned()

	tab.await(`(document.querySelector("[value=missing]").click(), true)`)
	tab.arrive(address + "&list=missing")
	tab.leaveBy(`history.back()`)
	returned()
}

func TestCompareKnowsOfAFixThatTheChangelogsLack(t *testing.T) {
	t.Parallel()
	config := oddConfig(t)
	tab := newTab(t, sharedSite(t, "odd", "-c", config))
	tab.visit("compare/?from=v1.0.0&to=v1.0.9")
	tab.expectShown(pageCase{"compare/", "“v1.0.9” in the changelogs, although an advisory names it. Use v1.0.2"})
	if _, err := runProgram(binary(t), "diff", "v1.0.0", "1.0.9+k3s1", "-c", config); !strings.Contains(fmt.Sprint(err), "although an advisory names it") {
		t.Errorf("the command gives %v", err)
	}
}

func TestDraftsAreMarkedInCompareAndSearch(t *testing.T) {
	t.Parallel()
	tab := newTab(t, sharedSite(t, "odd", "-c", oddConfig(t)))
	tab.visit("compare/?from=latest&to=v1.2.0")
	tab.expect(`document.querySelector("[name=to] :checked").textContent`, "v1.2.0 (draft)")
	tab.expectShown(pageCase{"compare/", "latest is taken as v1.1.0. v1.2.0 is a draft"})
	for _, path := range []string{"compare/?from=latest&to=v1.2.0", "search/?q=come", "search/?q=v1.2.0"} {
		tab.visit(path)
		tab.expect(`document.querySelector("[data-result]").textContent.includes("v1.2.0 (draft)")`, "true")
	}
}

func readFile(tb testing.TB, name string) string {
	tb.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

// noteProgress runs before the page's scripts. The first screen has come with the
// frame after its rows, and a task is long from 50 ms on.
const noteProgress = `window.progress = { longest: 0 };
	new PerformanceObserver((tasks) => {
		for (const task of tasks.getEntries()) progress.longest = Math.max(progress.longest, task.duration);
	}).observe({ type: "longtask" });
	const look = () => {
		if (document.querySelector("[data-result]")) setTimeout(() => (progress.first = performance.now()));
		else requestAnimationFrame(look);
	};
	look();
	new MutationObserver(() => {
		if (document.querySelector("[data-results][aria-busy=false]")) progress.all ??= performance.now();
	}).observe(document, { subtree: true, attributeFilter: ["aria-busy"] })`

func BenchmarkCompareLongestUpgrade(b *testing.B) {
	tab := newTab(b, corpusSite(b))
	call(tab, network.SetCacheDisabled, network.SetCacheDisabledParams{CacheDisabled: true})
	call(tab, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: noteProgress})
	figures := map[string][]float64{}
	for b.Loop() {
		tab.do(chromedp.Navigate("about:blank"), chromedp.Navigate(tab.root+"compare/?from=v1.2.0&to=v1.28.6"))
		tab.await("progress.first && progress.all")
		for name, ms := range evaluate[map[string]float64](tab, "progress") {
			figures[name] = append(figures[name], ms)
		}
	}
	b.ReportMetric(0, "ns/op") // it would count leaving the page
	b.ReportMetric(upperMedian(figures["first"]), "first-screen-ms")
	b.ReportMetric(upperMedian(figures["all"]), "all-rows-ms")
	b.ReportMetric(slices.Max(figures["longest"]), "longest-task-ms")
}
