package e2e

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"changesite/internal/testkit"
	"changesite/internal/testkit/chromium"
)

// browserTab is a browser tab on a built site, behind a server whose
// answers a test can take over.
type browserTab struct {
	tb        testing.TB
	ctx       context.Context
	root      string
	pages     http.Handler
	intercept *atomic.Pointer[http.HandlerFunc]
}

func newTab(tb testing.TB, site servedSite) browserTab {
	tb.Helper()
	tab := browserTab{
		tb:        tb,
		pages:     testkit.PagesHandler(site.Dir, basePath),
		intercept: new(atomic.Pointer[http.HandlerFunc]),
	}
	tab.serve(tab.pages.ServeHTTP)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		(*tab.intercept.Load())(w, r)
	}))
	tb.Cleanup(server.Close)
	tab.root = server.URL + basePath
	tab.ctx = chromium.Start(tb)
	tab.do(chromedp.EmulateViewport(1280, 900))
	return tab
}

// in lends the tab to a subtest, since starting a browser is slow.
func (tab browserTab) in(t *testing.T) browserTab {
	t.Helper()
	tab.tb = t
	t.Cleanup(func() { tab.serve(tab.pages.ServeHTTP) })
	return tab
}

// serve makes handler answer all further requests.
func (tab browserTab) serve(handler http.HandlerFunc) { tab.intercept.Store(&handler) }

// call sends a command of the DevTools protocol.
func call[P, R any](tab browserTab, command cdp.Command[P, R], params P) {
	tab.tb.Helper()
	if _, err := chromedp.Call(tab.ctx, command, params); err != nil {
		tab.tb.Fatal(err)
	}
}

func (tab browserTab) do(steps ...chromedp.Action[chromedp.Void]) {
	tab.tb.Helper()
	if err := chromedp.Do(tab.ctx, steps...); err != nil {
		tab.tb.Fatal(err)
	}
}

// evaluate returns the value of a JavaScript expression, which may be a promise.
func evaluate[T any](tab browserTab, expression string) T {
	tab.tb.Helper()
	value, err := chromedp.Run(tab.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		tab.tb.Fatalf("%s: %v", expression, err)
	}
	return value
}

// await waits for a JavaScript condition, which may be a promise. Unlike
// chromedp.Poll it outlives a navigation.
func (tab browserTab) await(format string, args ...any) {
	tab.tb.Helper()
	condition := fmt.Sprintf(format, args...)
	ticker := time.NewTicker(10 * time.Millisecond)
	defer ticker.Stop()
	for deadline := time.Now().Add(30 * time.Second); ; <-ticker.C {
		met, err := chromedp.Run(tab.ctx, chromedp.Evaluate[bool]("Promise.resolve("+condition+").then(Boolean)", chromedp.EvalAwaitPromise))
		if met {
			return
		}
		if time.Now().After(deadline) {
			tab.tb.Fatalf("never true at %s: %s (last error: %v)", evaluate[string](tab, "location.href"), condition, err)
		}
	}
}

// focus moves the keyboard's focus to an element.
func (tab browserTab) focus(selector string) {
	tab.tb.Helper()
	tab.await(`(document.querySelector(%[1]q).focus(), document.activeElement.matches(%[1]q))`, selector)
}

// expect compares the value of a JavaScript expression, as a string.
func (tab browserTab) expect(expression, want string) {
	tab.tb.Helper()
	if got := evaluate[string](tab, "String("+expression+")"); got != want {
		tab.tb.Errorf("%s is %q, want %q", expression, got, want)
	}
}

// visit loads a path of the site afresh, and waits for what its scripts fetch.
func (tab browserTab) visit(path string) {
	tab.tb.Helper()
	if strings.Contains(path, "#") {
		tab.load(chromedp.Navigate("about:blank")) // or the browser might only scroll
	}
	tab.load(chromedp.Navigate(tab.root + path))
	tab.await(`!document.querySelector("[aria-busy=true]")`)
}

// load runs a navigation, and waits for the new document. chromedp alone stops waiting
// if the old page changes its history entry meanwhile, as the search page does after a scroll.
func (tab browserTab) load(navigation chromedp.Action[chromedp.Void]) {
	tab.tb.Helper()
	evaluate[bool](tab, `document.isLeft = true`)
	tab.do(navigation)
	tab.await(`!document.isLeft && document.readyState === "complete"`)
}

// leaveBy runs a script that navigates. The answer may be lost with the page, and
// await would then run the script again, and go back twice.
func (tab browserTab) leaveBy(format string, args ...any) {
	_, _ = chromedp.Run(tab.ctx, chromedp.Evaluate[bool]("("+fmt.Sprintf(format, args...)+", true)"))
}

// arrive waits until the page at a path of the site has loaded.
func (tab browserTab) arrive(path string) {
	tab.tb.Helper()
	tab.await(`location.href === %q && document.readyState === "complete" && !document.querySelector("[aria-busy=true]")`, tab.root+path)
}

// keys types on the keyboard. Unlike chromedp.KeyEvent it sends a character as
// part of its keydown, so that a page can prevent it as it can a real one.
func (tab browserTab) keys(keys string) {
	tab.tb.Helper()
	for _, key := range keys {
		events := kb.Encode(key)
		down, up := events[0], events[len(events)-1]
		down.Text = events[1].Text
		call(tab, input.DispatchKeyEvent, *down)
		call(tab, input.DispatchKeyEvent, *up)
	}
}

// tabTo presses Tab until an element has the focus.
func (tab browserTab) tabTo(selector string) {
	tab.tb.Helper()
	const patience = 60
	for range patience {
		tab.keys(kb.Tab)
		if evaluate[bool](tab, fmt.Sprintf(`document.activeElement.matches(%q)`, selector)) {
			return
		}
	}
	tab.tb.Fatalf("%d presses of Tab did not reach %s", patience, selector)
}

// copyWith presses a button by keyboard, and returns what it put on the clipboard.
func (tab browserTab) copyWith(button string) string {
	tab.tb.Helper()
	call(tab, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	for _, name := range []string{"clipboard-read", "clipboard-write"} {
		grant := browser.SetPermissionParams{Permission: &browser.PermissionDescriptor{Name: name}, Setting: browser.PermissionSettingGranted}
		if _, err := chromedp.CallBrowser(tab.ctx, browser.SetPermission, grant); err != nil {
			tab.tb.Fatal(err)
		}
	}
	evaluate[bool](tab, `navigator.clipboard.writeText("").then(() => true)`)
	tab.tabTo(button)
	tab.keys(kb.Enter)
	tab.await(`navigator.clipboard.readText()`)
	return evaluate[string](tab, `navigator.clipboard.readText()`)
}

// prefer sets the system's colour scheme to "light" or "dark".
func (tab browserTab) prefer(scheme string) {
	tab.tb.Helper()
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
	call(tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
}

func (tab browserTab) text(selector string) string {
	tab.tb.Helper()
	return evaluate[string](tab, fmt.Sprintf(`document.querySelector(%q).textContent`, selector))
}

// browserTest is a subtest that borrows a tab.
type browserTest struct {
	name string
	run  func(*testing.T, browserTab)
}

func (tab browserTab) runAll(t *testing.T, tests []browserTest) {
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) { test.run(t, tab.in(t)) })
	}
}
