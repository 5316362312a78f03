package e2e

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"changesite/internal/testkit"
)

// visitDocs shows a page of another origin, in which SITE/ stands for the site's address.
func (tab browserTab) visitDocs(body string) {
	tab.tb.Helper()
	page := `<!doctype html><meta charset="utf-8"><body style="font-family: serif; color: rgb(1, 2, 3)">` + strings.ReplaceAll(body, "SITE/", tab.root)
	docs := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, page) }))
	tab.tb.Cleanup(docs.Close)
	tab.load(chromedp.Navigate(docs.URL))
}

// embedded waits for a component, and returns an expression for one of its parts.
func (tab browserTab) embedded(id, part string) string {
	tab.tb.Helper()
	found := fmt.Sprintf(`document.getElementById(%q).shadowRoot.querySelector("[part=%s]")`, id, part)
	tab.await("%s", found)
	return found
}

const (
	embedScript = `<script src="SITE/embed.js"></script>`
	threeEmbeds = `<changesite-entry id="entry"><a href="SITE/releases/v2.2.0/#pr-470">The note</a></changesite-entry>
		<changesite-since id="since"><a href="SITE/pr/412/">#412</a></changesite-since>
		<changesite-new id="new"><a href="SITE/releases/latest/">What is new</a></changesite-new>`
)

func TestEmbedsWorkOnAnotherOrigin(t *testing.T) {
	t.Parallel()
	newTab(t, sampleSite(t)).runAll(t, []browserTest{
		{"each component", testEachComponent},
		{"each kind of link", testEachKindOfLink},
		{"the link stands", testTheLinkStands},
		{"markup in the data", testMarkupInTheData},
		{"from the copy menu", testCopiedEmbed},
		{"pictures", testPicturesFollowThePage},
		{"without scripts", testEmbedsWithoutScripts},
	})
}

func testEachComponent(t *testing.T, tab browserTab) {
	tab.visitDocs(embedScript + threeEmbeds)
	text := tab.embedded("entry", "text")
	tab.expect(text+".textContent", "ACTION REQUIRED: /v1/push is removed. Send jobs to /v2/jobs, as #281 announced. "+
		"The --push-addr flag is removed in favor of --listen. The lanternq_pushes_total metric is renamed to lanternq_jobs_accepted_total. "+
		"The --push-timeout flag is deprecated, and will be removed in v2.4.")
	tab.expect(text+`.querySelector("a[href*='/pr/']").href`, tab.root+"pr/281/")
	tab.expect("[getComputedStyle("+text+")].map((style) => [style.fontFamily, style.color])", "serif,rgb(1, 2, 3)")
	tab.expect(tab.embedded("entry", "facts")+".textContent", "v2.2.0Action required")
	tab.expect(tab.embedded("since", "since")+".textContent", "since v2.2.0, also in v2.1.3, v2.0.3")
	tab.expect(tab.embedded("new", "title")+`.querySelector("a").href`, tab.root+"releases/v2.2.1/")
	tab.expect(tab.embedded("new", "text")+".children.length", "2")

	size := 0
	for _, address := range evaluate[[]string](tab, `performance.getEntriesByType("resource").map((entry) => entry.name)`) {
		if strings.HasPrefix(address, tab.root) {
			size += len(testkit.Gzip([]byte(evaluate[string](tab, fmt.Sprintf("fetch(%q).then((response) => response.text())", address)))))
		}
	}
	if size == 0 || size > 20_000 {
		t.Errorf("the embeds load %d bytes gzipped", size)
	}
}

func testEachKindOfLink(_ *testing.T, tab browserTab) {
	tab.visitDocs(`<script type="module" src="SITE/embed.js"></script>` + embedScript + `
		<changesite-entry id="own"><a href="SITE/releases/v2.2.0-rc.1/index.html#pr-455">x</a></changesite-entry>
		<changesite-entry id="pr"><a href="SITE/pr/462">x</a></changesite-entry>
		<changesite-since id="term"><a href="SITE/term/lease-timeout/">x</a></changesite-since>
		<changesite-new id="home"><a href="SITE/">x</a></changesite-new>
		<changesite-new id="series"><a href="SITE/series/v2.0/latest/">x</a></changesite-new>`)
	tab.expect(tab.embedded("own", "text")+".textContent", "ACTION REQUIRED: the log has a new format; run lanternq migrate first.")
	tab.expect(tab.embedded("pr", "facts")+".textContent", "since v2.2.0")
	tab.expect(tab.embedded("term", "since")+".textContent", "since v2.0.0")
	tab.expect(tab.embedded("home", "title")+`.textContent.endsWith("v2.2.1")`, "true")
	tab.expect(tab.embedded("series", "title")+`.textContent.includes("v2.0.")`, "true")

	tab.await(`document.querySelector("#pr a").href = %q`, tab.root+"pr/412/")
	tab.await(`%s.textContent.includes("compaction")`, tab.embedded("pr", "text"))
}

func testTheLinkStands(_ *testing.T, tab browserTab) {
	tab.visitDocs(`<script>warnings = 0; console.warn = () => warnings++</script>` + embedScript + `
		<changesite-entry><a href="SITE/releases/v2.0.0/#pr-470">Another release's note</a></changesite-entry>
		<changesite-since><a href="SITE/pr/1/">No such PR</a></changesite-since>
		<changesite-new><a href="SITE/no/product/">No such product</a></changesite-new>`)
	tab.await("warnings === 3")
	tab.expect(`[...document.links].map((link) => link.checkVisibility() && !link.parentNode.shadowRoot.querySelector("[part]"))`, "true,true,true")
}

func testMarkupInTheData(_ *testing.T, tab browserTab) {
	tab.serve(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Access-Control-Allow-Origin", "*")
		if !strings.HasSuffix(r.URL.Path, ".json") {
			tab.pages.ServeHTTP(w, r)
			return
		}
		_, _ = io.WriteString(w, `{"shards":1,"pr-1":{"since":"<b>x</b>","text":"<img src=x onerror=f()><a href=javascript:f() onclick=f()>a</a> &lt;b&gt;"}}`)
	})
	tab.visitDocs(embedScript + `<changesite-entry id="entry"><a href="SITE/pr/1/">x</a></changesite-entry>`)
	tab.expect(tab.embedded("entry", "text")+".innerHTML",
		`<img src="`+tab.root+`api/embed/x" loading="lazy" referrerpolicy="no-referrer"><a>a</a> &lt;b&gt;`)
	tab.expect(tab.embedded("entry", "facts")+".textContent", "<b>x</b>")
}

func testCopiedEmbed(_ *testing.T, tab browserTab) {
	tab.visit("releases/v2.1.2/")
	tab.visitDocs(strings.Replace(tab.copyWith(".copy :last-child"), "<changesite-entry", `<changesite-entry id="entry"`, 1))
	tab.expect(tab.embedded("entry", "text")+".textContent", "lanternq_queue_depth no longer counts a delayed job twice.")
	tab.expect(tab.embedded("entry", "facts")+".firstChild.textContent", "Open in the release notes")
}

func testPicturesFollowThePage(_ *testing.T, tab browserTab) {
	tab.prefer("dark") // the page's own switch counts, and not the system's
	tab.visitDocs(embedScript + `<changesite-entry id="entry"><a href="SITE/pr/444/">x</a></changesite-entry>`)
	picture := tab.embedded("entry", "text") + `.querySelector("img").currentSrc`
	tab.await(`%s && !%[1]s.includes("dark")`, picture)
	tab.await(`document.body.style.color = "#ddd"`)
	tab.await(`%s.includes("dark")`, picture)
}

func TestCopiedEmbedHasNoMarkdown(t *testing.T) {
	t.Parallel()
	dir := testkit.WriteTree(t, t.TempDir(), testkit.Tree{"CHANGELOG.md": "# v1.0.0\n- Load `__init__.py` and `{a}<b>` from https://example.org (#1)\n"})
	tab := newTab(t, sharedSite(t, "marks in a note", filepath.Join(dir, "CHANGELOG.md")))
	tab.visit("releases/v1.0.0/#pr-1")
	const want = `">Load &#95;&#95;init&#95;&#95;.py and &#123;a&#125;&#60;b&#62; from https:<wbr/>//example.org</a>`
	if got := tab.copyWith(".copy :last-child"); !strings.Contains(got, want) {
		t.Errorf("copied %s, want it to have %s", got, want)
	}
}

func testEmbedsWithoutScripts(_ *testing.T, tab browserTab) {
	call(tab, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	tab.visitDocs(embedScript + threeEmbeds)
	tab.expect("document.body.innerText", "The note #412 What is new")
}

func TestEmbedsFollowAPublishThatRespellsVersions(t *testing.T) {
	t.Parallel()
	dir := testkit.WriteTree(t, t.TempDir(), testkit.Tree{
		"before.md": "# v1.0\n- Add the dial (#1)\n",
		"after.md":  "# 1.1.0\n- Add the knob (#2)\n# 1.0.0\n- Add the dial (#1)\n",
	})
	before := sharedSite(t, "before respelling", filepath.Join(dir, "before.md"))
	after := sharedSite(t, "after respelling", filepath.Join(dir, "after.md"), "--previous", before.Dir)
	tab := newTab(t, before)
	for _, c := range []struct {
		site          servedSite
		first, latest string
	}{{before, "v1.0", "v1.0"}, {after, "1.0.0", "1.1.0"}} {
		tab.serve(cachedLikePages(testkit.PagesHandler(c.site.Dir, basePath)))
		tab.visitDocs(embedScript + `
			<changesite-new id="release"><a href="SITE/releases/v1.0/">x</a></changesite-new>
			<changesite-new id="series"><a href="SITE/series/v1.0/latest/">x</a></changesite-new>
			<changesite-new id="latest"><a href="SITE/">x</a></changesite-new>`)
		for id, version := range map[string]string{"release": c.first, "series": c.first, "latest": c.latest} {
			tab.expect(tab.embedded(id, "title")+`.querySelector("a").href`, tab.root+"releases/"+version+"/")
		}
	}
}
