package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"changesite/internal/testkit"
)

// pageCase is a page, with some text that it must show.
type pageCase struct{ path, text string }

// missingPage is deep, since the 404 page must find its assets from anywhere.
const missingPage = "no/such/page/"

// staticPages has each kind of page of the sample that needs no script.
var staticPages = []pageCase{
	{"", "Recent security fixes"},
	{"releases/", "2 pre-releases"},
	{"releases/v2.2.0/#pr-455", "lanternq migrate --data-dir"},
	{"series/v2.2/", "The log has a new format"},
	{"pr/431/", "The same change as #412"},
	{"sig/", "Observability"},
	{"sig/storage/", "The log has a new format"},
	{"sig/scheduling/v2.1/", "nightly-report"},
	{"kind/deprecation/", "/v1/push"},
	{"author/sample-storage/", "compaction"},
	{"cve/", "CVE-2099-0001"},
	{"cve/CVE-2099-0001/", "High (7.1)"},
	{"dependency/", "example.org/raft"},
	{"dependency/example.org/raft/", "v1.8.2"},
	{"term/cronjobs/", "on by default"},
	{"term/push-addr/", "--listen"},
	{"removals/", "--push-timeout"},
	{"pr/250/", "#279"},
	{"about/", "About this sample"},
	{missingPage, "Page not found"},
}

var scriptedPages = []pageCase{
	{"search/?q=lease", "keeps its jobs"},
	{"compare/?from=v2.0.2&to=v2.2.1", "Known issues in these releases"},
	{"compare/?from=v9", "There is no release"},
}

var awkwardPages = []pageCase{
	{"releases/v1.1.0/#pr-2", "no longer on this page"},
	{"pr/2/", "No longer listed"},
	{"tool/", "The tool starts"},
	{"releases/all/", "3 releases of 2 products"},
}

// awkwardSite has what the sample lacks: text too wide for a phone, a note with
// many SIGs, a note in a folded section, a dropped note and a second product.
func awkwardSite(t *testing.T) servedSite {
	const dropped = "- This note will be dropped. (#2, @bo) [SIG Node]\n"
	wide := strings.Repeat("0123456789abcdef", 8)
	changelog := "# v1.1.0\n\n## Changes\n\n" + dropped +
		"- Set `" + wide + "`, as https://example.org/" + wide + " says. (#3, @al) [SIG Apps, Auth, CLI, Network, Node and Storage]\n" +
		"- A note with no credit.\n\n" +
		"## Checksums\n\n| File | Hash |\n|---|---|\n| a.tar.gz | " + wide + " |\n\n" +
		strings.Repeat("## A heading\n\nThese make the page and its contents long.\n\n", 35) +
		"## Dependencies\n\n- example.org/a: v1.0.0 → v1.1.0\n- The default database is now version 3. (#4, @al)\n\n" +
		"# v1.0.0\n\n- The first release. (#1, @al)\n"
	config := func(changelog string) string {
		return filepath.Join(testkit.WriteTree(t, t.TempDir(), testkit.Tree{
			"changesite.yaml":   "title: A project with a rather long title for a phone\naccent: '#ffee00'\nsources:\n  - CHANGELOG.md\n  - {path: tool/CHANGELOG.md, product: tool}\n",
			"CHANGELOG.md":      changelog,
			"tool/CHANGELOG.md": "# v0.1.0\n\n- The tool starts. (#9, @al)\n",
		}), "changesite.yaml")
	}
	before := sharedSite(t, "awkward-before", "-c", config(changelog))
	return sharedSite(t, "awkward", "-c", config(strings.Replace(changelog, dropped, "", 1)), "--previous", before.Dir)
}

func TestPagesAreSoundInTheBrowser(t *testing.T) {
	t.Parallel()
	for _, width := range []int64{1280, 375} {
		t.Run(fmt.Sprint("sample at ", width), func(t *testing.T) {
			t.Parallel()
			tab := newAuditedTab(t, sampleSite(t), width)
			tab.auditPages(slices.Concat(staticPages, scriptedPages))

			tab.visit("pr/412/")
			tab.searchInHeader("lease")
			tab.keys(kb.ArrowDown)
			tab.audit("the header's results")
		})
		t.Run(fmt.Sprint("awkward at ", width), func(t *testing.T) {
			t.Parallel()
			newAuditedTab(t, awkwardSite(t), width).auditPages(awkwardPages)
		})
	}
}

func TestPagesWithSupportDatesAreSound(t *testing.T) {
	t.Parallel()
	config := fmt.Sprintf("sources: [%q]\nsupport: {v2.0: 2025-06-30, v2.1: 2098-01-31, v2.2: 2099-01-31}\n",
		filepath.Join(testkit.Root(t), "content", "changelog"))
	dir := testkit.WriteTree(t, t.TempDir(), testkit.Tree{"changesite.yaml": config})
	newAuditedTab(t, sharedSite(t, "sample with support dates", "-c", filepath.Join(dir, "changesite.yaml")), 375).auditPages([]pageCase{
		{"", "2099-01-31"}, {"releases/", "2099-01-31"}, {"releases/v2.0.2/", "2025-06-30"},
	})
}

func TestPagesReadWithoutJavaScript(t *testing.T) {
	t.Parallel()
	tab := newTab(t, sampleSite(t))
	call(tab, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	excuses := []pageCase{{"search/", "Search needs JavaScript"}, {"compare/", "Comparing needs JavaScript"}}
	for _, page := range slices.Concat(staticPages, excuses) {
		tab.load(chromedp.Navigate(tab.root + page.path))
		tab.expectShown(page)
		tab.expect(`[...document.querySelectorAll(".theme, main select, [name=q]")].some((control) => control.checkVisibility())`, "false")
	}
}

func (tab browserTab) expectShown(page pageCase) {
	tab.tb.Helper()
	if shown := evaluate[string](tab, `document.querySelector("main").innerText`); !strings.Contains(shown, page.text) {
		tab.tb.Errorf("/%s does not show %q:\n%.500s", page.path, page.text, shown)
	}
}

// newAuditedTab returns a tab whose pages have axe-core, and must cause no fault.
func newAuditedTab(t *testing.T, site servedSite, width int64) browserTab {
	t.Helper()
	axe, err := os.ReadFile(filepath.Join(testkit.Root(t), ".ci", "node_modules", "axe-core", "axe.min.js"))
	if err != nil {
		testkit.Missing(t, "axe-core is not installed; run npm ci --prefix .ci")
	}
	tab := newTab(t, site)
	tab.do(chromedp.EmulateViewport(width, 800))
	call(tab, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: string(axe)})
	tab.failOnFaults(t)
	return tab
}

// failOnFaults fails the test on a console error or a request to another origin.
func (tab browserTab) failOnFaults(t *testing.T) {
	t.Helper()
	var mu sync.Mutex
	var faults []string
	err := chromedp.Listen(tab.ctx, func(event any) {
		if fault := faultIn(event, tab.root); fault != "" {
			mu.Lock()
			defer mu.Unlock()
			faults = append(faults, fault)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		mu.Lock()
		defer mu.Unlock()
		for _, fault := range faults {
			t.Error(fault)
		}
	})
}

// faultIn describes a browser's event if no page should cause it.
func faultIn(event any, root string) string {
	switch event := event.(type) {
	case *network.EventRequestWillBeSent:
		if !strings.HasPrefix(event.Request.URL, root) {
			return event.DocumentURL + " asked for " + event.Request.URL
		}
	case *runtime.EventExceptionThrown:
		details, _ := json.Marshal(event.ExceptionDetails) // it arrived as JSON
		return "exception: " + string(details)
	case *runtime.EventConsoleAPICalled:
		arguments, _ := json.Marshal(event.Args)
		return fmt.Sprintf("console.%s: %s", event.Type, arguments)
	case *log.EventEntryAdded:
		if event.Entry.Level == "error" && event.Entry.URL != root+missingPage {
			return event.Entry.URL + ": " + event.Entry.Text
		}
	}
	return ""
}

func (tab browserTab) auditPages(pages []pageCase) {
	tab.tb.Helper()
	for _, page := range pages {
		tab.visit(page.path)
		tab.expectShown(page)
		tab.audit("/" + page.path)
	}
}

// axeViolations lists what breaks WCAG 2.2 at level AA, and the serious departures from good practice.
const axeViolations = `axe
	.run({ runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"], resultTypes: ["violations"], preload: false })
	.then(({ violations }) => violations.filter((v) => !v.tags.includes("best-practice") || ["serious", "critical"].includes(v.impact)))
	.then((violations) => violations.flatMap((v) => v.nodes.map((node) => [v.id, node.html, node.failureSummary].join("\n"))))`

// audit checks the page as it stands, in light and in dark.
func (tab browserTab) audit(name string) {
	tab.tb.Helper()
	if excess := evaluate[int](tab, `document.documentElement.scrollWidth - document.documentElement.clientWidth`); excess > 0 {
		tab.tb.Errorf("%s scrolls sideways by %d pixels", name, excess)
	}
	for _, scheme := range []string{"light", "dark"} {
		tab.prefer(scheme)
		tab.expect(shownScheme, scheme)
		for _, violation := range evaluate[[]string](tab, axeViolations) {
			tab.tb.Errorf("%s in %s: %s", name, scheme, violation)
		}
	}
}

// shownScheme tells "light" from "dark" by the red in the page's background.
const shownScheme = `getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] > 127 ? "light" : "dark"`
