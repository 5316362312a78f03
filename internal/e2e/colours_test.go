package e2e

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"changesite/internal/testkit"
)

// Under another name, a feature is as unknown to Chromium as it is to an old browser.
var withoutNewCSS = strings.NewReplacer("light-dark(", "unknown(", "color-mix(", "unknown(", "oklch(", "unknown(", ":has(", ":unknown(")

func TestColoursNeedNoNewCSS(t *testing.T) {
	t.Parallel()
	site := awkwardSite(t)
	tab := newAuditedTab(t, site, 1280)
	tab.serve(func(w http.ResponseWriter, r *http.Request) {
		styles, err := os.ReadFile(filepath.Join(site.Dir, strings.TrimPrefix(r.URL.Path, basePath)))
		if err != nil || filepath.Ext(r.URL.Path) != ".css" {
			tab.pages.ServeHTTP(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/css")
		_, _ = io.WriteString(w, withoutNewCSS.Replace(string(styles)))
	})
	tab.visit("releases/v1.0.0/")
	tab.searchInHeader("release")
	tab.audit("a release and the header's results")
	tab.expect(`getComputedStyle(document.querySelector(".search-popup")).backgroundColor`, "rgb(15, 16, 21)")
	tab.expect(`getComputedStyle(document.querySelector(".steps a")).color`, "rgb(255, 238, 0)") // the accent
}

func TestAThemeSetsColoursForBothSchemes(t *testing.T) {
	t.Parallel()
	dir := testkit.WriteTree(t, t.TempDir(), testkit.Tree{
		"changesite.yaml":           "theme: theme\n",
		"CHANGELOG.md":              "# v1.0.0\n- The first release.\n",
		"theme/assets/css/mine.css": ":root { --bg: light-dark(#fffdf8, #16140f); --text: var(--light, #010203) var(--dark, #f1f2f3) }",
	})
	tab := newTab(t, sharedSite(t, "theme's colours", "-c", filepath.Join(dir, "changesite.yaml")))
	const colours = `[getComputedStyle(document.body)].map((style) => style.color + " on " + style.backgroundColor)`
	const light, dark = "rgb(1, 2, 3) on rgb(255, 253, 248)", "rgb(241, 242, 243) on rgb(22, 20, 15)"
	for _, c := range []struct{ system, chosen, want string }{
		{"light", "", light}, {"dark", "", dark}, {"light", "dark", dark}, {"dark", "light", light},
	} {
		tab.prefer(c.system)
		tab.visit("")
		tab.await(`(document.documentElement.dataset.theme = %q, true)`, c.chosen)
		tab.expect(colours, c.want)
	}
}
