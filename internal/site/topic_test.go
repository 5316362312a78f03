package site

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"changesite/internal/links/manifest"
	"changesite/internal/testkit/fixture"
)

// scoped returns a changelog whose series 1.0, 1.1 and so on have so many changes of one component.
func scoped(scope string, counts ...int) string {
	var text strings.Builder
	for minor, count := range slices.Backward(counts) {
		fmt.Fprintf(&text, "# 1.%d.0 - 2025-01-%02d\n", minor, minor+1)
		for i := range count {
			fmt.Fprintf(&text, "- **%s:** Step %d of round %d (#%d)\n", scope, i, minor, 1000*(minor+1)+i)
		}
	}
	return text.String()
}

func (site files) pagesUnder(folder string) string {
	var pages []string
	for _, name := range slices.Sorted(maps.Keys(site)) {
		if rest, ok := strings.CutPrefix(name, folder); ok && strings.HasSuffix(rest, "/index.html") {
			pages = append(pages, strings.TrimSuffix(rest, "/index.html"))
		}
	}
	return strings.Join(pages, " ")
}

func TestSmallSeriesShareAPage(t *testing.T) {
	site := build(t, scoped("queue", 19, 19, 19, 19, 19, 3, 60, 2, 1))
	if got, want := site.pagesUnder("sig/"), "queue/1.5 queue/1.6 queue/from-1.0 queue/from-1.7 queue"; got != want {
		t.Errorf("the pages are %q, want %q", got, want)
	}
	expectTexts(t, site["sig/queue/from-1.7/index.html"], map[string]string{"h1": "Component: queue in 1.7 to 1.8", "main h2[id]": "1.8|1.7"})
	if link := `sig/queue/from-1.7/#1.8"`; !strings.Contains(site["series/1.8/index.html"], link) {
		t.Errorf("the series' page lacks the link %s", link)
	}
}

func TestAShortComponentListsABackportUnderEachSeries(t *testing.T) {
	site := build(t, "# 1.1.0\n- **cli:** Quotes the path (#1)\n# 1.0.1\n- **cli:** Quotes the path (#1)\n")
	if got := site.pagesUnder("sig/"); got != "cli" {
		t.Errorf("the pages are %q", got)
	}
	expectTexts(t, site["sig/cli/index.html"], map[string]string{
		"main h2[id]": "1.1|1.0", "h1 + .facts > span": "1 change, with backports repeated in each series",
	})
}

func TestTopicsThatShareAPageKeepTheirURLs(t *testing.T) {
	var text strings.Builder
	text.WriteString(scoped("scrape", 2, 2) + "- **scraping:** Retries (#7)\n")
	for scope := range strings.FieldsSeq("ant bee cat dog eel fox gnu hen ibis jay") {
		fmt.Fprintf(&text, "- **%s:** Feeds the %[1]s\n", scope)
	}
	moves := map[string]string{
		"sig/scrape/1.1/": "sig/scrape/#1.1", "sig/scrape/from-1.0/": "sig/scrape/#1.0", "sig/scraping/": "sig/scrape/",
		"sig/scraping/v1.0/": "sig/scrape/#1.0", "sig/ant/": "sig/_minor/#sig-ant", "sig/ant/1.0/": "sig/_minor/#sig-ant",
	}
	previous := manifest.Manifest{
		URLs: slices.Sorted(maps.Keys(moves)), Moved: map[string]string{"sig/scrape/1.1/": "sig/scrape/from-1.0/"},
		Releases: map[string]*manifest.Page{"releases/1.0.0/": {}},
	}
	site := render(t, inputOf(t, fixture.Product(t, text.String()), options{Previous: previous}))
	for from, to := range moves {
		refresh := parse(t, site[from+"index.html"]).Find("[http-equiv=refresh]").AttrOr("content", "")
		if !strings.HasSuffix(refresh, "../"+to) {
			t.Errorf("%s leads to %q, want %s", from, refresh, to)
		}
	}
	expectTexts(t, site["sig/_minor/index.html"], map[string]string{"#sig-jay + ul .text": "jay: Feeds the jay"})
	for _, file := range []string{"sig/scraping/feed.xml", "api/sig/scraping.json", "sig/scrape/feed.xml"} {
		if !strings.Contains(site[file], "Retries") {
			t.Errorf("%s lacks its note: %s", file, site[file])
		}
	}
	if !strings.Contains(site["sig/ant/feed.xml"], "Feeds the ant") {
		t.Error("a minor component has no feed")
	}
}
