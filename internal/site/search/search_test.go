package search

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"
)

// inventedDocuments returns n changes of made-up words, which are about as
// long and as unevenly used as those of real notes.
func inventedDocuments(n int) []Document {
	random := rand.New(rand.NewPCG(1, 2))
	vocabulary := make([]string, 20_000)
	for i := range vocabulary {
		for range 3 + random.IntN(2) {
			vocabulary[i] += string([]byte{"bdfjkmpvx"[random.IntN(9)], "aiouy"[random.IntN(5)]})
		}
	}
	rank := rand.NewZipf(random, 1.2, 3, uint64(len(vocabulary)-1))
	documents := make([]Document, n)
	for i := range documents {
		words := make([]string, 8+random.IntN(50))
		for j := range words {
			words[j] = vocabulary[rank.Uint64()]
		}
		pr := 100_000 + n - i
		documents[i] = Document{URL: fmt.Sprintf("pr/%d/", pr), Text: strings.Join(words, " "), PRs: []int{pr}}
	}
	return documents
}

func TestBuildIsDeterministic(t *testing.T) {
	if !reflect.DeepEqual(Build(sampleCorpus()), Build(sampleCorpus())) {
		t.Error("two builds of one corpus differ")
	}
}

func TestSmallEditsChangeFewShards(t *testing.T) {
	documents := inventedDocuments(5000)
	before := map[string]bool{}
	for _, file := range Build(Corpus{Documents: documents}) {
		before[file.Name] = true
	}
	reworded := slices.Clone(documents)
	reworded[2500].Text = "An altogether different sentence, with `someNewIdentifier`."
	added := slices.Insert(slices.Clone(documents), 0, Document{URL: "new", Text: documents[9].Text})

	for name, edited := range map[string][]Document{"rewording": reworded, "a new change": added} {
		files := Build(Corpus{Documents: edited})
		changed := len(slices.DeleteFunc(files, func(f File) bool { return before[f.Name] }))
		if changed == 0 || changed > len(before)/10 {
			t.Errorf("%s changed %d of %d shards", name, changed, len(before))
		}
	}
}

func TestTermShardsAreSmallAndHoldTheirRange(t *testing.T) {
	dictionary := newDictionary(0)
	for id, document := range inventedDocuments(3000) {
		dictionary.addDocument(id, &document)
	}
	bounds, shards := termShards(dictionary.sorted())
	if len(shards) < 10 || len(bounds) != len(shards) {
		t.Fatalf("%d shards have %d bounds", len(shards), len(bounds))
	}
	for i, shard := range shards {
		size := 0
		for j, term := range shard.Terms {
			size += len(term) + len(shard.Postings[j])
			if term < bounds[i] || (i+1 < len(bounds) && term >= bounds[i+1]) {
				t.Errorf("%q is in the shard that starts at %q", term, bounds[i])
			}
		}
		if size > maxShardSize && len(shard.Terms) > 1 {
			t.Errorf("the shard at %q has %d bytes", bounds[i], size)
		}
	}
}

func TestBoundIsWholeRunes(t *testing.T) {
	if got := bound("节点", "节省钱"); got != "节省" {
		t.Errorf("bound = %q", got)
	}
}

func TestKeysSortAsInJavaScript(t *testing.T) {
	keys := []string{"", "a", "ab", "é", "节", "\ufa0e", "𠮷", "a\ufa0e", "a𠮷"}
	for _, a := range keys {
		for _, b := range keys {
			want := slices.Compare(utf16.Encode([]rune(a)), utf16.Encode([]rune(b)))
			if got := compareUTF16(a, b); got != want {
				t.Errorf("compareUTF16(%q, %q) = %d, want %d", a, b, got, want)
			}
		}
	}
}

func TestPostingFormat(t *testing.T) {
	var list postingList
	list.addPosting(2, 5, []int{7})
	list.addPosting(40, 3, []int{1, 4})
	if got, want := string(list.encoded), "257"+"c1C13"; got != want {
		t.Errorf("encoded as %q, want %q", got, want)
	}
}

func TestCollidingHashesKeepBothFiles(t *testing.T) {
	var probe fileSet
	hash := probe.add([]byte("a"))
	files := fileSet{byHash: map[string][]byte{hash: []byte("other")}}
	first, second := files.add([]byte("a")), files.add([]byte("a"))
	if first == hash || first != second || len(files.list) != 1 {
		t.Errorf("beside %s, stored %d files as %s and %s", hash, len(files.list), first, second)
	}
}

func TestOnlyFiltersWithValuesAreOffered(t *testing.T) {
	corpus := Corpus{
		Documents: []Document{{SIGs: []string{"cli"}, Releases: []string{"0.3.1"}}, {Releases: []string{"Unreleased", "0.3"}}},
		Releases:  []Page{{Name: "Unreleased"}, {Name: "0.3.1"}, {Name: "0.3"}, {Name: "0.2.0"}},
		Labels:    map[string]map[string]string{"sig": {"cli": "CLI"}},
		SIGLabel:  "Component",
	}
	want := []filter{
		{Key: "sig", Label: "Component", Options: [][3]string{{"cli", "CLI", "0"}}},
		{Key: "release", Label: "Series", Options: [][3]string{{"0.3.x", "", "00"}}},
		{Key: "release", Label: "Release", Options: [][3]string{{"Unreleased", "", "1"}, {"0.3.1", "", "0"}, {"0.3", "", "1"}}},
	}
	corpora := []Corpus{corpus}
	if got := filters([]sourced{{&corpus.Documents[0], &corpora[0]}, {&corpus.Documents[1], &corpora[0]}}, corpora); !reflect.DeepEqual(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func TestLongTextIsCutBetweenRunes(t *testing.T) {
	got := shorten(strings.Repeat("节", maxTextLength))
	if !utf8.ValidString(got) || len(got) > maxTextLength+len("…") {
		t.Errorf("shortened to %d bytes that end in %q", len(got), got[len(got)-8:])
	}
}

func BenchmarkBuild(b *testing.B) {
	for _, n := range []int{9_000, 90_000} {
		b.Run(fmt.Sprintf("documents=%d", n), func(b *testing.B) {
			corpus := Corpus{Documents: inventedDocuments(n)}
			b.ReportAllocs()
			for b.Loop() {
				Build(corpus)
			}
		})
	}
}
