package search

import (
	"net/url"
	"slices"
	"strings"
	"testing"
)

func namedCorpus() Corpus {
	subject := func(url string, names ...string) Subject { return Subject{Names: names, URL: url, Title: names[0]} }
	return Corpus{
		Documents: []Document{
			{URL: "rc", Text: "Removes `--dry-run`.", Releases: []string{"v3.0.0-rc.1"}, SIGs: []string{"scrape"}, PRs: []int{70}},
			{URL: "new", Text: "Reverts PR 70.", Releases: []string{"v2.1.3"}, Kinds: []string{"bug"}},
			{URL: "old", Text: "Adds DryRun.", Releases: []string{"v2.0"}, SIGs: []string{"node"}},
		},
		Releases: []Page{{"v3.0.0-rc.1", "rc-page"}, {"v2.1.3", "release-page"}, {"v2.0", "short-page"}},
		CVEs:     []Page{{"CVE-2031-1234", "cve-page"}, {"GO-2031-0007", "cve-page"}},
		Subjects: []Subject{
			subject("series-page", "v2.1", "v2.1.x"), subject("gate-page", "DryRun"), subject("flag-page", "--dry-run"),
			subject("dash-page", "-race"), subject("api-page", "batch/v1"), subject("sig-page", "SIG Node", "node"),
		},
		Labels: map[string]map[string]string{"kind": {"bug": "Bug fix"}},
		Latest: "v2.1.3", SIGForms: map[string]string{"scraping": "scrape"},
	}
}

func TestANameLeadsToItsPage(t *testing.T) {
	tab := openIndex(t, namedCorpus())
	for query, want := range map[string]string{
		"--dry-run": "flag-page", "`--dry-run`": "flag-page", "--dry-run=client": "flag-page", "DryRun": "gate-page",
		"DryRun=true": "gate-page", "dry run": "rc", "-race": "dash-page", "-node": "rc", "batch/v1": "api-page",
		"sig node": "sig-page", "Node": "sig-page", "go-2031-0007": "cve-page", "(CVE-2031-1234)": "cve-page",
		"2.1": "series-page", "v2.1.x": "series-page", "3.0.0rc1": "rc-page", "v2.1.3+k3s1": "release-page",
		"v2.1.3-eks-4f2a": "release-page", "2.0.0": "short-page", "PR 70": "rc", "pull request #70": "rc",
	} {
		if got := call[answer](tab, t, searchInJS, "q="+url.QueryEscape(query)).URLs; !strings.HasPrefix(got+" ", want+" ") {
			t.Errorf("%s found %q, want %s first", query, got, want)
		}
	}
	if got := call[answer](tab, t, searchInJS, "q=v2.1.3-rc.1").URLs; strings.Contains(got, "page") {
		t.Errorf("a pre-release that the site lacks found %q", got)
	}

	names := []string{"--Dry-run", "`v1.2.0-rc.1`", "1.2-3", "Café_2 3", "k8s.io/api", "内存", "%", "vault", "ß²"}
	keys := call[[]string](tab, t, `async (names) => names.map((await import("/js/search/pages.js")).pageKey)`, names)
	for i, name := range names {
		if keys[i] != pageKey(name) {
			t.Errorf("%q has the key %q in JavaScript and %q in Go", name, keys[i], pageKey(name))
		}
	}
}

func TestFiltersTakeWhatTheComparePageDoes(t *testing.T) {
	tab := openIndex(t, namedCorpus())
	for _, test := range []struct{ search, want, says string }{
		{"release=v2.1.x", "new", "1 result."},
		{"release=2.x", "new old", "2 results."},
		{"release=latest", "new", "1 result. Took “latest” to mean v2.1.3."},
		{"release=v2.1.3+k3s1", "new", "1 result. Took “v2.1.3+k3s1” to mean v2.1.3."},
		{"release=3.0.0-rc1&release=2.1.x", "rc new", "2 results. Took “3.0.0-rc1” to mean v3.0.0-rc.1."},
		{"release=v2.1.3-rc.1", "", "No results. “v2.1.3-rc.1” is not a choice under Series or Release."},
		{"release=9.x", "", "No results. “9.x” is not a choice under Series or Release."},
		{"kind=Bug+fix&security=0", "new", "1 result."},
		{"component=scraping&sig=SIG+Node", "rc old", "2 results."},
	} {
		if got := call[answer](tab, t, searchInJS, test.search); got.URLs != test.want || got.Summary != test.says {
			t.Errorf("%s found %q and says %q, want %q and %q", test.search, got.URLs, got.Summary, test.want, test.says)
		}
	}
}

func TestAComponentIsFoundUnderTheFormThatAnotherProductUses(t *testing.T) {
	corpora := []Corpus{{SIGForms: map[string]string{"scraping": "scrape"}}, {Labels: map[string]map[string]string{"sig": {"scraping": "Scraping"}}}}
	if got := sigsOf(corpora)(sourced{&Document{SIGs: []string{"scrape"}}, &corpora[0]}); !slices.Equal(got, []string{"scrape", "scraping"}) {
		t.Errorf("it is under %q", got)
	}
}
