package e2e

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"

	"changesite/internal/testkit"
)

// searchQuery is a query with the PR that it should find.
type searchQuery struct{ text, pr string }

func searchQueries(tb testing.TB, file string) []searchQuery {
	tb.Helper()
	data, err := os.ReadFile(testkit.Shared(tb, "eval/"+file))
	if err != nil {
		tb.Fatal(err)
	}
	var queries []searchQuery
	for _, line := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
		fields := strings.Split(line, "\t")
		queries = append(queries, searchQuery{text: fields[1], pr: fields[2]})
	}
	return queries
}

func upperMedian[T cmp.Ordered](values []T) T {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}

const (
	// noteFirstResults runs before a page's own scripts.
	noteFirstResults = `new MutationObserver(() => {
		if (document.querySelector("[data-results][aria-busy=false]")) window.shownAt ??= performance.now();
	}).observe(document, { subtree: true, attributes: true })`
	// bytesRequestedBefore sums the gzipped bodies that were asked for before a time.
	bytesRequestedBefore = `performance.getEntries()
		.filter((entry) => entry.encodedBodySize && entry.startTime < %s)
		.reduce((sum, entry) => sum + entry.encodedBodySize, 0)`
)

func TestSearchFindsTheChangeAfterASmallDownload(t *testing.T) {
	t.Parallel()
	tab := newTab(t, corpusSite(t))
	call(tab, network.SetCacheDisabled, network.SetCacheDisabledParams{CacheDisabled: true})
	script := page.AddScriptToEvaluateOnNewDocumentParams{Source: noteFirstResults}
	call(tab, page.AddScriptToEvaluateOnNewDocument, script)

	t.Run("keywords", func(t *testing.T) { testSearchFinds(t, tab.in(t), "search-queries.tsv", 24, 22) })
	t.Run("titles of PRs", func(t *testing.T) { testSearchFinds(t, tab.in(t), "title-queries.tsv", 77, 69) })
}

func testSearchFinds(t *testing.T, tab browserTab, file string, wantTopThree, wantFirst int) {
	t.Helper()
	queries := searchQueries(t, file)
	var first, topThree int
	var untilResults, withFilters []int
	for _, query := range queries {
		tab.search(query.text)
		results := tab.results()
		if evaluate[bool](tab, `document.querySelector("[data-result] a")?.pathname.includes("/term/") ?? false`) {
			results = results[1:] // the query is a term's name, whose page belongs before any change
		}
		rank := slices.IndexFunc(results, func(prs string) bool {
			return slices.Contains(strings.Fields(prs), query.pr)
		})
		if rank == 0 {
			first++
		}
		if 0 <= rank && rank < 3 {
			topThree++
		} else {
			t.Logf("%q has #%s at index %d", query.text, query.pr, rank)
		}
		untilResults = append(untilResults, evaluate[int](tab, fmt.Sprintf(bytesRequestedBefore, "shownAt")))
		withFilters = append(withFilters, evaluate[int](tab, fmt.Sprintf(bytesRequestedBefore, "Infinity")))
	}

	t.Logf("of %d queries, %d have their change in the top three and %d first", len(queries), topThree, first)
	t.Logf("bytes until results: median %d, most %d", upperMedian(untilResults), slices.Max(untilResults))
	t.Logf("bytes with filters: median %d, most %d", upperMedian(withFilters), slices.Max(withFilters))
	if topThree < wantTopThree || first < wantFirst {
		t.Errorf("want at least %d in the top three and %d first", wantTopThree, wantFirst)
	}
	if slices.Min(untilResults) == 0 || upperMedian(withFilters) > 70_000 {
		t.Errorf("want a median of at most 70 KB, got %v until results and %v in all", untilResults, withFilters)
	}
}

// Each of these is an expression for a function that answers one query.
const (
	// askEngine ranks the results and counts them for the filters.
	askEngine = `await (async () => {
		const script = document.querySelector("script[src$='/page.js']").src;
		const { Engine } = await import(new URL("engine.js", script));
		const engine = new Engine(new URL(".", location));
		return async (text) => {
			await engine.search({ text, choices: {} }, 10);
			await engine.count({ text, choices: {} });
		};
	})()`
	// askPage also changes the URL, highlights the snippets and lays out the page.
	askPage = `async (text) => {
		const { promise, resolve } = Promise.withResolvers();
		const observer = new MutationObserver(() => document.querySelector("[aria-busy=true]") || resolve());
		observer.observe(document.body, { subtree: true, attributeFilter: ["aria-busy"] });
		Object.assign(document.querySelector("#site-search"), { value: text }).dispatchEvent(new Event("input"));
		await promise;
		observer.disconnect();
		document.body.getBoundingClientRect();
	}`
)

// timeQueries asks all queries once to download their shards, and returns the
// milliseconds that each then takes.
const timeQueries = `(async (queries) => {
	const ask = %s;
	for (const query of queries) await ask(query);
	const times = [];
	for (const query of queries) {
		await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
		const start = performance.now();
		await ask(query);
		times.push(performance.now() - start);
	}
	return times;
})(%s)`

func BenchmarkSearchWithShardsCached(b *testing.B) {
	var texts []string
	for _, query := range searchQueries(b, "search-queries.tsv") {
		texts = append(texts, query.text)
	}
	encoded, err := json.Marshal(texts)
	if err != nil {
		b.Fatal(err)
	}
	for _, level := range []struct{ name, ask string }{{"engine", askEngine}, {"page", askPage}} {
		b.Run(level.name, func(b *testing.B) {
			tab := newTab(b, corpusSite(b))
			var times []float64
			for b.Loop() {
				tab.open("") // Chromium throttles a page that changes its URL hundreds of times
				times = append(times, evaluate[[]float64](tab, fmt.Sprintf(timeQueries, level.ask, encoded))...)
			}
			slices.Sort(times)
			b.ReportMetric(0, "ns/op") // it would count page loads
			b.ReportMetric(upperMedian(times), "median-ms")
			b.ReportMetric(times[len(times)*95/100], "p95-ms")
		})
	}
}
