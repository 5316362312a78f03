package site

import (
	"path"
	"slices"
	"testing"
)

func TestAPageLoadsOnlyItsOwnStyles(t *testing.T) {
	site := build(t, "# 1.1.0\n- Fix CVE-2099-0001 (#7)\n- Removed the `--old` flag.\n# 1.0.0\n- First\n")
	for page, want := range map[string][]string{
		"":                   {"site.css", "masthead.css"},
		"releases/":          {"site.css", "series-chart.css"},
		"releases/1.1.0/":    {"site.css", "release.css"},
		"cve/CVE-2099-0001/": {"site.css", "exposure.css"},
		"pr/7/":              {"site.css", "landings.css"},
		"removals/":          {"site.css"},
		"term/old/":          {"site.css", "topic.css"},
		"compare/":           {"site.css", "compare.css"},
		"search/":            {"site.css", "search-page.css"},
	} {
		var got []string
		for _, address := range attributes(parse(t, site[page+"index.html"]).Find("link[rel=stylesheet]"), "href") {
			if got = append(got, path.Base(address)); site[path.Join(page, address)] == "" {
				t.Errorf("%q links to %s, which is missing or empty", page, address)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q has the styles %q, want %q", page, got, want)
		}
	}
}
