// Package chromium starts a browser for a test. It is apart from testkit because
// its client is large, and would slow the linking of every package's tests.
package chromium

import (
	"context"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"changesite/internal/testkit"
)

// browserLifetime makes a test that waits for something that never comes fail
// by itself, long before go test gives up on the whole package.
const browserLifetime = 3 * time.Minute

// Start starts a headless Chromium with an empty profile and returns its
// first tab, for chromedp. The browser ends with the test. It is the program
// that CHANGESITE_CHROMIUM names, or else one found on PATH.
func Start(tb testing.TB) context.Context {
	tb.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(findChromium(tb)),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		// A new frame for each page costs a fifth of the tests' time, and a page that is held drops keys.
		chromedp.Flag("disable-features", "Translate,RenderDocument,PaintHolding"),
		chromedp.Flag("in-process-gpu", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium refuses to sandbox root
	)
	// Not tb.Context: that ends before the cleanups that still use the tab.
	ctx, cancel := context.WithTimeout(context.Background(), browserLifetime)
	tb.Cleanup(cancel)
	ctx, stop := chromedp.NewExecAllocator(ctx, options...)
	tb.Cleanup(stop)
	tab, closeTab := chromedp.NewContext(ctx)
	tb.Cleanup(closeTab)
	if err := chromedp.Do(tab); err != nil {
		tb.Fatalf("start Chromium: %v", err)
	}
	return tab
}

func findChromium(tb testing.TB) string {
	tb.Helper()
	if path := os.Getenv("CHANGESITE_CHROMIUM"); path != "" {
		return path
	}
	// The headless shell is Chromium without its windows and menus, and runs the tests in half the time.
	shells := []string{"chromium-headless-shell", "chrome-headless-shell"}
	for _, name := range append(shells, "chromium", "chromium-browser", "google-chrome", "chrome") {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	testkit.Missing(tb, "Chromium is not on PATH and CHANGESITE_CHROMIUM is not set")
	return ""
}
