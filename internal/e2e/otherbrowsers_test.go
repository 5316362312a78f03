//go:build browsers

package e2e

import (
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"changesite/internal/testkit/webdriver"
)

// otherBrowser is a window of Firefox or WebKit on the sample site.
type otherBrowser struct {
	webdriver.Session
	root string
}

// With -artifacts, it keeps a screenshot of the end of each job.
func TestMainJobsInOtherBrowsers(t *testing.T) {
	t.Parallel()
	site := sampleSite(t)
	for name, start := range map[string]func(testing.TB) webdriver.Session{"Firefox": webdriver.Firefox, "WebKit": webdriver.WebKit} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			session := start(t)
			for _, job := range []struct {
				name string
				run  func(*testing.T, otherBrowser)
			}{
				{"read", readARelease}, {"search", searchForANote}, {"compare", compareReleases}, {"audit", auditAConfig},
				{"copy", copyALink}, {"embed", showEmbeds}, {"scheme", switchScheme},
			} {
				t.Run(job.name, func(t *testing.T) {
					b := otherBrowser{session.In(t), site.URL}
					defer b.keepScreenshot(t)
					job.run(t, b)
				})
			}
		})
	}
}

func (b otherBrowser) keepScreenshot(t *testing.T) {
	if flag.Lookup("test.artifacts").Value.String() != "true" {
		return
	}
	b.Evaluate("document.body.style.minHeight = '101vh'") // WebKit's driver waits for a paint
	if err := os.WriteFile(filepath.Join(t.ArtifactDir(), "end.png"), b.Screenshot(), 0o666); err != nil {
		t.Error(err)
	}
}

// open loads a page of the site. WebKit's driver may return before the page's modules have run.
func (b otherBrowser) open(path string) {
	b.Visit(b.root + path)
	b.arrive(path)
}

func (b otherBrowser) arrive(path string) {
	b.Await(`location.href.startsWith(%q) && document.readyState === "complete" && !document.querySelector("[aria-busy=true]")`, b.root+path)
}

func (b otherBrowser) shows(selector, text string) {
	b.Await(`document.querySelector(%q).innerText.includes(%q)`, selector, text)
}

func readARelease(_ *testing.T, b otherBrowser) {
	b.open("releases/v2.2.0/")
	b.shows("#pr-455", "lanternq migrate --data-dir")
	b.Type(".filter [name=text]", "cronjobs")
	b.Await(`String(%s) === "pr-395,pr-462"`, shownNotes)
}

func searchForANote(t *testing.T, b otherBrowser) {
	b.open("releases/")
	b.Click("#site-search")
	b.Type("#site-search", "compaction")
	b.Await(`document.querySelector("[role=option]:last-child").search === "?q=compaction"`)
	if colour := b.Evaluate(`getComputedStyle(document.querySelector(".search-popup")).backgroundColor`); colour != "rgb(255, 255, 255)" {
		t.Errorf("the list's background is %s", colour)
	}
	b.Type("#site-search", webdriver.Enter)
	b.arrive("search/?q=compaction")
	b.shows(`[data-prs~="412"]`, "compaction")
}

func compareReleases(_ *testing.T, b otherBrowser) {
	b.open("compare/?from=v2.2.0&to=v2.2.1")
	b.Await(`!document.querySelector('[data-prs~="470"]')`)
	b.Type("#compare-pasted", "v2.0.2"+webdriver.Enter)
	b.arrive("compare/?from=v2.0.2&to=v2.2.1")
	b.shows(`[data-prs~="470"]`, "/v1/push")
}

func auditAConfig(t *testing.T, b otherBrowser) {
	b.open("compare/?from=v2.0.0&to=v2.2.1")
	b.Type("#audit-text", "lanternq --push-addr=:80")
	b.shows("[data-findings]", "--push-addr")

	file := filepath.Join(t.TempDir(), "alerts.yml")
	if err := os.WriteFile(file, []byte("expr: rate(lanternq_pushes_total[5m])\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	b.Type(".audit [type=file]", file)
	b.shows("[data-findings]", "alerts.yml:1")
}

func copyALink(_ *testing.T, b otherBrowser) {
	const note = "releases/v2.1.2/#pr-407"
	b.open(note)
	b.Click(".copy :first-child")
	b.Type("#site-search", webdriver.Paste)
	b.Await(`document.querySelector("#site-search").value === %q`, b.root+note)
}

func showEmbeds(t *testing.T, b otherBrowser) {
	page := `<!doctype html><meta charset="utf-8">` + strings.ReplaceAll(embedScript+threeEmbeds, "SITE/", b.root)
	docs := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, page) }))
	t.Cleanup(docs.Close)
	b.Visit(docs.URL)
	part := func(id, name string) string {
		return fmt.Sprintf(`document.getElementById(%q).shadowRoot.querySelector("[part=%s]")`, id, name)
	}
	b.Await(`%s.innerText.includes("/v1/push is removed")`, part("entry", "text"))
	b.Await(`%s.innerText.startsWith("since v2.2.0")`, part("since", "since"))
	b.Await(`%s.innerText.includes("v2.2.1")`, part("new", "title"))
	b.Await(`getComputedStyle(%s).borderTopStyle === "solid"`, part("new", "card"))
}

func switchScheme(_ *testing.T, b otherBrowser) {
	const colours = `[getComputedStyle(document.body)].map((style) => style.color + " on " + style.backgroundColor)[0]`
	const light, dark = "rgb(26, 27, 35) on rgb(255, 255, 255)", "rgb(230, 231, 236) on rgb(15, 16, 21)"
	b.open("releases/")
	b.Await("%s === %q", colours, light)
	b.Click(".theme")
	b.Await("%s === %q", colours, dark)
	b.open("compare/?from=v2.0.0&to=v2.2.1")
	b.Await("%s === %q", colours, dark)
}
