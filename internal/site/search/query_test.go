package search

import (
	"maps"
	"net/url"
	"slices"
	"strings"
	"testing"
)

// sampleCorpus names each document by its URL. Its filler spreads the index
// over many shards.
func sampleCorpus() Corpus {
	documents := []Document{
		{URL: "mention", Text: "Reverts 4021, which broke v2.1.3 and reopened CVE-2031-1234.", PRs: []int{5000}},
		{URL: "credited", Text: "The lease is renewed sooner.", PRs: []int{4021, 4077}, Authors: []string{"Ada-L"}, CVEs: []string{"CVE-2031-1234"}},
		{URL: "apart", Text: "A manager can now taint it."},
		{URL: "camel", Text: "`NoExecuteTaintManager` stays quiet on idle machines."},
		{URL: "metric-parts", Text: "Seconds spent in the wait queue."},
		{URL: "metric", Text: "Adds the histogram `queue_wait_seconds` for each of the many workers."},
		{URL: "flag", Text: "Removes `--dry-run` from the configmap command.", Wordings: []string{"Drops the rehearsal switch."}},
		{URL: "allocated", Text: "Memory is allocated once."},
		{URL: "allocation", Text: "Port allocation is logged."},
		{URL: "right", Text: "Clients receive an answer."},
		{URL: "misspelt", Text: "Servers recieve a question."},
		{URL: "toolchain", Text: "Built with go1.20.3 for the constructor."},
		{URL: "accents", Text: "The café façade."},
		{URL: "chinese", Text: "修复了节点的内存泄漏。"},
		{URL: "japanese", Text: "ノードの起動を高速化しました。"},
		{URL: "follow", Text: "`tool logs -f` keeps following after a rotation."},
		{URL: "logs", Text: "Logs of plan f are shorter."},
		{URL: "verbose", Text: "Prints timings at `-v=4`, and all of them with -A."},
		{URL: "refused", Text: "A claim is no longer forbidden because its quota cannot be computed."},
		{URL: "quota", Text: "The quota of a claim is computed lazily by the web hook."},
		{URL: "stranger", Text: "In 2031 the CVE list had 1234 entries.", Authors: []string{"grace"}},
		{URL: "ghsa", Text: "Mends GHSA-4v7x-pqxf-cx7m, in a note that goes on for a while.", Authors: []string{"grace"}},
		{URL: "terse", Text: "Terse.", Authors: []string{"grace"}},
		{URL: "cve-page", Title: "CVE-2031-1234", Text: "An advisory.", Prose: true},
		{URL: "theme", Title: "Harbour", Text: "Memory, clients and a lease.", Prose: true},

		{URL: "w1", Text: "Widget one.", SIGs: []string{"node"}, Kinds: []string{"bug"}, Releases: []string{"v2.1.3", "v2.0.9"}, Effects: []string{"removed", "mentioned"}},
		{URL: "w2", Text: "Widget two.", SIGs: []string{"api-machinery"}, Kinds: []string{"bug"}, Releases: []string{"v2.1.0"}, ActionRequired: true, Security: []string{SecurityFix, Advisory, "high"}},
		{URL: "w3", Text: "Widget widget.", SIGs: []string{"node"}, Kinds: []string{"feature"}, Releases: []string{"v2.0.9"}, Effects: []string{AnnouncedRemoval}, Security: []string{Advisory}},
	}
	return Corpus{
		Documents:    append(documents, inventedDocuments(300)...),
		Releases:     []Page{{"v2.1.3", "release-page"}, {"v2.1.0", "other-page"}, {"v2.0.9", "other-page"}},
		CVEs:         []Page{{"CVE-2031-1234", "cve-page"}},
		Authors:      []Page{{"Ada-L", "author-page"}},
		Repositories: []string{"acme/tool"},
	}
}

const searchInJS = `async (search) => {
	const [{ Engine }, { readState, unknownParameters }, { summary }] =
		await Promise.all(["engine", "state", "summary"].map((name) => import("/js/search/" + name + ".js")));
	const engine = new Engine(new URL("/search/", location));
	const answer = await engine.search(readState(search), 10);
	const { counts } = await engine.count(readState(search));
	return {
		URLs: answer.results.map((result) => result.url).join(" "),
		Summary: summary(answer, unknownParameters(search)),
		Counts: Object.fromEntries([...counts].filter(([, n]) => n > 0).map(([option, n]) => [option.value, n])),
	};
}`

type answer struct {
	URLs, Summary string
	Counts        map[string]int
}

func TestQueries(t *testing.T) {
	tab := openIndex(t, sampleCorpus())
	for _, test := range []struct{ name, query, want, says string }{
		{name: "stems", query: "allocations", want: "allocated allocation", says: "2 results."},
		{name: "prefix", query: "histog", want: "metric"},
		{name: "prefix longer than the stem", query: "allocati", want: "allocated allocation"},
		{name: "only the last word is a prefix", query: "histog ", says: "No results."},
		{name: "a first letter waits", query: "histogram z", want: "metric", says: "1 result."},
		{name: "all words", query: "port allocation", want: "allocation", says: "1 result."},
		{name: "stop words", query: "what is the port", want: "allocation", says: "1 result."},
		{name: "most words", query: "port logged zebra", want: "allocation", says: "No change has all the words"},
		{name: "prose does not hide changes", query: "memory clients", want: "theme allocated right", says: "No change has all"},
		{name: "heading of prose", query: "harbour", want: "theme", says: "1 result."},
		{name: "other wording", query: "rehearsal", want: "flag"},
		{name: "words in order first", query: "taint manager", want: "camel apart"},
		{name: "identifier first", query: "queue_wait_seconds", want: "metric metric-parts"},
		{name: "identifier in lower case", query: "noexecutetaintmanager", want: "camel"},
		{name: "flag is no exclusion", query: "--dry-run", want: "flag"},
		{name: "words run together", query: "config map", want: "flag", says: "1 result."},
		{name: "minor version", query: "go 1.20 built", want: "toolchain", says: "1 result."},
		{name: "property of Object", query: "constructor", want: "toolchain"},
		{name: "letter dropped", query: "histgram", want: "metric", says: "Searched for “histogram” instead of “histgram”."},
		{name: "first letter wrong", query: "gistogram", want: "metric"},
		{name: "letter added", query: "histoggram", want: "metric"},
		{name: "two typos", query: "hstgram"},
		{name: "typo in an identifier", query: "NoExcuteTaintManager", want: "camel"},
		{name: "typo that a note shares", query: "recieve", want: "misspelt right", says: "“receive” as well as “recieve”"},
		{name: "phrase", query: `"taint manager"`, want: "camel"},
		{name: "phrase out of order", query: `"manager taint"`},
		{name: "phrase through an identifier", query: `“histogram queue_wait_seconds for”`, want: "metric"},
		{name: "phrase after an identifier", query: `"NoExecuteTaintManager stays"`, want: "camel"},
		{name: "phrase across wordings", query: `"command drops"`},
		{name: "quoted word is not corrected", query: `"recieve"`, want: "misspelt"},
		{name: "excluded word", query: "allocation -port", want: "allocated", says: "Left out 1 result with “port”."},
		{name: "excluded phrase", query: `taint -"taint manager"`, want: "apart"},
		{name: "short flag", query: "logs -f", want: "follow", says: "1 result."},
		{name: "short flag with a value", query: "-v=4", want: "verbose", says: "1 result."},
		{name: "short flag that is a stop word", query: "-a", want: "verbose", says: "1 result."},
		{name: "short word left out", query: `logs plan -"f"`, want: "allocation", says: "Left out 1 result"},
		{name: "sentence", query: "claim forbidden while quota is computed", want: "refused quota", says: "1 has only some of the words."},
		{name: "error message", query: `claim "web" is forbidden: quota cannot be computed`, want: "refused quota", says: "Some don't have the quoted phrase."},
		{name: "phrase in a sentence", query: `quota of a claim computed "web hook"`, want: "quota", says: "1 result."},
		{name: "long query", query: strings.Repeat("histogram ", 31), want: "metric", says: "Only the first 300 characters"},
		{name: "link to a PR", query: "https://github.com/Acme/tool/pull/4077/files#diff-1", want: "credited", says: "1 result."},
		{name: "link to a merge request", query: "git.example/acme/tool/-/merge_requests/4077", want: "credited", says: "1 result."},
		{name: "PR with its repository", query: "acme/tool#4021", want: "credited mention", says: "2 results."},
		{name: "PR of another repository", query: "other/tool#4021", want: "mention", says: "doesn't cover other/tool"},
		{name: "PR in a commit's title", query: "Renew leases (#4077)", want: "credited"},
		{name: "absent PR", query: "#77", says: "No note is for #77."},
		{name: "absent CVE", query: "cve-2031-9999", says: "don't mention CVE-2031-9999"},
		{name: "absent CVE among words", query: "lease CVE-2031-9999", says: "don't mention CVE-2031-9999"},
		{name: "link to a CVE", query: "https://nvd.example/detail/CVE-2031-1234", want: "cve-page credited mention"},
		{name: "GHSA", query: "GHSA-4v7x-pqxf-cx7m", want: "ghsa", says: "1 result."},
		{name: "typo in a handle", query: "@adda-l", want: "author-page credited", says: "“@ada-l” instead of “@adda-l”"},
		{name: "typo in a bare handle", query: "garce", want: "stranger ghsa terse", says: "“@grace” instead of “garce”"},
		{name: "PR", query: "#4021", want: "credited mention"},
		{name: "bare PR", query: "4021", want: "credited mention"},
		{name: "backport", query: "4077", want: "credited"},
		{name: "release", query: "V2.1.3", want: "release-page mention"},
		{name: "release without v", query: "2.1.3", want: "release-page mention"},
		{name: "CVE", query: "cve-2031-1234", want: "cve-page credited mention", says: "3 results."},
		{name: "author", query: "@ada-l", want: "author-page credited"},
		{name: "start of a handle", query: "@ada", want: "credited"},
		{name: "bare handle", query: "lease ada-l", want: "credited", says: "1 result."},
		{name: "accents", query: "CAFE facade", want: "accents"},
		{name: "Chinese", query: "内存泄漏", want: "chinese"},
		{name: "Japanese", query: "ノード", want: "japanese"},
		{name: "only punctuation", query: "%>%", says: "No results. Ignored “%>%”: search finds only letters and digits."},
		{name: "scoped package", query: "@port/allocation", want: "allocation"},
	} {
		t.Run(test.name, func(t *testing.T) {
			got := call[answer](tab, t, searchInJS, "q="+url.QueryEscape(test.query))
			if got.URLs != test.want {
				t.Errorf("%s found %q, want %q", test.query, got.URLs, test.want)
			}
			exact := strings.HasSuffix(test.says, "result.") || strings.HasSuffix(test.says, "results.")
			if !strings.Contains(got.Summary, test.says) || (exact && got.Summary != test.says) {
				t.Errorf("%s says %q, want %q", test.query, got.Summary, test.says)
			}
		})
	}
}

func TestFiltersAndOrder(t *testing.T) {
	tab := openIndex(t, sampleCorpus())
	for search, want := range map[string]string{
		"q=widget":                        "w3 w1 w2",
		"q=widget&sort=newest":            "w1 w2 w3",
		"sig=node":                        "w1 w3",
		"sig=node&sig=API+Machinery":      "w1 w2 w3",
		"sig=node&kind=bug":               "w1",
		"q=two&kind=bug":                  "w2",
		"q=-one&sig=node":                 "w3",
		"release=2.1":                     "w1 w2",
		"release=v2.1.0&release=v2.0.9":   "w1 w2 w3",
		"effect=removed":                  "w1",
		"effect=removed&effect=announced": "w1 w3",
		"security=1":                      "w2",
		"security=high&security=advisory": "w2 w3",
		"action=true":                     "w2",
		"sig=unknown":                     "",
	} {
		if got := call[answer](tab, t, searchInJS, search).URLs; got != want {
			t.Errorf("%s found %q, want %q", search, got, want)
		}
	}

	got := call[answer](tab, t, searchInJS, "q=widget&sig=node").Counts
	want := map[string]int{
		"node": 2, "api-machinery": 1, // a filter's own choice leaves its counts alone
		"bug": 1, "feature": 1, "removed": 1, "announced": 1, "advisory": 1, "v2.1": 1, "v2.0": 2, "v2.1.3": 1, "v2.0.9": 2,
	}
	if !maps.Equal(got, want) {
		t.Errorf("counts are %v, want %v", got, want)
	}
}

func TestUnknownFiltersAreNamed(t *testing.T) {
	tab := openIndex(t, sampleCorpus())
	for search, want := range map[string]string{
		"sig=nod":                        "No results. “nod” is not a choice under Component.",
		"release=2.0&release=9.9":        "2 results. “9.9” is not a choice under Series or Release.",
		"q=two&sig=node":                 "No results. Clear the filters to see 1 result.",
		"area=x":                         "No results. “x” is not a choice under area.",
		"q=widget&sigs=cli&utm_source=a": "3 results. Ignored “sigs”, which is not a filter.",
	} {
		if got := call[answer](tab, t, searchInJS, search).Summary; got != want {
			t.Errorf("%s says %q, want %q", search, got, want)
		}
	}
}

func TestEmptyIndexFindsNothing(t *testing.T) {
	tab := openIndex(t, Corpus{})
	for _, search := range []string{"", "q=anything", "sig=node"} {
		if got := call[answer](tab, t, searchInJS, search); !strings.HasPrefix(got.Summary, "No results.") {
			t.Errorf("%q gave %+v", search, got)
		}
	}
}

func TestSnippets(t *testing.T) {
	const snippetInJS = `async ([text, term]) => {
		const { snippet } = await import("/js/search/snippet.js");
		const holder = document.createElement("p");
		holder.append(snippet(text, new Set([term]), 50));
		return holder.innerHTML;
	}`
	tab := openIndex(t, Corpus{})
	filler := strings.Join(slices.Repeat([]string{"word"}, 30), " ")
	for _, test := range []struct{ text, term, want string }{
		{"Fixes `TaintManager` <b>", "taint", "Fixes <code><mark>Taint</mark>Manager</code> &lt;b&gt;"},
		{"Use `--dry-run`, a ` b", "dryrun", "Use <code>--<mark>dry-run</mark></code>, a ` b"},
		{"Use `logs -f` or f", "f-", "Use <code>logs <mark>-f</mark></code> or f"},
		{"Les cafés", "cafe", "Les <mark>cafés</mark>"},
		{filler + " needles " + filler, "needl", "…  word <mark>needles</mark> word word word word word word word …"},
	} {
		if got := call[string](tab, t, snippetInJS, []string{test.text, test.term}); got != test.want {
			t.Errorf("got  %s\nwant %s", got, test.want)
		}
	}
}
