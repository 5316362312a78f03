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

func TestAnotherProductsVersionIsNoPlan(t *testing.T) {
	for text, want := range map[string]string{
		"`--warm` will be removed in Cloud 3.0.":                "removed 3.0",
		"`--warm` will be removed in the Release 3.0.":          "removed 3.0",
		"`--warm` will be removed in Tide Cloud 3.0.":           "removed 3.0",
		"`--warm` will be removed in T7d 3.0.":                  "removed 3.0",
		"`--warm` will be removed in Cloud 1.9.":                "mentioned ",
		"`--warm` will be removed in Harbor v3.0.":              "mentioned ",
		"`--warm` is to be removed in Harbor `v3.0`.":           "mentioned ",
		"`--warm` was removed in Harbor 2.4.":                   "mentioned ",
		"In Harbor 3.0, `--warm` will be removed.":              "mentioned ",
		"Harbor 3.0 removes `--warm`.":                          "mentioned ",
		"Harbor v3.0 will remove the `--warm` flag.":            "mentioned ",
		"Harbor 3.0 has removed the `--warm` flag.":             "mentioned ",
		"These will be removed in Harbor 3.0:\n  - `--warm`":    "mentioned ",
		"`--warm` is deprecated, and goes away in Harbor v3.0.": "deprecated ",
	} {
		product := fixture.Product(t, "## v2.4.0\n\n- "+text)
		product.Title = "Tide Cloud"
		effects := effect.Read(product).Of(product.Releases[0].Notes[0]).Effects
		if len(effects) == 0 || string(effects[0].Action)+" "+effects[0].Forecast != want {
			t.Errorf("%s: got %+v, want %s", text, effects, want)
		}
	}
}
