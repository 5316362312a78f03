package catalog

import (
	"slices"
	"strings"
	"testing"

	"changesite/internal/changelog"
	"changesite/internal/testkit/fixture"
	"changesite/internal/testkit/golden"
)

func TestLives(t *testing.T) {
	golden.Check(t, "testdata/lives.txt", func(text string) []string {
		c := catalogOf(fixture.Product(t, text))
		var lines []string
		steps := 0
		for _, life := range c.lives {
			lines, steps = append(lines, describeLife(life)), steps+len(life.Steps)
		}
		if steps != len(c.Events) {
			t.Errorf("the lives have %d steps, but there are %d events in:\n%s", steps, len(c.Events), text)
		}
		return lines
	})
}

func describeLife(life *Life) string {
	var steps []string
	for _, e := range life.Steps {
		words := []string{string(e.Action), e.Release.Version.String()}
		add := func(holds bool, more ...string) {
			if holds {
				words = append(words, more...)
			}
		}
		for _, passage := range e.Passages {
			add(passage.Release != e.Release, "also", passage.Release.Version.String())
		}
		add(e.Announced, "for", e.Forecast)
		add(e.Overtaken, "overtaken")
		add(life.IsPutOff(e), "and put off")
		add(e.Replacement != "", "->", e.Replacement)
		for _, next := range e.Successors() {
			add(true, "which is", string(next.Action))
			add(next.Replacement != "", "->", next.Replacement)
		}
		if e.Undone != nil {
			add(true, "until", e.Undone.Release.Version.String())
		}
		steps = append(steps, strings.Join(words, " "))
	}
	first := life.Steps[0]
	return strings.TrimSpace(first.Name+" "+first.Owner+first.Within) + ": " + strings.Join(steps, ", ")
}

func TestAStepThatDoesNotFitStaysAMention(t *testing.T) {
	c := catalogOf(fixture.Product(t, "## 1.2.0\n- Promoted `FastStart` to beta. (#3)\n## 1.1.0\n- The `FastStart` gate is now stable. (#2)\n"))
	change := c.PR(3).Changes[0]
	if len(change.Effects) != 1 || change.Effects[0].Action != changelog.Mentioned || !slices.Contains(c.TermNamed("FastStart").Changes, change) {
		t.Errorf("got %+v", change.Effects)
	}
}

func TestPlainWordsAndBrandsHaveNoPage(t *testing.T) {
	text := "## 1.2.0\n- Renamed the `min` function to `min_of`.\n- Removed the `flotsam` plugin.\n- Removed `Dimmer`.\n- Add the TideHub action.\n"
	words := strings.Fields("sync login status icons search badges mirror quota token avatar webhook paging")
	text += "- Speed up " + strings.Join(words, " on TideHub.\n- Speed up ") + " on TideHub.\n"
	c := catalogOf(fixture.Product(t, text+"## 1.1.0\n- Add the `min` and `url` functions.\n- Deprecated the `flotsam` plugin.\n"))
	var names []string
	for _, term := range c.Terms {
		names = append(names, term.Name)
	}
	if want := []string{"Dimmer", "flotsam"}; !slices.Equal(names, want) {
		t.Errorf("got pages for %v, want %v", names, want)
	}
	if !slices.ContainsFunc(c.Events, func(e *Event) bool { return e.Name == "min" && e.Action == changelog.Renamed }) {
		t.Error("the renaming of min is lost")
	}
}
