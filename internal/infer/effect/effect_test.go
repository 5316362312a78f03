package effect_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"changesite/internal/changelog"
	"changesite/internal/infer/effect"
	"changesite/internal/testkit/fixture"
)

// earlier teaches the reader the product's programs and a gate.
const earlier = "\n\n## v2.0.0\n\n- Try `tide-agent --help`, `tide-api-server --help` and `tidectl --help`.\n- Added the `FastStart` feature gate.\n"

// read returns what the first note of a text says.
func read(t *testing.T, text string) effect.Reading {
	t.Helper()
	product := fixture.Product(t, "## v2.4.0\n\n"+text+earlier)
	return effect.Read(product).Of(product.Releases[0].Notes[0])
}

// effectsIn returns the effects of each note and paragraph of a text.
func effectsIn(t *testing.T, text string) (all [][]changelog.Effect) {
	t.Helper()
	product := fixture.Product(t, "## v2.4.0\n\n"+text+earlier)
	readings := effect.Read(product)
	for section := range product.Releases[0].Body.All() {
		for _, block := range section.Blocks {
			if all = append(all, readings.OfProse(block.Prose)); block.Note != nil {
				all = append(all, readings.Of(block.Note).Effects)
			}
		}
	}
	return all
}

func describe(all [][]changelog.Effect) []string {
	var lines []string
	for _, effects := range all {
		for _, e := range effects {
			var line strings.Builder
			line.WriteString(string(e.Action))
			if e.Announced {
				line.WriteString("@" + e.Forecast)
			}
			fmt.Fprintf(&line, " %s %s", e.Type, e.Name)
			for _, part := range [][2]string{{" of ", e.Program}, {" in ", e.Within}, {" -> ", e.Replacement}} {
				if part[1] != "" {
					line.WriteString(part[0] + part[1])
				}
			}
			if e.Action != changelog.Mentioned {
				lines = append(lines, line.String())
			}
		}
	}
	return lines
}

func TestSentences(t *testing.T) {
	data, err := os.ReadFile("testdata/sentences.txt")
	if err != nil {
		t.Fatal(err)
	}
	for example := range strings.SplitSeq(strings.TrimSpace(string(data)), "\n\n") {
		if strings.HasPrefix(example, "# ") {
			continue
		}
		parts := strings.Split(example, "\n= ")
		if got, want := describe(effectsIn(t, parts[0])), parts[1:]; !slices.Equal(got, want) {
			t.Errorf("%s\n got %q\nwant %q", parts[0], got, want)
		}
	}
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

func TestRegressions(t *testing.T) {
	for text, want := range map[string]string{
		"Fixed a 2.3 regression in sorting.":                      "2.3",
		"Fixes a regression in default `v2.1.4` setups.":          "v2.1.4",
		"Resolved a slow regression in sorting introduced in 2.2": "2.2",
		"Fix a regression since 2.1+ that hid rows.":              "2.1",
		"Fix a regression in sorting.":                            "",
		"Fix a regression on Go 1.26.":                            "",
		"Fix a regression with clients older than 2.1.":           "",
		"Add a regression test for 2.3.":                          "none",
		"Fix the cache to avoid a regression.":                    "none",
	} {
		got := "none"
		if regression := read(t, "- "+text).Regression; regression != nil {
			got = regression.Since.String()
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestReverts(t *testing.T) {
	for text, want := range map[string]string{
		"Revert PR #12, which broke #13.":                                              "&{[12]  false true false}",
		"This reverts https://git.example/o/r/pull/7 and #8 now.":                      "&{[7 8]  false true false}",
		`Revert "Sort rows by depth"`:                                                  "&{[] Sort rows by depth false true false}",
		"This release reverts the new queue introduced in 1.2.0 (#7), as it was slow.": "&{[7]  false false false}",
		"Revert the queue to fix a hang introduced in #7 today.":                       "<nil>",
		"Revert part of the queue added in #7 today.":                                  "<nil>",
		"Revert #3 on Windows only, for now.":                                          "&{[3]  true false false}",
		"Revert some of #3 for now.":                                                   "&{[3]  true false false}",
		"Revert #3's change to the log.":                                               "&{[3]  true false false}",
		`Revert "Sort rows" (partial)`:                                                 "&{[] Sort rows true false false}",
		"Revert #3, and drop the queue for good.":                                      "&{[3]  false false false}",
		`Revert "Revert "Sort rows (#3)" (#8)"`:                                        `&{[8] Revert "Sort rows (#3)" false true false}`,
		`Reapply "Sort rows"`:                                                          "&{[] Sort rows false true true}",
		"Add an option to revert #3 at start.":                                         "<nil>",
		"We will revert #3 in a later release.":                                        "<nil>",
		"Partially revert #12 for now.":                                                "<nil>",
		"Rows revert to their old order.":                                              "<nil>",
	} {
		if got := fmt.Sprint(read(t, "- "+text).Revert); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}
