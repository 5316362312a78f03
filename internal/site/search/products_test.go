package search

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"
)

// portalCorpora are two products that share a PR's number and a version, and a page.
func portalCorpora() []Corpus {
	day := func(n int) time.Time { return time.Date(2031, 1, n, 0, 0, 0, 0, time.UTC) }
	return []Corpus{{
		Product: "relay", Title: "Relay", Repositories: []string{"acme/relay"}, Releases: []Page{{"v1.0.0", "relay-release"}},
		Documents: []Document{
			{URL: "r2", Text: "A queue drains after a timeout.", PRs: []int{7}, Date: day(9), Kinds: []string{"bug"}},
			{URL: "r1", Text: "Adds a queue.", Date: day(1)},
		},
	}, {
		Product: "node-probe", Title: "node_probe", Repositories: []string{"acme/probe"}, Releases: []Page{{"1.0.0", "probe-release"}},
		Documents: []Document{{URL: "p1", Text: "Measures a queue.", PRs: []int{7}, Date: day(5), Kinds: []string{"bug"}}},
	}, {
		Documents: []Document{{URL: "guide", Title: "Upgrading", Text: "Empty the queue first.", Prose: true, Featured: true}},
	}}
}

func TestSearchSpansProductsAndPages(t *testing.T) {
	tab := openIndex(t, portalCorpora()...)
	for _, test := range []struct{ search, want, says string }{
		{"q=queue&sort=newest", "r2 p1 r1 guide", "4 results."},
		{"q=queue", "guide p1 r1 r2", "4 results."},
		{"q=queue&sort=newest&product=relay", "r2 r1", "2 results."},
		{"product=node_probe", "p1", "1 result."},
		{"product=relay&product=node-probe&kind=bug", "r2 p1", "2 results."},
		{"q=queue&product=other", "", "“other” is not a choice under Product."},
		{"q=queue+timeout&product=node-probe", "p1", "No change has all the words"},
		{"q=node_probe+queue", "p1", "1 result."},
		{"q=relay", "", "No results."},
		{"q=%237&sort=newest", "r2 p1", "2 results."},
		{"q=acme/probe%237", "p1", "1 result."},
		{"q=acme/probe%237&product=relay", "", "No note is for #7."},
		{"q=v1.0.0", "relay-release probe-release", "2 results."},
		{"q=v1.0.0&product=node-probe", "probe-release", "1 result."},
		{"q=Node_Probe+1.0.0", "probe-release", "1 result."},
	} {
		if got := call[answer](tab, t, searchInJS, test.search); got.URLs != test.want || !strings.Contains(got.Summary, test.says) {
			t.Errorf("%s found %q and says %q, want %q and %q", test.search, got.URLs, got.Summary, test.want, test.says)
		}
	}
	got := call[answer](tab, t, searchInJS, "q=queue&product=relay").Counts
	if want := map[string]int{"relay": 2, "node-probe": 1, "bug": 1}; !maps.Equal(got, want) {
		t.Errorf("counts are %v, want %v", got, want)
	}
}

func TestALargeIndexHasASmallManifestAndTheSameAnswers(t *testing.T) {
	corpus := sampleCorpus()
	corpus.Documents = append(corpus.Documents, inventedDocuments(3000)[:2700]...) // for several lists of term shards
	corpus.Documents = append(corpus.Documents, slices.Repeat([]Document{{Text: "Padding."}}, maxHashes*textsPerShard)...)
	files := Build(corpus)
	if manifest := files[len(files)-1].Data; !bytes.Contains(manifest, []byte("hashesPerList")) || len(manifest) > 1000 {
		t.Errorf("the manifest is %s", manifest)
	}
	tab := openIndex(t, corpus)
	for search, want := range map[string]string{
		"q=allocati": "allocated allocation", "q=histgram": "metric", "q=内存": "chinese", "q=%234077": "credited",
		"q=%23100001": "pr/100001/", "q=v2.1.0": "other-page", "q=widget&product=any&action=1": "w2",
	} {
		if got := call[answer](tab, t, searchInJS, search).URLs; got != want {
			t.Errorf("%s found %q, want %q", search, got, want)
		}
	}
}
