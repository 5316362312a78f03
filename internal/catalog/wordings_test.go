package catalog

import (
	"strings"
	"testing"

	"changesite/internal/config"
	"changesite/internal/facts"
	"changesite/internal/infer/dedupe"
	"changesite/internal/infer/effect"
	"changesite/internal/infer/history"
	"changesite/internal/testkit/fixture"
)

func TestWordingsHideNoNoteThatSaysSomethingElse(t *testing.T) {
	for _, test := range []struct {
		name, main, version, other, credit string
		shown                              bool
	}{
		{"other words", "Trim the wick", "1.1.0-rc.1", "Lamps burn whale oil", "(#1)", true},
		{"another name", "The `lamp` field is private", "1.1.0-rc.1", "The `stove` field is private", "(#1)", true},
		{"a backport", "Trim the wick", "1.0.1", "Lamps burn whale oil", "(#1, @a)", true},
		{"a rewording", "Trim the wick of a lamp", "1.1.0-rc.1", "Trim lamp wicks neatly", "(#1)", false},
		{"an earlier edit of a PR's one note", "Trim the wick", "1.1.0-rc.1", "Lamps burn whale oil", "(#1, @a)", false},
	} {
		product := fixture.Product(t, "# 1.1.0\n- "+test.main+" "+test.credit+
			"\n# "+test.version+"\n- "+test.other+" "+test.credit+"\n")
		readings, h := effect.Read(product), history.Of(product, config.HistoryBranches)
		c := New(product, readings, h, dedupe.Read(product).Changes(readings, h, &config.Config{}), facts.Set{})
		change, want := c.Changes[0], test.main
		if test.shown {
			want += "; " + test.other
		}
		var texts []string
		for _, note := range change.Wordings {
			texts = append(texts, note.Text)
		}
		if got := strings.Join(texts, "; "); got != want || len(change.Members) != 2 || len(change.MainWordings()) != 1 {
			t.Errorf("%s: got %q of %d notes, want %q of 2", test.name, got, len(change.Members), want)
		}
	}
}
