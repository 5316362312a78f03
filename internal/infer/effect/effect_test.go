package effect_test

import (
	"fmt"
	"strings"
	"testing"

	"changesite/internal/changelog"
	"changesite/internal/infer/effect"
	"changesite/internal/testkit/fixture"
)

// read returns what the first note of a text says.
func read(t *testing.T, text string) effect.Reading {
	t.Helper()
	product := fixture.Product(t, "## v2.4.0\n\n"+text)
	return effect.Read(product).Of(product.Releases[0].Notes[0])
}

func TestEffectKeepsItsSentence(t *testing.T) {
	effects := read(t, "- Starts are faster, e.g. on v2.3.1 data. The `--warm` flag is removed. See `--cold`.").Effects
	if len(effects) != 2 || effects[0].Sentence != "The `--warm` flag is removed." || effects[1].Name != "--cold" || effects[1].Action != changelog.Mentioned {
		t.Errorf("got %+v", effects)
	}
}

func TestLongListKeepsAShortSentenceForEachTerm(t *testing.T) {
	var names []string
	for i := range 1000 {
		names = append(names, fmt.Sprintf("`old_name_%d`", i))
	}
	effects := read(t, "- Removed "+strings.Join(names, ", ")+".").Effects
	if len(effects) != len(names) {
		t.Fatalf("got %d effects, want %d", len(effects), len(names))
	}
	for i, e := range effects {
		if len(e.Sentence) > 500 || !strings.HasPrefix(e.Sentence, "Removed") || !strings.Contains(e.Sentence, names[i]) {
			t.Fatalf("the sentence of %s is %q", e.Name, e.Sentence)
		}
	}
}
