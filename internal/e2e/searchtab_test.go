package e2e

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"changesite/internal/testkit"
)

// searchTab is a browser tab on the corpus's site, behind a server whose
// answers a test can take over.
type searchTab struct {
	tb        testing.TB
	ctx       context.Context
	root      string
	pages     http.Handler
	intercept *atomic.Pointer[http.HandlerFunc]
}

func newSearchTab(tb testing.TB) searchTab {
	tb.Helper()
	tab := searchTab{
		tb:        tb,
		pages:     testkit.PagesHandler(corpusSite(tb).Dir, "/notes/"),
		intercept: new(atomic.Pointer[http.HandlerFunc]),
	}
	tab.serve(tab.pages.ServeHTTP)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		(*tab.intercept.Load())(w, r)
	}))
	tb.Cleanup(server.Close)
	tab.root = server.URL + "/notes/"
	tab.ctx = testkit.Browser(tb)
	tab.do(chromedp.EmulateViewport(1280, 900))
	return tab
}

// in lends the tab to a subtest, since starting a browser is slow.
func (tab searchTab) in(t *testing.T) searchTab {
	t.Helper()
	tab.tb = t
	t.Cleanup(func() { tab.serve(tab.pages.ServeHTTP) })
	return tab
}

// serve makes handler answer all further requests.
func (tab searchTab) serve(handler http.HandlerFunc) { tab.intercept.Store(&handler) }

func isShard(r *http.Request) bool { return strings.Contains(r.URL.Path, "/search/shards/") }

func (tab searchTab) do(steps ...chromedp.Action[chromedp.Void]) {
	tab.tb.Helper()
	if err := chromedp.Do(tab.ctx, steps...); err != nil {
		tab.tb.Fatal(err)
	}
}

// searchValue evaluates a JavaScript expression, which may be a promise.
func searchValue[T any](tab searchTab, expression string) T {
	tab.tb.Helper()
	value, err := chromedp.Run(tab.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		tab.tb.Fatalf("%s: %v", expression, err)
	}
	return value
}

// await waits for a JavaScript condition. Unlike chromedp.Poll it outlives a navigation.
func (tab searchTab) await(format string, args ...any) {
	tab.tb.Helper()
	condition := fmt.Sprintf(format, args...)
	ticker := time.NewTicker(10 * time.Millisecond)
	defer ticker.Stop()
	for deadline := time.Now().Add(15 * time.Second); ; <-ticker.C {
		met, err := chromedp.Run(tab.ctx, chromedp.Evaluate[bool]("Boolean("+condition+")"))
		if met {
			return
		}
		if time.Now().After(deadline) {
			tab.tb.Fatalf("never true: %s (last error: %v)", condition, err)
		}
	}
}

// settle waits for the results and the filters of the search page.
func (tab searchTab) settle() {
	tab.tb.Helper()
	tab.await(`document.querySelector("[data-results]") && !document.querySelector("[aria-busy=true]")`)
}

// open loads the search page with a query string.
func (tab searchTab) open(search string) {
	tab.tb.Helper()
	tab.do(chromedp.Navigate(tab.root + "search/?" + search))
	tab.settle()
}

func (tab searchTab) search(query string) {
	tab.tb.Helper()
	tab.open("q=" + url.QueryEscape(query))
}

// press sends keys to the search page and waits for their effect.
func (tab searchTab) press(keys string) {
	tab.tb.Helper()
	tab.do(chromedp.KeyEvent(keys))
	tab.settle()
}

// focus moves the keyboard's focus to an element.
func (tab searchTab) focus(selector string) {
	tab.tb.Helper()
	tab.await(`(document.querySelector(%[1]q).focus(), document.activeElement.matches(%[1]q))`, selector)
}

// results returns the data-prs of each result.
func (tab searchTab) results() []string {
	tab.tb.Helper()
	return searchValue[[]string](tab, `[...document.querySelectorAll("[data-results] [data-result]")].map((r) => r.dataset.prs)`)
}

func (tab searchTab) status() string {
	tab.tb.Helper()
	return searchValue[string](tab, `document.querySelector("#search-status").textContent`)
}

// expect compares the value of a JavaScript expression, as a string.
func (tab searchTab) expect(expression, want string) {
	tab.tb.Helper()
	if got := searchValue[string](tab, "String("+expression+")"); got != want {
		tab.tb.Errorf("%s is %q, want %q", expression, got, want)
	}
}
