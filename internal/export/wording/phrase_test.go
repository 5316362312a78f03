package wording

import (
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"testing"

	"changesite/assets"
	"changesite/internal/testkit/golden"
)

func TestPhrase(t *testing.T) {
	const phrase = Phrase("{name} has {n:security fix} of {n}.")
	values := With{"name": "a_{n}", "n": 1204}
	for got, want := range map[string]string{
		phrase.Text(values):     "a_{n} has 1,204 security fixes of 1204.",
		phrase.Markdown(values): `a\_{n} has 1,204 security fixes of 1204.`,
		phrase.ForBrowser():     "{name} has {n:security fix|security fixes} of {n}.",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestScriptsAskForExactlyTheDefinedPhrases(t *testing.T) {
	call, asked := regexp.MustCompile(`\bsay\("(\w+)"`), map[string]bool{}
	err := fs.WalkDir(assets.FS, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".js" {
			return err
		}
		script, err := fs.ReadFile(assets.FS, name)
		for _, match := range call.FindAllSubmatch(script, -1) {
			asked[string(match[1])] = true
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	if got, want := slices.Sorted(maps.Keys(asked)), slices.Sorted(maps.Keys(All())); !slices.Equal(got, want) {
		t.Errorf("the scripts ask for\n%v\nand the phrases are\n%v", got, want)
	}
}

// The reports in ../testdata show the common phrases in their place. This shows a change to any phrase.
func TestEveryPhrase(t *testing.T) {
	golden.Check(t, "testdata/phrases.txt", func(string) []string {
		var lines []string
		for name, phrase := range All() {
			lines = append(lines, name+": "+phrase)
		}
		slices.Sort(lines)
		return lines
	})
}
