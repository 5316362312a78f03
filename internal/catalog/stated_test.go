package catalog

import (
	"strings"
	"testing"

	"changesite/internal/changelog"
	"changesite/internal/config"
	"changesite/internal/facts"
	"changesite/internal/infer/dedupe"
	"changesite/internal/infer/effect"
	"changesite/internal/infer/history"
	"changesite/internal/testkit/fixture"
	"changesite/internal/testkit/golden"
)

// TestStatedLives reads examples of a changelog, a line of "+++", and a file of facts.
func TestStatedLives(t *testing.T) {
	golden.Check(t, "testdata/stated.txt", func(text string) []string {
		notes, data, _ := strings.Cut(text, "+++\n")
		stated, problems := facts.Read([]facts.File{{File: &changelog.File{Name: "facts.yaml"}, Text: data, Named: true}})
		if problems != nil {
			t.Fatal(problems)
		}
		product := fixture.Product(t, notes)
		readings, h := effect.Read(product), history.Of(product, "")
		c := New(product, readings, h, dedupe.Read(product).Changes(readings, h, &config.Config{}), stated)
		var lines []string
		steps := 0
		for _, life := range c.lives {
			lines, steps = append(lines, describeStatedLife(life)), steps+len(life.Steps)
		}
		if steps != len(c.Events)+len(c.Upcoming) {
			t.Errorf("the lives have %d steps, but there are %d events in:\n%s", steps, len(c.Events)+len(c.Upcoming), text)
		}
		for _, problem := range c.Disagreements {
			lines = append(lines, problem.Message)
		}
		return lines
	})
}

func describeStatedLife(life *Life) string {
	var steps []string
	for _, e := range life.Steps {
		words := []string{string(e.Action), e.When()}
		add := func(holds bool, more ...string) {
			if holds {
				words = append(words, more...)
			}
		}
		add(e.Fact != nil, "stated")
		add(e.Fact != nil && !e.Fact.Listed, "unlisted")
		if e.Fact != nil && e.Fact.Note != nil {
			add(true, "with the note of", e.Fact.Note.When())
		}
		add(e.Forecast != "", "for", e.Forecast)
		add(e.IsDue(), "due")
		add(life.IsPutOff(e), "put off")
		add(e.Except != nil, "except", strings.Join(e.Except, " "))
		add(e.Replacement != "", "->", e.Replacement)
		add(e.Undone != nil, "undone")
		steps = append(steps, strings.Join(words, " "))
	}
	first := life.Subject()
	return strings.TrimSpace(first.Name+" "+first.Owner+first.Within) + ": " + strings.Join(steps, ", ")
}
