package effect

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"changesite/internal/changelog"
	"changesite/internal/collect"
	"changesite/internal/testkit/fixture"
	"changesite/internal/testkit/golden"
	"changesite/internal/text/english"
)

var exampleFiles = []string{"testdata/sentences.txt", "testdata/phrases.txt", "testdata/reverts.txt"}

// earlier teaches the reader the product's programs and a gate.
const earlier = "\n\n## v2.0.0\n\n- Try `tide-agent --help`, `tide-api-server --help` and `tidectl --help`.\n" +
	"- Added the `FastStart` feature gate.\n"

// exampleReader returns a function that gives, for a vocabulary, what each example says. It parses each only once.
func exampleReader(t *testing.T) func([]english.Group) func(string) []string {
	parse := collect.Memo(func(text string) *changelog.Product { return fixture.Product(t, "## v2.4.0\n\n"+text+earlier) })
	return func(vocabulary []english.Group) func(string) []string {
		words := lexiconOf(vocabulary)
		return func(text string) []string {
			return describeRelease(parse(text).Releases[0], readWith(parse(text), words))
		}
	}
}

func describeRelease(release *changelog.Release, readings *Readings) []string {
	var lines []string
	for section := range release.Body.All() {
		for _, block := range section.Blocks {
			reading := Reading{Effects: readings.OfProse(block.Prose)}
			if block.Note != nil {
				reading = readings.Of(block.Note)
			}
			lines = append(lines, describe(reading)...)
		}
	}
	return lines
}

func describe(reading Reading) []string {
	when := func(holds bool, text string) string {
		if holds {
			return text
		}
		return ""
	}
	var lines []string
	for _, e := range reading.Effects {
		if e.Form != "" {
			lines = append(lines, string(e.FormAction)+" form "+e.Form)
		} else if e.Action != changelog.Mentioned {
			lines = append(lines, string(e.Action)+when(e.Announced, "@"+e.Forecast)+" "+string(e.Type)+" "+e.Name+
				when(e.Program != "", " of "+e.Program)+when(e.Within != "", " in "+e.Within)+when(e.Replacement != "", " -> "+e.Replacement)+
				when(e.Undoes && e.Action != changelog.Restored, " (back)"))
		}
	}
	if r := reading.Revert; r != nil {
		lines = append(lines, when(r.Relands, "relands")+when(!r.Relands, "reverts")+when(len(r.PRs) > 0, " "+fmt.Sprint(r.PRs))+
			when(r.Title != "", ` "`+r.Title+`"`)+when(r.Partial, " partly")+when(r.Plain, " plainly"))
	}
	if r := reading.Regression; r != nil {
		lines = append(lines, "regression"+when(!r.Since.IsZero(), " since "+r.Since.String()))
	}
	return lines
}

func TestExamples(t *testing.T) {
	for _, file := range exampleFiles {
		golden.Check(t, file, exampleReader(t)(english.Vocabulary))
	}
}

// Each group of the vocabulary, and each phrase of several words, is taken out in turn.
func TestEveryGroupAndPhraseDecidesAnExample(t *testing.T) {
	examples, readerOf := golden.Examples(t, exampleFiles...), exampleReader(t)
	if !golden.Hold(examples, readerOf(english.Vocabulary)) {
		t.Fatal("the examples must pass first")
	}
	check := func(group int, removed ...string) {
		vocabulary := slices.Clone(english.Vocabulary)
		kept := slices.DeleteFunc(strings.Fields(vocabulary[group].Words), func(word string) bool { return slices.Contains(removed, word) })
		vocabulary[group].Words = strings.Join(kept, " ")
		if golden.Hold(examplesWith(examples, removed), readerOf(vocabulary)) {
			t.Errorf("no example in testdata needs %q", removed)
		}
	}
	for i, group := range english.Vocabulary {
		if group.Role&^unusedRoles == 0 {
			continue
		}
		check(i, strings.Fields(group.Words)...)
		for word := range strings.FieldsSeq(group.Words) {
			if strings.Contains(word, "_") {
				check(i, word)
			}
		}
	}
}

// examplesWith returns the examples that have one of some words or phrases.
func examplesWith(examples []golden.Example, words []string) []golden.Example {
	return slices.DeleteFunc(slices.Clone(examples), func(e golden.Example) bool {
		text := strings.ToLower(e.Input)
		return !slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, strings.ReplaceAll(word, "_", " ")) })
	})
}

func TestSensesAreTypesOrActions(t *testing.T) {
	for _, group := range english.Vocabulary {
		known := group.Sense == "" || slices.Contains(changelog.Actions, changelog.Action(group.Sense))
		if group.Role&noun != 0 {
			known = slices.Contains(changelog.TermTypes, changelog.TermType(group.Sense))
		}
		if !known {
			t.Errorf("%q has the unknown sense %q", group.Words, group.Sense)
		}
	}
}
