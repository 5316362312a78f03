package site

import (
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
)

// wordsOf returns the text of elements, with a space between the texts of any two.
func wordsOf(found *goquery.Selection) string {
	var words []string
	for _, node := range found.Nodes {
		for inner := range node.Descendants() {
			if inner.FirstChild == nil && inner.DataAtom == 0 && inner.Attr == nil {
				words = append(words, strings.Fields(inner.Data)...)
			}
		}
	}
	return strings.Join(words, " ")
}

func TestTheKindsOfASeriesLeadToThatSeriesAlone(t *testing.T) {
	site := build(t, "# 1.1.0\n## Added\n- Boards\n## Fixed\n- A crash\n# 1.0\n## Fixed\n- A leak\n")
	for series, want := range map[string][]string{
		"1.1": {"../../kind/feature/#1.1", "../../kind/bug/#1.1"},
		"1.0": {"../../kind/bug/#1.0"},
	} {
		if got := attributes(parse(t, site["series/"+series+"/index.html"]).Find(".counts a"), "href"); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", series, got, want)
		}
	}
}

func TestARareComponentOfASeriesLeadsToThatSeriesAlone(t *testing.T) {
	lines := []string{"# 1.1.0", "- **cache:** Expire entries", "# 1.0.0", "- **cache:** Store pages"}
	for scope := range strings.FieldsSeq("api auth build cli disk font grid http icon jobs keys logs mail net proxy queue rpc sql tls ui") {
		lines = append(lines, "- **"+scope+":** Start on "+scope)
	}
	text := strings.Join(lines, "\n")
	got := attributes(parse(t, build(t, text)["series/1.1/index.html"]).Find(".counts a[href*=sig]"), "href")
	if want := []string{"../../search/?sig=cache&release=1.1.x"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
