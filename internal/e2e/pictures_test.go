package e2e

import (
	"fmt"
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"changesite/internal/testkit"
)

// drawing returns an SVG that is 100 pixels high.
func drawing(width int) string {
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="100"/>`, width)
}

// buildPictures builds a source, and returns the site's files.
func buildPictures(t *testing.T, args ...string) testkit.Tree {
	t.Helper()
	site := t.TempDir()
	cmd := commandIn(t, t.TempDir(), binary(t), append([]string{"build", "--base-url", "https://example.org/n/", "-o", site}, args...)...)
	cmd.Env = append(cmd.Environ(), "CHANGESITE_CACHE="+t.TempDir())
	mustSucceed(t, cmd)
	return testkit.ReadTree(t, site)
}

func requireMatch(t *testing.T, what, text, pattern string) {
	t.Helper()
	if !regexp.MustCompile(pattern).MatchString(text) {
		t.Errorf("%s lacks %s:\n%s", what, pattern, text)
	}
}

func TestEveryMarkupShowsPictures(t *testing.T) {
	t.Parallel()
	for name, text := range map[string]string{
		"CHANGELOG.md":   "## 1.0.0 - 2020-01-01\n\n- Boards\n\n![A board](docs/img/a%20b.svg?raw=true)\n\n- More\n",
		"NEWS.md":        "## 1.0.0 - 2020-01-01\n\n- Boards\n\n  ```{figure} /img/a b.svg\n  :alt: A board\n  ```\n",
		"CHANGES.rst":    "1.0.0 (2020-01-01)\n==================\n\n- Boards\n\n  .. image:: /img/a b.*\n     :alt: A board\n     :width: 300px\n",
		"CHANGELOG.adoc": ":imagesdir: docs/img\n\n== 1.0.0 (2020-01-01)\n\n* Boards\n+\nimage::a b.svg[A board,300]\n",
		"History.rdoc":   "=== 1.0.0 / 2020-01-01\n\n* Boards {rdoc-image:docs/img/a%20b.svg:A board}[https://example.org/]\n",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			repo := testkit.NewRepo(t, "lamp", testkit.Tree{name: text, "docs/conf.py": "", "docs/img/a b.svg": drawing(300)})
			site := buildPictures(t, "--strict", repo.URL())
			const file = `assets/images/[0-9a-f]{10}/a.b\.svg`
			page := site["releases/1.0.0/index.html"]
			requireMatch(t, "the page", page, `<img src="\.\./\.\./`+file+`" alt="A board" class="figure" width=300 height=100 loading=lazy>`)
			requireMatch(t, "the feed", site["feed.xml"], `https://example.org/n/`+file)
			requireMatch(t, "the JSON", site["api/releases/1.0.0.json"], `"url":"`+file+`","alt":"A board","width":300,"height":100`)
			if site[regexp.MustCompile(file).FindString(page)] != drawing(300) {
				t.Error("the picture is not published")
			}
		})
	}
}

func TestOnlyPublicPicturesArePublished(t *testing.T) {
	t.Parallel()
	repo := testkit.NewRepo(t, "lamp", testkit.Tree{
		"CHANGELOG.md": "## 1.0.0\n\n- Boards\n  ![](ignored.svg)\n  ![](.secret/a.svg)\n  ![](../outside.svg)\n" +
			"  ![](link.svg)\n  ![](script.svg)\n  ![](gone.png)\n  ![](notes.txt)\n- Withdrawn ![](withdrawn.svg)\n",
		"changesite.yaml": "notes:\n  - match: Withdrawn\n    hide: true\n", ".gitignore": "ignored.svg", "notes.txt": "a",
		".secret/a.svg": drawing(2), "withdrawn.svg": drawing(3), "script.svg": "<svg><script/></svg>",
	})
	testkit.WriteTree(t, filepath.Dir(repo.Dir), testkit.Tree{"outside.svg": drawing(4), "lamp/ignored.svg": drawing(1)})
	testkit.Symlink(t, "../outside.svg", filepath.Join(repo.Dir, "link.svg"))
	site := buildPictures(t, "-c", filepath.Join(repo.Dir, "changesite.yaml"))
	for name := range site {
		if strings.HasPrefix(name, "assets/images/") {
			t.Errorf("%s is published", name)
		}
	}
	said := mustSucceed(t, commandIn(t, repo.Dir, binary(t), "check"))
	for i, reason := range []string{"git ignores it", "it is hidden", "outside", "outside", "run a script", "no such file", "not named"} {
		requireMatch(t, "the report", said, fmt.Sprintf(`CHANGELOG.md:%d: warning: cannot show .*%s`, 4+i, reason))
	}
}

func TestAReleasePageShowsPicturesFromItsForge(t *testing.T) {
	t.Parallel()
	dir := testkit.WriteTree(t, t.TempDir(), testkit.Tree{"releases.json": `[{"tag_name": "v1.0.0",
		"html_url": "https://github.com/acme/lamp/releases/tag/v1.0.0",
		"body": "- Boards\r\n\r\n![](docs/a.png)\r\n![](https://github.com/acme/lamp/blob/main/b.png)"}]`})
	site := buildPictures(t, filepath.Join(dir, "releases.json"))
	for _, file := range []string{"v1.0.0/docs/a.png", "main/b.png"} {
		requireMatch(t, "the page", site["releases/v1.0.0/index.html"], `<img src="https://github.com/acme/lamp/raw/`+file+`"[^>]* referrerpolicy=no-referrer>`)
	}
}

func TestPicturesInABrowser(t *testing.T) {
	t.Parallel()
	const other = "https://127.0.0.1:1/" // the browser refuses this port, so nothing is sent
	project := testkit.WriteTree(t, t.TempDir(), testkit.Tree{
		"light.svg": drawing(301), "dark.svg": drawing(302),
		"CHANGELOG.md": "## 1.1.0\n\n- One <picture><source media='(prefers-color-scheme: dark)' srcset=dark.svg><img src=light.svg></picture>\n" +
			"- Two ![](light.svg#gh-light-mode-only) ![](dark.svg#gh-dark-mode-only)\n\n" +
			"![Far](" + other + "a.png)\n\nIt is ![ok](" + other + "badge.svg) now.\n\n| a |\n|-|\n| ![](" + other + "a.png) |\n\n## 1.0.0\n\n- Old\n",
	})
	tab := newTab(t, sharedSite(t, "pictures", project))
	const shown = `[...document.querySelectorAll("main img:not(.unmeasured)")].filter((img) => img.checkVisibility()).map((img) => img.naturalWidth).join()`
	tab.prefer("light")
	tab.visit("releases/1.1.0/")
	tab.await(shown + ` === "301,301"`)
	evaluate[bool](tab, `(document.querySelector(".theme").click(), true)`)
	tab.await(shown + ` === "302,302"`)

	// Whether a picture from another host fails or arrives, its box is the same.
	tab.serve(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/arrived.svg") {
			w.Header().Set("Content-Type", "image/svg+xml")
			fmt.Fprint(w, drawing(900))
			return
		}
		tab.pages.ServeHTTP(w, r)
	})
	const boxes = `[...document.querySelectorAll("img.unmeasured")].map((img) => img.offsetWidth + "x" + img.offsetHeight).join()`
	tab.do(chromedp.EmulateViewport(1280, 2000))
	tab.await(`[...document.querySelectorAll("img.unmeasured")].every((img) => img.complete)`)
	const want = "576x324,96x20,352x198"
	tab.expect(boxes, want)
	evaluate[bool](tab, `Promise.all([...document.querySelectorAll("img.unmeasured")].map((img) => (img.src = "arrived.svg", img.decode()))).then(Boolean)`)
	tab.expect(boxes, want)

	tab.visit("compare/?from=1.0.0&to=1.1.0") // its rows come after the script has run
	tab.await(shown + ` === "302,302"`)
}
