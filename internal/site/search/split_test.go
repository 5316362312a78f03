package search

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"changesite/internal/testkit"
)

// splitExample lists the tokens of a text as "position:token", and for some
// texts the terms that they stem to.
type splitExample struct{ Text, Tokens, Terms string }

func splitInGo(text string) splitExample {
	var listed, terms []string
	start := 0
	for _, compound := range compounds(text) {
		found := appendTokens(nil, compound)
		for _, t := range found {
			listed = append(listed, fmt.Sprintf("%d:%s", start+t.start, t.text))
			terms = append(terms, stem(t.text))
		}
		start += found[len(found)-1].end
	}
	return splitExample{text, strings.Join(listed, " "), strings.Join(terms, " ")}
}

const splitInJS = `async (texts) => {
	const { split } = await import("/js/search/split.js");
	const { stem } = await import("/js/search/stem.js");
	return texts.map((Text) => {
		const found = [];
		let position = 0;
		for (const compound of split(Text)) {
			const compoundStart = position;
			for (const word of compound.words) {
				const wordStart = position;
				for (const part of word.parts) found.push([position++, part.text]);
				if (word.parts.length > 1) found.push([wordStart, word.text]);
			}
			if (compound.words.length > 1) found.push([compoundStart, compound.text]);
		}
		const Tokens = found.map((token) => token.join(":")).join(" ");
		return { Text, Tokens, Terms: found.map(([, text]) => stem(text)).join(" ") };
	});
}`

func TestSplitExamples(t *testing.T) {
	data, err := os.ReadFile("testdata/split.json")
	if err != nil {
		t.Fatal(err)
	}
	var examples []splitExample
	if err := json.Unmarshal(data, &examples); err != nil {
		t.Fatal(err)
	}
	check := func(t *testing.T, split func(text string) splitExample) {
		t.Helper()
		for _, want := range examples {
			got := split(want.Text)
			if got.Tokens != want.Tokens || (want.Terms != "" && got.Terms != want.Terms) {
				t.Errorf("got  %q\nwant %q", got, want)
			}
		}
	}
	t.Run("Go", func(t *testing.T) { check(t, splitInGo) })
	t.Run("JavaScript", func(t *testing.T) {
		tab := openIndex(t, Corpus{})
		check(t, func(text string) splitExample {
			return call[[]splitExample](tab, t, splitInJS, []string{text})[0]
		})
	})
}

func TestSplitAgreesOnRealChangelogs(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(testkit.Shared(t, "corpus"), "*", "*.md"))
	if err != nil {
		t.Fatal(err)
	}
	distinct := map[string]bool{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for text := range strings.FieldsSeq(strings.ToValidUTF8(string(data), " ")) {
			if len(text) <= maxKeyLength && !strings.Contains(text, "https://") { // links only slow the test
				distinct[text] = true
			}
		}
	}
	texts := slices.Sorted(maps.Keys(distinct))
	if len(texts) < 10_000 {
		t.Fatalf("the corpus gave only %d texts", len(texts))
	}
	for i, got := range call[[]splitExample](openIndex(t, Corpus{}), t, splitInJS, texts) {
		if want := splitInGo(texts[i]); got != want {
			t.Errorf("JavaScript %q\n        Go %q", got, want)
		}
	}
}

func TestSplitAgreesOnGeneratedText(t *testing.T) {
	pieces := rapid.SampledFrom(strings.Split("a|kube|API|PVCs|v|V|1|20|.|-|_|/|:| |'|é|e\u0301|ß|İ|Ａ|修|ｶ|ﾞ|я|😀|ing|ies|ational|ly|y", "|"))
	texts := make([]string, 5000)
	for seed := range texts {
		texts[seed] = strings.Join(rapid.SliceOfN(pieces, 1, 8).Example(seed), "")
	}
	for i, got := range call[[]splitExample](openIndex(t, Corpus{}), t, splitInJS, texts) {
		if want := splitInGo(texts[i]); got != want {
			t.Errorf("JavaScript %q\n        Go %q", got, want)
		}
	}
}

func FuzzTokensCoverTheirCompound(f *testing.F) {
	for _, seed := range []string{"a.bC-1.2", "修复\u0301-x", "\xff1.", "ﾞ"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, compound := range compounds(text) {
			found := appendTokens(nil, compound)
			last := found[len(found)-1]
			for _, token := range found {
				if last.start != 0 || token.start >= token.end || token.end > last.end {
					t.Fatalf("%q has tokens %+v", compound, found)
				}
			}
		}
	})
}
