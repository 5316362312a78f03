package site

import (
	"bytes"
	"fmt"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"changesite/internal/config"
	"changesite/internal/testkit/fixture"
)

func textsOf(found *goquery.Selection) string {
	return strings.Join(found.Map(func(_ int, s *goquery.Selection) string { return strings.TrimSpace(s.Text()) }), "|")
}

// expectTexts compares the texts that each selector finds, joined by "|".
func expectTexts(t *testing.T, html string, want map[string]string) {
	t.Helper()
	page := parse(t, html)
	for selector, texts := range want {
		if got := textsOf(page.Find(selector)); got != texts {
			t.Errorf("%s has %q, want %q", selector, got, texts)
		}
	}
}

func TestHomeIsTheNewestReleasesToRead(t *testing.T) {
	var text strings.Builder
	text.WriteString("# Unreleased\n- Soon\n# 2.1.0-rc.1 - 2025-04-01\n- Trial\n" +
		"# 2.0.0 - 2025-03-01\nThis release makes every lookup twice as quick.\n## Fixed\n- A leak (#2)\n## Added\n- An index (#1)\n## Known Issues\nIt is slow to start.\n" +
		"# 2.0.0-rc.1 - 2025-02-01\n## Added\n- An index (#1)\n# 1.20.0 - 2025-01-01\n")
	for minor := 19; minor > 0; minor-- {
		fmt.Fprintf(&text, "# 1.%d.0 - 2024-01-%02[1]d\n- Step %[1]d\n", minor)
	}
	const second = ".digest:nth-of-type(2) "
	site := build(t, text.String())
	expectTexts(t, site["index.html"], map[string]string{
		".digest h3":                       "2.1.0-rc.1|2.0.0|1.20.0|1.19.0|1.18.0|1.17.0|1.16.0|1.15.0|1.14.0|1.13.0",
		".digest.prerelease h3":            "2.1.0-rc.1",
		".upcoming a":                      "Unreleased",
		second + "header time":             "March 1, 2025",
		second + ".text":                   "This release makes every lookup twice as quick.|An index #1|A leak #2",
		second + "> div > .facts > a":      "Known Issues",
		second + ".prerelease .version":    "2.0.0-rc.1",
		".digest:nth-of-type(3) > div":     "The changelog lists no changes for this release.",
		".timeline-end, .columns, .toggle": "Hide pre-releases|Older releases →",
	})
	expectTexts(t, site["releases/1.20.0/index.html"], map[string]string{".release-body .notice": "The changelog lists no changes for this release."})
	expectTexts(t, site["releases/1.19.0/index.html"], map[string]string{".release-body .notice": ""})
}

func TestADigestCountsWhatItLeavesOut(t *testing.T) {
	var text strings.Builder
	text.WriteString("# 1.0.0\n## Added\n")
	for i := range 30 {
		if i == 20 {
			text.WriteString("## Fixed\n")
		}
		fmt.Fprintf(&text, "- Thing %d (#%d)\n", i, i+1)
	}
	expectTexts(t, build(t, text.String()+"- ACTION REQUIRED: move the data (#99)\n")["index.html"], map[string]string{
		".digest h4 span": "7 of 20|4 of 10", ".digest .onward": "19 more changes →", "h4.kind-action + ul .ref": "#99",
	})
}

func TestDraftsNeverCrowdOutReleasedSeries(t *testing.T) {
	var text strings.Builder
	for minor := 20; minor > 2; minor-- {
		fmt.Fprintf(&text, "# 1.%d.0 - Unreleased\n- Plan %[1]d, which fixes CVE-2099-10%02[1]d\n", minor)
	}
	text.WriteString("# 1.2.0 - 2025-01-01\n- New\n# 1.1.3 - 2025-04-01\n- C\n# 1.1.2 - 2025-03-01\n- B\n# 1.1.1 - 2025-02-01\n- A\n# 1.1.0 - 2024-01-01\n- Old\n")
	expectTexts(t, build(t, text.String())["index.html"], map[string]string{".columns .version": "1.2.0|1.1.3", ".digest h3": "1.2.0|1.1.3", ".fixes": ""})
}

func TestChoresAreFoldedAndKeepTheirAnchors(t *testing.T) {
	site := build(t, "# 1.0.0\n- Bump left-pad from 1.0.0 to 1.1.0 (#1, @dependabot[bot])\n- A real change (#2)\n- **deps:** update the linters (#5)\n"+
		"- Bump right-pad from 2.0.0 to 2.1.0 (#3, @dependabot[bot])\n- Bump mid-pad from 1.0.0 to 1.0.1, which fixes CVE-2099-0001 (#4, @dependabot[bot])\n")
	for _, page := range []string{"index.html", "releases/1.0.0/index.html"} {
		expectTexts(t, site[page], map[string]string{".chores:not([open]) > summary": "3 dependency updates"})
	}
	if got := attributes(parse(t, site["releases/1.0.0/index.html"]).Find(".chores .note"), "id"); !slices.Equal(got, []string{"pr-1", "pr-5", "pr-3"}) {
		t.Errorf("folded %v", got)
	}
}

func TestLongNotesAreClampedOnlyInLists(t *testing.T) {
	site := build(t, "# 1.0.0 - 2025-01-01\n- "+strings.Repeat("Many words. ", 80)+"(#1, @al)\n- Few words. (#2, @al)\n")
	for name, want := range map[string]int{"index.html": 1, "author/al/index.html": 1, "releases/1.0.0/index.html": 0, "pr/1/index.html": 0, "feed.xml": 0} {
		if got := strings.Count(site[name], "Show all"); got != want || !strings.Contains(site[name], "Many words.") {
			t.Errorf("%s clamps %d notes, want %d", name, got, want)
		}
	}
}

func TestASIGOpensWithItsNewestChanges(t *testing.T) {
	site := build(t, "# Unreleased\n- Planned (#3) [SIG Node]\n- Fresh (#2) [SIG Node]\n# 1.0.1\n- Fresh (#2) [SIG Node]\n# 1.0.0\n- ACTION REQUIRED: old (#1) [SIG Node]\n")
	expectTexts(t, site["sig/node/index.html"], map[string]string{
		"main h2": "Newest changes|Action required", "#newest + ul li:first-child .text": "Fresh", `[href="#action-required"]`: "1 required action",
	})
}

func TestFeedsHaveTheSitesTitleAndAreLinked(t *testing.T) {
	product := fixture.Product(t, "# 1.0.0 - 2025-01-01\n## Security\n- Tokens are no longer logged.\n")
	site := render(t, inputOf(t, product, options{Config: config.Config{Title: "News of Moth"}}))
	for name, title := range map[string]string{"feed.xml": "Releases", "cve/feed.xml": "Security fixes"} {
		if !strings.Contains(site[name], "<title>"+title+" · News of Moth</title>") || !strings.Contains(site["index.html"], `href="./`+name) {
			t.Errorf("%s has another title, or no link: %.300s", name, site[name])
		}
	}
}

func TestSharedLinksHaveAPicture(t *testing.T) {
	product := fixture.Product(t, "# 1.0.0\n- One (#1)\n")
	var pictures []string
	for _, title := range []string{"Moth", strings.Repeat("Very long ", 40), strings.Repeat("W", 200), "发布说明"} {
		site := render(t, inputOf(t, product, options{BaseURL: "https://example.org/notes/", Config: config.Config{Title: title, Accent: "#fe0"}}))
		if got := parse(t, site["pr/1/index.html"]).Find(`[property="og:image"]`).AttrOr("content", ""); got != "https://example.org/notes/assets/preview.png" {
			t.Errorf("the picture is at %q", got)
		}
		picture, err := png.Decode(bytes.NewBufferString(site["assets/preview.png"]))
		if err != nil || picture.Bounds().Dx() != 1200 || slices.Contains(pictures, site["assets/preview.png"]) {
			t.Fatalf("%.20s has no picture of its own: %v", title, err)
		}
		if _, green, _, _ := picture.At(0, 0).RGBA(); green > 0x8000 {
			t.Error("white text stands on bright yellow")
		}
		pictures = append(pictures, site["assets/preview.png"])
	}
	site := render(t, inputOf(t, product, options{Theme: []config.File{{Path: "assets/preview.jpg", Data: []byte("own")}}}))
	if site["assets/preview.jpg"] != "own" || !strings.Contains(site["index.html"], "/assets/preview.jpg") {
		t.Error("the theme's picture is not used")
	}
}

func TestTooManySIGsAreRefused(t *testing.T) {
	names := []string{}
	for i := range maxSIGs + 1 {
		names = append(names, fmt.Sprint("Team", i))
	}
	note := func(sigs []string) string { return "# 1.0.0\n- Wide (#1) [SIG " + strings.Join(sigs, ", ") + "]\n" }
	build(t, note(names[1:]))
	if _, err := New(inputOf(t, fixture.Product(t, note(names)), options{})); err == nil || !strings.Contains(err.Error(), ":2: this change has 51 SIGs") {
		t.Errorf("got %v", err)
	}
}

func TestEveryNoteOfAPRIsShownWhereOneIs(t *testing.T) {
	site := build(t, "# 1.1.0 - 2025-02-01\n- Anchor the pattern of the header (#4)\n- Parse only the first request (#4)\n# 1.0.0 - 2025-01-01\n- First (#1)\n")
	expectTexts(t, site["index.html"], map[string]string{".digest:nth-of-type(1) .text": "Anchor the pattern of the header #4|Parse only the first request #4"})
	const both = "Anchor the pattern of the header<br>Parse only the first request"
	if entries := site.embedEntries(t); entries["pr-4"].Text != both || entries["releases-latest"].Release.Items[0] != both {
		t.Errorf("the embeds have %q and %q", entries["pr-4"].Text, entries["releases-latest"].Release.Items)
	}
}

func TestNotesWithNoHeadingStandApartFromAddedSections(t *testing.T) {
	site := build(t, "# 1.4.0\n- Fix CVE-2099-0001\n# 1.3.0\n- Add a horn\n- Fix CVE-2099-0002\n## Docs\n- Explain the horn\n"+
		"# 1.2.0\n- Add a dimmer\n- Deprecate the `--wick` flag\n# 1.1.0\n## Changed\n- Deprecate the `--oil` flag\n# 1.0.0\n- Add light\n")
	const own = `section:has([id="release.changes"]) `
	for release, want := range map[string][2]string{
		"1.4.0": {"Security fixes", ""},
		"1.3.0": {"Security fixes|Changes in this release|Docs", "Add a horn"},
		"1.2.0": {"Deprecations and removals|Changes in this release", "Add a dimmer|Deprecate the --wick flag"},
		"1.1.0": {"Deprecations and removals|Changed", ""},
		"1.0.0": {"", ""},
	} {
		expectTexts(t, site["releases/"+release+"/index.html"], map[string]string{".release-body h2": want[0], own + ".text": want[1]})
	}
}
