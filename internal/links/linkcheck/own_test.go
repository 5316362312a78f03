package linkcheck

import (
	"fmt"
	"testing"

	"changesite/internal/links/manifest"
)

func TestSuggestsOnlyWhatIsSimilar(t *testing.T) {
	const none, elsewhere = "Correct the link, or remove it.", " For a page that changesite does not make, write the whole address."
	files := Unwritten{
		Manifest: &manifest.Manifest{},
		Paths:    []string{"index.html", "term/index.html", "guide/index.html", "sig/node/index.html", "sig/index.html"},
		Make:     func(string) []byte { return []byte(`<main id=main><h2 id=upgrading><h2 id=configuration>`) },
	}
	for address, want := range map[string]string{
		"guide/#install":   none,
		"guide/#upgradeng": "Did you mean guide/#upgrading?",
		"guide/#config":    "Did you mean guide/#configuration?",
		"feed.xml":         none + elsewhere,
		"sig/apps/":        none + elsewhere,
		"blog/guide/":      none + elsewhere,
		"sigs/nodes/":      "Did you mean sig/node/?" + elsewhere,
	} {
		if got := CheckOwn([]OwnLink{{Address: address}}, files); len(got) != 1 || got[0].Hint != want {
			t.Errorf("%s: got %v, want the hint %q", address, got, want)
		}
	}
}

func TestLinesAreThoseOfTheWholeAddress(t *testing.T) {
	lines := LinesIn("[a](other.md#other) `[b](#other)`\n\n<!-- [c](#other) -->\nSee #other.\n\n[d](#other)\n[e][r]\n" +
		"![f](<a b.png>)\n<img src='b.png'>\n\n[r]: #other\n")
	for address, want := range map[string]string{
		"#other": "[a:6 a:11]", "other.md#other": "[a:1]", "a%20b.png": "[a:8]", "b.png": "[a:9]", "other.md": "[a]",
	} {
		if got := fmt.Sprint(lines.Of("a", address)); got != want {
			t.Errorf("%s is at %s, want %s", address, got, want)
		}
	}
}
