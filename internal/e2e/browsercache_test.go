package e2e

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"changesite/internal/testkit"
)

// cachedLikePages lets a browser keep each answer for ten minutes, as GitHub Pages does.
func cachedLikePages(site http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		answer := httptest.NewRecorder()
		site.ServeHTTP(answer, r)
		maps.Copy(w.Header(), answer.Header())
		tag := fmt.Sprintf(`"%x"`, sha256.Sum256(answer.Body.Bytes()))
		w.Header().Set("Cache-Control", "max-age=600")
		w.Header().Set("ETag", tag)
		if r.Header.Get("If-None-Match") == tag {
			w.WriteHeader(http.StatusNotModified)
			return
		}
		w.WriteHeader(answer.Code)
		_, _ = answer.Body.WriteTo(w) // the browser may have left
	}
}

func TestPagesShowAPublishAtOnce(t *testing.T) {
	t.Parallel()
	const (
		older = "# v1.0.1\n\n- Fixed the kettle. (#2)\n\n# v1.0.0\n\n- Added the `--steam-level` flag. (#1)\n"
		newer = "# v1.0.2\n\n- Removed the `--steam-level` flag. (#3)\n- Fixed CVE-2099-0042 in the teapot. (#4)\n\n" + older
		old   = "compare/?from=v1.0.0&to=v1.0.1"
		fresh = "compare/?from=v1.0.0&to=v1.0.2"
		flags = "kettle --steam-level=3"
	)
	siteOf := func(name, changelog string) servedSite {
		dir := testkit.WriteTree(t, t.TempDir(), testkit.Tree{"CHANGELOG.md": changelog})
		return sharedSite(t, name, filepath.Join(dir, "CHANGELOG.md"))
	}
	before, after := siteOf("before a publish", older), siteOf("after a publish", newer)
	// readThenPublish fills a new browser's cache, and leaves it on the compare page.
	readThenPublish := func(t *testing.T) browserTab {
		tab := newTab(t, before)
		tab.serve(cachedLikePages(tab.pages))
		tab.visit("search/?q=teapot")
		tab.visit(fresh)
		tab.expectShown(pageCase{fresh, "There is no release “v1.0.2”."})
		tab.pasteForAudit("v1.0.0", "v1.0.1", flags)
		tab.copyWith("#compare-copy")
		tab.serve(cachedLikePages(testkit.PagesHandler(after.Dir, basePath)))
		return tab
	}

	t.Run("a new visit", func(t *testing.T) {
		tab := readThenPublish(t)
		tab.visit(fresh)
		tab.expect(`document.querySelectorAll("[name=from] option").length`, "2") // the page itself is the cached one
		tab.expect(shownChanges, "[4] false,[3] false,[2] false")
		tab.expect(`document.querySelector("[name=to]").value`, "v1.0.2")
		if copied := tab.copyWith("#compare-copy"); !strings.Contains(copied, "## Security issues that the upgrade fixes") {
			t.Errorf("the copy lacks the advisory:\n%s", copied)
		}
		if found := tab.pasteForAudit("v1.0.0", "v1.0.2", flags); !strings.Contains(found, "is removed in v1.0.2") {
			t.Errorf("the audit lacks the removal:\n%s", found)
		}
		tab.load(chromedp.Reload())
		tab.arrive(fresh)
		tab.expect(shownChanges, "[4] false,[3] false,[2] false")
		tab.visit("search/?q=teapot")
		tab.expect(`document.querySelector("[data-result]")?.dataset.prs`, "4")
	})
	t.Run("a first audit on a page that stays open", func(t *testing.T) {
		tab := newTab(t, before)
		tab.visit(old)
		tab.serve(cachedLikePages(testkit.PagesHandler(after.Dir, basePath)))
		tab.focus("#audit-text")
		tab.keys("--steam-level")
		tab.await(`document.querySelector(".audit p button")`)
		tab.focus(".audit p button")
		tab.keys(kb.Enter)
		tab.await(`document.querySelector(".audit p")?.textContent.includes("(1 file read)")`)
	})
	t.Run("a page that stays open", func(t *testing.T) {
		tab := readThenPublish(t)
		tab.arrive(old)
		tab.await(`(history.pushState(null, "", %q), dispatchEvent(new PopStateEvent("popstate")))`, tab.root+fresh)
		tab.arrive(fresh)
		tab.expect(shownChanges, "[4] false,[3] false,[2] false")
		tab.focus("[name=security]")
		tab.keys(" " + kb.Tab)
		tab.arrive(fresh + "&security=1")
	})
}
