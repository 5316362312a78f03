package site

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/facts"
	"changesite/internal/links/linked"
	"changesite/internal/testkit/fixture"
	"changesite/internal/testkit/inferred"
)

// buildSupported builds a site with support, each given as "CYCLE RELEASED UNTIL".
func buildSupported(t *testing.T, text string, cycles ...string) files {
	t.Helper()
	var stated facts.Set
	for _, cycle := range cycles {
		fields := strings.Fields(cycle)
		s := facts.Support{Fact: facts.Fact{Origin: facts.Origin{Origin: changelog.Origin{File: &changelog.File{}}}}}
		s.Cycle, _ = version.ParseCycle(fields[0])
		s.Released, _ = time.Parse(time.DateOnly, fields[1])
		s.Until, _ = time.Parse(time.DateOnly, fields[2])
		stated.Support = append(stated.Support, s)
	}
	product := fixture.Product(t, text)
	in := inputOf(t, product, options{})
	in.Products = linked.Products(in.URLs, []*catalog.Catalog{inferred.WithFacts(product, in.Config, stated)}, "")
	return render(t, in)
}

// chartOf returns a picture's words, and then its marks.
func chartOf(t *testing.T, site files) string {
	t.Helper()
	chart := parse(t, site["releases/index.html"]).Find(".series-chart")
	marks := chart.Find("path[class]:not(.grid)").Map(func(_ int, path *goquery.Selection) string {
		return path.AttrOr("class", "") + " " + path.AttrOr("d", "")
	})
	return strings.Join(append([]string{wordsOf(chart.Children().Last())}, marks...), " | ")
}

func TestThePictureOfTheSeries(t *testing.T) {
	// 2021-01-01 to 2021-11-01 is 304 days.
	const dated = "# 2.0.0-rc.1 - 2021-12-01\n- Soon\n# 1.1.1 - 2021-10-15\n- Fixed CVE-2099-0001\n# 1.1.0 - 2021-06-02\n- Boards\n" +
		"# 1.0.1 - 2021-03-18\n- A crash\n# 1.0.0 - 2021-01-01\n- First\n"
	const undated = "# 1.1.0\n- Boards\n# 1.0.1\n- A crash\n# 1.0.0\n- First\n"
	for name, c := range map[string]struct {
		text   string
		cycles []string
		want   string
	}{
		"dates": {dated, nil, "1.1 1.0 Releases over time Jan 2021 Apr 2021 Jul 2021 Oct 2021 | " +
			"patch M250 1.3v.4 | first M500 0.5h.1M0 1.5h.1 | fix M944 0.5h.1"},
		"no dates": {undated, nil, "1.1 1.0 Releases in order 1 2 | patch M750 1.3v.4 | first M250 0.5h.1M250 1.5h.1"},
		"no dates in the newest series": {
			"# 1.1.0\n- Boards\n# 1.0.1 - 2021-03-18\n- A crash\n# 1.0.0 - 2021-01-01\n- First\n", nil,
			"1.1 1.0 Releases in order 1 2 | patch M750 1.3v.4 | first M250 0.5h.1M250 1.5h.1",
		},
		"only the dates of support": {
			undated, []string{"1.1 2021-06-02 none", "1.0 2021-01-01 2021-10-15"},
			"1.1 1.0 Support over time Jan 2021 Apr 2021 Jul 2021 Oct 2021 Releases in order 1 2 " +
				"No end of support announced End of support: 2021-10-15 | " +
				"period M500 0.5H1000 | period M0 1.5H944 | patch M750 1.3v.4 | first M250 0.5h.1M250 1.5h.1",
		},
		"one series":     {"# 1.0.1 - 2021-02-01\n- A crash\n# 1.0.0 - 2021-01-01\n- First\n", nil, ""},
		"nothing to see": {"# 1.1.0\n- Boards\n# 1.0.0\n- First\n", nil, ""},
	} {
		if got := chartOf(t, buildSupported(t, c.text, c.cycles...)); got != c.want {
			t.Errorf("%s:\ngot  %s\nwant %s", name, got, c.want)
		}
	}
}

func TestThePictureSaysWhatItLeavesOut(t *testing.T) {
	var text strings.Builder
	text.WriteString("# 1.20.1\n- A crash\n")
	for minor := 20; minor > 0; minor-- {
		fmt.Fprintf(&text, "# 1.%d.0 - 20%02d-01-01\n- Feature %d\n", minor, minor, minor)
	}
	caption := parse(t, build(t, text.String())["releases/index.html"]).Find("figcaption").Text()
	if want := "Shows the newest 12 of 20 series. Leaves out 1 release with no date."; !strings.Contains(caption, want) {
		t.Errorf("got %q, want %q", caption, want)
	}
}

func TestTheHomePageListsWhatMayStillBeSupported(t *testing.T) {
	var text strings.Builder
	for i, name := range []string{"6.1.0", "6.0.0", "5.0.0", "4.0.0", "3.0.0", "2.1.0", "2.0.0", "1.0.0"} {
		fmt.Fprintf(&text, "# %s - %d-01-01\n- Feature %d\n", name, 2020-i, i)
	}
	site := buildSupported(t, text.String(), "6 none 2030-01-01", "3 none 2019-12-31", "2 none 2020-01-01", "1 none 2015-01-01")
	if got, want := wordsOf(parse(t, site["index.html"]).Find(".columns .aside")), "all 6.x all 5.0 all 4.0 all 2.x"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
