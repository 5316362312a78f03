package e2e

import (
	"encoding/json"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/PuerkitoBio/goquery"

	"changesite/internal/testkit"
)

// sourceLine is a line of the corpus, found without the parser.
type sourceLine struct {
	at, release, text string
}

var (
	plainReleaseHeading = regexp.MustCompile(`^# (v\d+\.\d+\.\d+\S*)\s*$`)
	plainCredit         = regexp.MustCompile(`\(\[#(\d+)\]\(https://github.com/kubernetes/kubernetes/pull/(\d+)\), \[@[\w-]+\]\([^()]+\)\)( \[SIG [^\]]*\])?\s*$`)
)

func corpusLines(t *testing.T) (lines []sourceLine) {
	t.Helper()
	for name, text := range testkit.ReadTree(t, corpusDir(t)) {
		release := ""
		for i, line := range strings.Split(withoutComments(text), "\n") {
			if heading := plainReleaseHeading.FindStringSubmatch(line); heading != nil {
				release = heading[1]
			}
			if release != "" {
				lines = append(lines, sourceLine{fmt.Sprint(name, ":", i+1), release, line})
			}
		}
	}
	return lines
}

var comment = regexp.MustCompile(`(?s)<!--.*?-->`)

func withoutComments(text string) string {
	return comment.ReplaceAllStringFunc(text, func(c string) string { return strings.Repeat("\n", strings.Count(c, "\n")) })
}

func readPage(t *testing.T, dir, url string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, filepath.FromSlash(url), "index.html"))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func parsePage(t *testing.T, dir, url string) *goquery.Document {
	t.Helper()
	page, err := goquery.NewDocumentFromReader(strings.NewReader(readPage(t, dir, url)))
	if err != nil {
		t.Fatal(err)
	}
	return page
}

func TestEveryRegularCreditIsExportedAndHasItsPages(t *testing.T) {
	t.Parallel()
	var export struct {
		Releases []struct{ Version string }
		Changes  []struct {
			Notes []struct {
				Release string
				PRs     []int
			}
		}
	}
	if err := json.Unmarshal(changesite(t, "export", corpusDir(t)), &export); err != nil {
		t.Fatal(err)
	}
	exported := map[[2]string]bool{}
	for _, change := range export.Changes {
		for _, note := range change.Notes {
			for _, pr := range note.PRs {
				exported[[2]string{note.Release, strconv.Itoa(pr)}] = true
			}
		}
	}
	site := corpusSite(t)
	pages, credits := map[string]string{}, map[[2]string]bool{}
	for _, line := range corpusLines(t) {
		if pages[line.release] == "" {
			pages[line.release] = readPage(t, site.Dir, "releases/"+line.release)
		}
		credit := plainCredit.FindStringSubmatch(line.text)
		if credit == nil || strings.Contains(line.text, "remains unchanged at") {
			continue
		}
		pr := credit[1]
		if !exported[[2]string{line.release, pr}] {
			pr = credit[2] // where a link's text and address differ, either may be right
		}
		credits[[2]string{line.release, pr}] = true
		_, err := os.Stat(filepath.Join(site.Dir, "pr", pr, "index.html"))
		if !exported[[2]string{line.release, pr}] || !strings.Contains(pages[line.release], ` id="pr-`+pr+`"`) || err != nil {
			t.Errorf("%s: #%s lacks its export, anchor or page", line.at, pr)
		}
	}
	t.Logf("%d releases, %d credits", len(export.Releases), len(credits))
	if len(export.Releases) != 545 || len(pages) != 545 || len(credits) < 18_199 {
		t.Error("want 545 releases and at least 18,199 credits")
	}
}

var (
	// invisible is the part of a line that Markdown does not show.
	invisible = regexp.MustCompile(strings.Join([]string{
		`\]\( ?[^ ]*?\)`, `\]\[(\d+|\w+-docs)\]`, `^https?:\S+\)`, `^\[[^\]]+\]: \S+$`, // where links lead
		`<img .*? alt="`, `" title="[^"]*">`, // all of a missing picture but its description
		`</?(code|strong|table|tr|td|br)>`, `^[\s*-]*\d+[.)] `, "^[\\s*-]*```\\w*",
	}, "|"))
	// anyCredit matches a credit's pieces, which a page shows in its own words.
	anyCredit = regexp.MustCompile(`\[?#\w*\d\w*\]?|\[? ?@[\w-]+\]?|\[SIG [^\]]*\]|Courtesy of SIG .*|sig-\w+$|(?m)\b(both )?by $|https://github.com/kubernetes/kubernetes/pull/\d+`)
)

func lettersOf(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, text)
}

func TestNoLineOfProseIsLost(t *testing.T) {
	t.Parallel()
	site := corpusSite(t)
	shown, checked := map[string]string{}, 0
	for _, line := range corpusLines(t) {
		if shown[line.release] == "" {
			shown[line.release] = lettersOf(parsePage(t, site.Dir, "releases/"+line.release).Find("main").Text())
		}
		has := func(text string) bool {
			return strings.Contains(shown[line.release], lettersOf(html.UnescapeString(text)))
		}
		checked++
		if has(line.text) { // as in a code block
			continue
		}
		// A cited number stays where it is, and a credit moves, so look at the pieces between them.
		for _, piece := range anyCredit.Split(invisible.ReplaceAllString(line.text, "]"), -1) {
			if piece = strings.TrimSuffix(strings.TrimSpace(piece), "both by"); !has(piece) {
				t.Errorf("%s: the page of %s lacks %q", line.at, line.release, piece)
			}
		}
	}
	t.Logf("checked %d lines", checked)
}

func TestCorpusHasNoBrokenLink(t *testing.T) {
	t.Parallel()
	site := corpusSite(t)
	found := crawl(t, site)
	t.Logf("crawled %d pages and %d links", len(found.ids), found.links)
	if files := testkit.ReadTree(t, filepath.Join(site.Dir, "pr")); len(found.ids) < len(files) {
		t.Errorf("reached only %d pages, and there are %d PR pages", len(found.ids), len(files))
	}
}

func TestBackportsAndNestedLists(t *testing.T) {
	t.Parallel()
	dir := corpusSite(t).Dir
	original, backport := parsePage(t, dir, "pr/88678"), parsePage(t, dir, "pr/89239")
	for _, part := range []string{".lede .text", ".landings"} {
		if a, b := original.Find(part).Text(), backport.Find(part).Text(); a == "" || a != b {
			t.Errorf("%s: #88678 has %q, and #89239 has %q", part, a, b)
		}
	}
	if canonical := backport.Find("link[rel=canonical]").AttrOr("href", ""); !strings.HasSuffix(canonical, basePath+"pr/88678/") {
		t.Errorf("the backport is canonical to %s", canonical)
	}
	for url, selector := range map[string]string{"pr/104119": ".lede .text ul > li", "releases/v1.23.0": "#pr-104119 .text ul > li"} {
		if n := parsePage(t, dir, url).Find(selector).Length(); n != 4 {
			t.Errorf("%s has %d nested items, want 4", url, n)
		}
	}
}

func gzipped(text string) int { return len(testkit.Gzip([]byte(text))) }

func TestCorpusStaysWithinItsSizes(t *testing.T) {
	t.Parallel()
	var total, largest, largestPR, assets int
	for name, text := range testkit.ReadTree(t, corpusSite(t).Dir) {
		total += len(text)
		switch isPR := strings.HasPrefix(name, "pr/"); {
		case strings.HasSuffix(name, "/css/site.css"), strings.HasSuffix(name, "/js/site.js"):
			assets += gzipped(text)
		case isPR && len(text) > largestPR:
			largestPR = max(largestPR, gzipped(text))
		case strings.HasSuffix(name, ".html") && len(text) > largest && !isPR:
			largest = max(largest, gzipped(text))
		}
	}
	t.Logf("site %d MB; gzipped: largest page %d KB, largest PR page with CSS and JS %.1f KB", total/1e6, largest/1e3, float64(largestPR+assets)/1e3)
	if total > 250e6 || largest > 150e3 || largestPR+assets > 25e3 || assets == 0 {
		t.Error("want at most 250 MB, 150 KB and 25 KB")
	}
}
