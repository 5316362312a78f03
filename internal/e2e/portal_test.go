package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/network"

	"changesite/internal/testkit"
)

func TestPortalSearchInTheBrowser(t *testing.T) {
	t.Parallel()
	dir := testkit.WriteTree(t, t.TempDir(), testkit.Tree{
		"changesite.yaml":    "sources: [relay, probe]\npages: pages\n",
		"relay/CHANGELOG.md": "# 1.0.0 - 2031-01-01\n\n- Adds a queue. (#1)\n",
		"probe/CHANGELOG.md": "# 0.1.0 - 2031-02-01\n\n- Measures a queue. (#2)\n",
		"pages/post.md":      "---\ntitle: Gauges are here\nrelease: 0.1.0\nproduct: probe\n---\nA start.\n\n## Dials\n\nThey turn.\n",
		"pages/guide.md":     "# Guide\n\n## Before you start\n\nEmpty the queue.\n",
	})
	site := sharedSite(t, "portal", "-c", filepath.Join(dir, "changesite.yaml"))
	tab := newTab(t, site)
	expect := func(want string) {
		t.Helper()
		links := evaluate[[]string](tab, `[...document.querySelectorAll("[data-result] a")].map((a) => a.pathname + a.hash)`)
		if got := strings.ReplaceAll(strings.Join(links, " "), basePath, ""); got != want {
			t.Errorf("found %q, want %q", got, want)
		}
	}
	tab.open("q=queue&sort=newest")
	expect("probe/pr/2/ pr/1/ guide/#before-you-start")
	tab.focus("[name=product][value=relay]")
	tab.press(" ")
	expect("pr/1/")
	tab.expect("location.search", "?q=queue&product=relay&sort=newest")

	tab.search("gauges")
	expect("probe/releases/0.1.0/")
	tab.search("turn")
	expect("probe/releases/0.1.0/#dials")
	tab.visit("")
	tab.await(`document.querySelector(".headlines h2").textContent.includes("Gauges are here")`)

	tab.visit("probe/search/?q=queue")
	expect("probe/pr/2/")
	tab.expect(`document.querySelector("#search-others a").href.split("/notes/").at(-1)`, "search/?q=queue")

	tab.visit("probe/pr/2/")
	tab.searchInHeader("adds")
	tab.expect(`document.querySelector("[role=option]").pathname`, basePath+"pr/1/")
}

// fiftyProducts returns a config whose products are the real changelogs: each
// other project, and then each series of Kubernetes, from the newest.
func fiftyProducts(tb testing.TB) string {
	tb.Helper()
	others := testkit.Shared(tb, "corpus/others")
	projects, err := os.ReadDir(others)
	if err != nil {
		tb.Fatal(err)
	}
	var config strings.Builder
	config.WriteString("sources:\n")
	for _, project := range projects {
		fmt.Fprintf(&config, "  - %q\n", filepath.Join(others, project.Name()))
	}
	const otherProducts = 25 // some projects have several
	for minor := 28; minor > 28-(50-otherProducts); minor-- {
		fmt.Fprintf(&config, "  - {path: %q, product: k%d}\n", filepath.Join(corpusDir(tb), fmt.Sprintf("CHANGELOG-1.%d.md", minor)), minor)
	}
	return filepath.Join(testkit.WriteTree(tb, tb.TempDir(), testkit.Tree{"changesite.yaml": config.String()}), "changesite.yaml")
}

// coldQuery asks a new engine, which has downloaded nothing, for the results and the filters. It
// returns the gzipped bytes of that and of the search page itself, and the PRs of the top three.
const coldQuery = `(async (text) => {
	const bytes = (entries) => entries.reduce((sum, entry) => sum + (entry.encodedBodySize ?? 0), 0);
	window.pageBytes ??= bytes(performance.getEntries().filter(({ name }) => !name.endsWith(".json")));
	const { Engine } = await import(new URL("engine.js", document.querySelector("script[src$='/page.js']").src));
	performance.clearResourceTimings();
	const engine = new Engine(new URL(".", location));
	const { results } = await engine.search({ text, choices: {} }, 10);
	await engine.count({ text, choices: {} });
	await new Promise((resolve) => setTimeout(resolve));
	const prs = results.slice(0, 3).flatMap(({ prs = [] }) => prs.map(String));
	return { Bytes: pageBytes + bytes(performance.getEntriesByType("resource")), PRs: prs };
})(%q)`

func BenchmarkSearchOfFiftyProducts(b *testing.B) {
	site := sharedSite(b, "fifty", "-c", fiftyProducts(b))
	if searches, _ := filepath.Glob(filepath.Join(site.Dir, "*", "search")); len(searches)+1 < 50 {
		b.Fatalf("the site has %d products", len(searches)+1)
	}
	for _, file := range []string{"search-queries.tsv", "title-queries.tsv"} {
		b.Run(strings.TrimSuffix(file, ".tsv"), func(b *testing.B) { measureDownloads(b, site, file) })
	}
}

func measureDownloads(b *testing.B, site servedSite, file string) {
	b.Helper()
	tab := newTab(b, site)
	call(tab, network.SetCacheDisabled, network.SetCacheDisabledParams{CacheDisabled: true})
	tab.open("")
	type answer struct {
		Bytes int
		PRs   []string
	}
	var sizes []int
	topThree := 0
	for b.Loop() {
		for _, query := range searchQueries(b, file) {
			got := evaluate[answer](tab, fmt.Sprintf(coldQuery, query.text))
			if sizes = append(sizes, got.Bytes); slices.Contains(got.PRs, query.pr) {
				topThree++
			}
		}
	}
	b.ReportMetric(0, "ns/op") // it would count downloads
	b.ReportMetric(float64(upperMedian(sizes))/1000, "median-KB")
	b.ReportMetric(float64(slices.Max(sizes))/1000, "most-KB")
	b.ReportMetric(100*float64(topThree)/float64(len(sizes)), "%-in-top-three")
	if slices.Min(sizes) == 0 || upperMedian(sizes) >= 100_000 {
		b.Errorf("want a median under 100 KB, got %v", sizes)
	}
}
