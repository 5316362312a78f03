package site

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/config"
	"changesite/internal/export"
	"changesite/internal/links/linked"
	"changesite/internal/links/manifest"
	"changesite/internal/links/urls"
	"changesite/internal/site/theme"
	"changesite/internal/testkit/fixture"
	"changesite/internal/testkit/inferred"
	"changesite/internal/upgrade"
)

// options is what a test says of a site beside its changelogs.
type options struct {
	BaseURL  string
	Config   config.Config
	Previous manifest.Manifest
	Theme    []config.File
}

func inputOf(tb testing.TB, product *changelog.Product, o options) Input {
	tb.Helper()
	settled, problems := urls.New([]*changelog.Product{product}, urls.Options{Config: &o.Config, BaseURL: o.BaseURL, Previous: &o.Previous})
	loaded, err := theme.Load(&o.Config, config.Extras{Theme: o.Theme})
	if err := errors.Join(err, problems.Err()); err != nil {
		tb.Fatal(err)
	}
	products := linked.Products(settled, []*catalog.Catalog{inferred.Catalog(product, &o.Config)}, o.Config.SIGLabel)
	return Input{Products: products, URLs: settled, Theme: loaded, Config: &o.Config}
}

type files map[string]string

func render(tb testing.TB, in Input) files {
	tb.Helper()
	s, err := New(in)
	if err != nil {
		tb.Fatal(err)
	}
	var lock sync.Mutex
	written := files{}
	err = s.Render(tb.Context(), func(path string, data []byte) error {
		lock.Lock()
		defer lock.Unlock()
		if _, twice := written[path]; twice {
			return fmt.Errorf("%s is written twice", path)
		}
		written[path] = string(data)
		return nil
	}, nil)
	if err != nil {
		tb.Fatal(err)
	}
	return written
}

func build(t *testing.T, changelogs ...string) files {
	t.Helper()
	return render(t, inputOf(t, fixture.Product(t, changelogs...), options{BaseURL: "https://example.org/notes/"}))
}

func parse(t *testing.T, html string) *goquery.Document {
	t.Helper()
	page, err := goquery.NewDocumentFromReader(strings.NewReader(html))
	if err != nil || html == "" {
		t.Fatalf("no page: %v", err)
	}
	return page
}

func attributes(found *goquery.Selection, name string) []string {
	return found.Map(func(_ int, s *goquery.Selection) string { return s.AttrOr(name, "") })
}

func TestUrgentNotesFollowOnlyTheOpeningProseAndDownloadsComeLast(t *testing.T) {
	page := parse(t, build(t, `# v1.0.0
## Downloads
A tarball.
## Themes
Speed.
## Fixed
- Ordinary (#1)
- ACTION REQUIRED: rename a key (#2)
- Closed CVE-2099-0002 (#3)
- Both of these (#1, #4)
## Urgent Upgrade Notes
- Back up first (#5)
`)["releases/v1.0.0/index.html"])
	got := strings.Join(attributes(page.Find(".release-body [id]"), "id"), " ")
	if want := "themes security-first pr-3 urgent-upgrade-notes pr-5 action-first pr-2 fixed pr-1 pr-4 downloads"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if page.Find("details:not([open]) #downloads").Length() != 1 {
		t.Error("the downloads are not folded")
	}
}

func TestMentionsLinkToTheirPages(t *testing.T) {
	const repository = "https://github.com/o/p"
	site := build(t, "# v1.1.0\n## Setup\n- See #1, #77, [#1]("+repository+"/pull/1) and CVE-2099-0002, broken since v1.0.0, with `--fast=1`, "+
		"[here](#setup), [there](#v100), [docs](docs/a.md) and [nowhere](#nothing). Built with Tool v1.0.0. ([#2]("+repository+"/pull/2))\n"+
		"# v1.0.0\n## Setup\n- One `--fast` (#1)\n- Two `--fast` (#3)\n")
	got := attributes(parse(t, site["pr/2/index.html"]).Find(".lede .text a"), "href")
	want := []string{
		"../../pr/1/", repository + "/issues/77", "../../pr/1/", "../../cve/CVE-2099-0002/", "../../releases/v1.0.0/", "../../term/fast/",
		"../../releases/v1.1.0/#setup", "../../releases/v1.0.0/", repository + "/blob/HEAD/docs/a.md",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

// atomFeed is what the tests read of a feed.
type atomFeed struct {
	Entries []struct {
		ID      string `xml:"id"`
		Updated string `xml:"updated"`
		Link    struct {
			Href string `xml:"href,attr"`
		} `xml:"link"`
		Content export.Content `xml:"content"`
	} `xml:"entry"`
}

const hostile = `<script>alert(1)</script> <img src=x onerror=alert(1)> "><svg onload=alert(1)> [a](javascript:alert(1)) ]]> <podname>` + "\x1b[2J"

var hostileChangelog = strings.ReplaceAll(`X
# [v1.1.0](javascript:alert(1)) "X" - 2025-02-01
## CVE-2099-0002: X
X
## Known Issues
X
## SIG ../../x<script>
- X ([#1](javascript:alert), [@a](javascript:alert)) [SIG con, <b>]
- X
## Dependencies
### Added
- a/../../.git/index.html: [v1](javascript:alert)
- a/B: v1
- A/b/c: v1
# v1.0.0
- Old
`, "X", hostile)

func TestChangelogTextStaysText(t *testing.T) {
	s := inputOf(t, fixture.Product(t, hostileChangelog), options{})
	site := render(t, s)
	harmless := func(name, html string) {
		page := parse(t, html)
		if page.Find("body script, body img, [onerror], [onload], podname, [href^=javascript]").Length() > 0 || strings.Contains(page.Find("script").Text(), "alert") {
			t.Errorf("%s has the changelog's markup", name)
		}
	}
	for name, text := range site {
		switch {
		case strings.HasSuffix(name, ".html"):
			harmless(name, text)
		case strings.HasSuffix(name, "feed.xml"):
			var feed atomFeed
			if err := xml.Unmarshal([]byte(text), &feed); err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			harmless(name, feed.Entries[0].Content.Text)
		case strings.HasSuffix(name, ".json") && strings.Contains(text, "<script") && !strings.HasPrefix(name, "search/"): // the page shows those as text
			t.Errorf("%s has a tag", name)
		}
		if strings.Contains(text, rootMark[1:]) {
			t.Errorf("%s has the mark for the root", name)
		}
	}
	if text := parse(t, site["pr/1/index.html"]).Find(".lede").Text(); !strings.Contains(text, "<podname>") {
		t.Errorf("the placeholder is lost: %s", text)
	}
	var markdown strings.Builder
	if diff, err := upgrade.Compare(s.Products[0].Catalog, "1.0.0", "1.1.0"); err != nil || (export.Diff{Diff: diff, Product: s.Products[0]}).WriteMarkdown(&markdown) != nil {
		t.Fatal(err)
	}
	if text := strings.NewReplacer(`\<`, "", `\[a]`, "").Replace(markdown.String()); strings.ContainsAny(text, "<\x1b") || strings.Contains(text, "[a](") {
		t.Errorf("the diff has markup: %s", text)
	}
}

func TestPathsAreSafeOnEverySystem(t *testing.T) {
	site := build(t, hostileChangelog)
	if _, err := manifest.Parse("site", []byte(site[manifest.FileName])); err != nil {
		t.Error(err)
	}
	for _, want := range []string{"sig/_con/index.html", "dependency/a/__/__/_git/_index.html/index.html", "dependency/a/B/c/index.html"} {
		if site[want] == "" {
			t.Errorf("no %s among %v", want, slices.Sorted(maps.Keys(site)))
		}
	}
}

func TestFeedsHaveOnlyDatedReleasesAndStableIDs(t *testing.T) {
	const text = "# Unreleased\n- Soon [SIG Late]\n# 1.1.0\n- Undated [SIG Late]\n# 1.0.0 - 2025-01-31\n- Dated [SIG Early]\n"
	site := build(t, text)
	var feeds []string
	for name := range site {
		if strings.HasSuffix(name, "feed.xml") {
			feeds = append(feeds, name)
		}
	}
	if slices.Sort(feeds); !slices.Equal(feeds, []string{"feed.xml", "sig/early/feed.xml"}) || strings.Contains(site["sig/late/index.html"], `late/feed.xml`) {
		t.Errorf("got %v", feeds)
	}
	previous, err := manifest.Parse("site", []byte(site[manifest.FileName]))
	if err != nil {
		t.Fatal(err)
	}
	moved := render(t, inputOf(t, fixture.Product(t, text), options{BaseURL: "https://example.net/", Config: config.Config{Title: "New"}, Previous: *previous}))
	var before, after atomFeed
	if xml.Unmarshal([]byte(site["feed.xml"]), &before) != nil || xml.Unmarshal([]byte(moved["feed.xml"]), &after) != nil {
		t.Fatal("a feed is not XML")
	}
	if e := before.Entries; len(e) != 1 || e[0].Updated != "2025-01-31T00:00:00Z" || e[0].Link.Href != "https://example.org/notes/releases/1.0.0/" || e[0].ID != after.Entries[0].ID {
		t.Errorf("got %+v, and then %+v", e, after.Entries)
	}
}

func BenchmarkRender(b *testing.B) {
	in := inputOf(b, fixture.Corpus(b), options{})
	for b.Loop() {
		s, err := New(in)
		if err == nil {
			err = s.Render(b.Context(), func(string, []byte) error { return nil }, nil)
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkExport(b *testing.B) {
	in := inputOf(b, fixture.Corpus(b), options{})
	for b.Loop() {
		if err := export.WriteAll(io.Discard, in.Products); err != nil {
			b.Fatal(err)
		}
	}
}
