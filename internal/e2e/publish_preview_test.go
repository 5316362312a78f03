package e2e

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"changesite/internal/testkit"
	"changesite/internal/testkit/chromium"
)

// startPreview runs serve in dir until the test ends, and returns its address.
func startPreview(tb testing.TB, dir string, sources ...string) string {
	tb.Helper()
	cmd := commandIn(tb, dir, binary(tb), append([]string{"serve", "--addr", "127.0.0.1:0"}, sources...)...)
	messages, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = cmd.Wait() }) // the end of the test kills it
	announcement := regexp.MustCompile(`http://127\.0\.0\.1:\d+`)
	for lines := bufio.NewScanner(messages); lines.Scan(); {
		if address := announcement.FindString(lines.Text()); address != "" {
			go func() { _, _ = io.Copy(io.Discard, messages) }()
			return address
		}
	}
	tb.Fatal("serve printed no address")
	return ""
}

// awaitText waits until a tab shows text. A reload ends the wait in the old page
// with an error, and it starts again in the new one.
func awaitText(tab context.Context, tb testing.TB, text string) {
	tb.Helper()
	shown := fmt.Sprintf(`new Promise((resolve) => {
		const look = () => document.body?.textContent.includes(%q) && resolve(true);
		document.addEventListener("DOMContentLoaded", look);
		look();
	})`, text)
	for {
		_, err := chromedp.Run(tab, chromedp.Evaluate[bool](shown, chromedp.EvalAwaitPromise))
		if err == nil {
			return
		} else if tab.Err() != nil {
			tb.Fatalf("the page never showed %q: %v", text, err)
		}
	}
}

func TestPreviewReloadsEveryTab(t *testing.T) {
	t.Parallel()
	browser := chromium.Start(t)
	dir := testkit.WriteTree(t, t.TempDir(), testkit.Tree{
		"CHANGELOG.md": "## v1.0.0\n\n- First wording.\n", "changesite.yaml": "sources: [CHANGELOG.md]\n",
	})
	save := func(name, text string) { // by renaming, as many editors do
		t.Helper()
		testkit.WriteTree(t, dir, testkit.Tree{name + "~": text})
		if err := os.Rename(filepath.Join(dir, name+"~"), filepath.Join(dir, name)); err != nil {
			t.Fatal(err)
		}
	}
	page := startPreview(t, dir) + "/releases/v1.0.0/"

	tabs := make([]context.Context, 7) // one more than a browser has connections to a host
	for i := range tabs {
		tab, closeTab := chromedp.NewContext(browser)
		t.Cleanup(closeTab)
		if err := chromedp.Do(tab, chromedp.Navigate(page)); err != nil {
			t.Fatal(err)
		}
		tabs[i] = tab
	}
	save("CHANGELOG.md", "## v1.0.0\n\n- Second wording.\n")
	for _, tab := range tabs {
		awaitText(tab, t, "Second wording.")
	}

	save("changesite.yaml", "sources: [CHANGELOG.md]\n<b>colour</b>: red\n")
	awaitText(tabs[0], t, "<b>colour</b>")
	awaitText(tabs[0], t, "Second wording.")
	save("changesite.yaml", "sources: [CHANGELOG.md]\ntitle: Mended title\n")
	awaitText(tabs[0], t, "Mended title")

	mustSucceed(t, commandIn(t, dir, binary(t), "build"))
	for name, text := range testkit.ReadTree(t, filepath.Join(dir, "public")) {
		if strings.Contains(text, "/.changesite/") {
			t.Errorf("%s refers to the preview server", name)
		}
	}
}
