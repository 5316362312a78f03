package facts

import (
	"fmt"
	"strings"
	"testing"

	"changesite/internal/changelog"
)

// describeTerms returns the steps and gaps of each term in a file, or else its problems.
func describeTerms(name, text string) string {
	set, problems := Read([]File{{File: &changelog.File{Name: name, Path: name}, Text: text, Named: true}})
	var lines []string
	for _, problem := range problems {
		lines = append(lines, problem.String()+": "+problem.Message)
	}
	for _, term := range set.Terms {
		words := []string{strings.TrimSpace(term.Package.Name+" "+term.Name+" "+term.Within) + ":"}
		for _, step := range term.Steps {
			marks := map[bool]string{true: "?"}[step.Undated] + map[bool]string{true: "<"}[step.Undoes]
			words = append(words, strings.TrimSpace(fmt.Sprintf("%s%s %s @%d %s", step.Action, marks, step.Version, step.Origin.Line, step.Detail)))
		}
		for _, gap := range term.Gaps {
			words = append(words, fmt.Sprintf("gap %s..%s", gap.After, gap.Before))
		}
		lines = append(lines, strings.Join(words, " "))
	}
	return strings.Join(lines, "\n")
}

func TestPlutoRows(t *testing.T) {
	const api = "version: tide.io/v1beta1, component: tide, "
	for row, want := range map[string]string{
		api + "kind: Buoy, deprecated-in: v1.2.0, removed-in: v1.4.0": "tide tide.io/v1beta1 Buoy: deprecated v1.2.0 @2 removed v1.4.0 @2",
		api + `kind: "", deprecated-in: "", removed-in: v1.4.0`:       "tide tide.io/v1beta1: removed v1.4.0 @2",
		api + `kind: "*", deprecated-in: v1.4.0, removed-in: v1.4.0`:  "tide tide.io/v1beta1: removed v1.4.0 @2",
		api + "kind: Buoy, deprecated-in: 1.20, removed-in: null":     "tide tide.io/v1beta1 Buoy: deprecated 1.20 @2 gap 1.20..",
		api + "removed-in: v1.4.0, replacement-api: tide.io/v1, replacement-available-in: v1.5.0": "tide tide.io/v1beta1: " +
			"removed v1.4.0 @2 The replacement is available from v1.5.0.",

		api + "removed-in: soon":                          "t.yaml:2: `removed-in` is \"soon\", which is no version",
		api + "removed-in: [v1.4.0]":                      "t.yaml:2: cannot read `removed-in`",
		api + "removed_in: v1.4.0":                        "t.yaml:2: this row does not say when tide.io/v1beta1 is deprecated or removed",
		api + "deprecated-in: v1.5.0, removed-in: v1.4.0": "t.yaml:2: tide.io/v1beta1 is removed in v1.4.0, before it is deprecated in v1.5.0",
		"kind: Buoy, removed-in: v1.4.0":                  "t.yaml:2: this row has no `version`",
		"version: .., removed-in: v1.4.0":                 "t.yaml:2: `version` is \"..\", which is no name",
	} {
		if got := describeTerms("t.yaml", "deprecated-versions:\n- {"+row+"}\n"); got != want {
			t.Errorf("%s\ngot  %s\nwant %s", row, got, want)
		}
	}
	if got, want := describeTerms("t.yaml", "deprecated-versions:\n\n- a word\n"), "t.yaml:3: cannot read this row"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestGatePages(t *testing.T) {
	stage := func(name, isOn, from, to string) string {
		return fmt.Sprintf("- {stage: %s, defaultValue: %s, fromVersion: %s, toVersion: %s}\n", name, isOn, from, to)
	}
	const removed = "removed: true\n"
	for _, c := range []struct{ stages, want string }{
		{
			stage("alpha", "false", "1.9", "1.9") + stage("beta", "true", "1.10", "1.19") + stage("stable", "true", "1.20", "1.20") + removed,
			"Fast: alpha 1.9 @4 beta 1.10 @5 enabled 1.10 @5 stable 1.20 @6 removed 1.21.0 @7",
		},
		{
			stage("beta", "false", "1.1", "") + stage("beta", "true", "1.2", "") + "- {stage: GA, locked: true, fromVersion: '1.3'}\n",
			"Fast: beta 1.1 @4 It is off by default. enabled 1.2 @5 stable 1.3 @6 locked 1.3 @6 gap 1.3..",
		},
		{
			stage("beta", "true", "1.1.0", "1.1.0") + stage("alpha", "false", "1.1.1", "1.2") + stage("deprecated", "", "1.5", "1.5.2") + removed,
			"Fast: beta 1.1.0 @4 enabled 1.1.0 @4 alpha< 1.1.1 @5 disabled< 1.1.1 @5 deprecated 1.5 @6 removed 1.5.3 @7 gap 1.2..1.5",
		},
		{stage("alpha", "false", "1.1", "") + removed, "Fast: alpha 1.1 @4 removed? 1.2.0 @5 gap 1.1.."},
		{stage("alpha", "false", "0.0", ""), ""},
		{stage("stable", "true", "1.0", ""), ""},
		{stage("stable", "true", "1.0", "1.4") + stage("deprecated", "false", "1.5", ""), "Fast: deprecated 1.5 @5 disabled< 1.5 @5 gap 1.5.."},
		{stage("stable", "true", "1.0", "1.4") + removed, "Fast: removed 1.5.0 @5"},
		{stage("beta", "true", "0.9", "") + stage("stable", "true", "1.0", ""), "Fast: beta 0.9 @4 enabled 0.9 @4 stable 1.0 @5 gap 1.0.."},
		{stage("alpha", "false", "1.0", ""), "Fast: alpha 1.0 @4 gap 1.0.."},
		{stage("gamma", "false", "1.1", ""), "t.md:4: there is no stage \"gamma\""},
		{stage("beta", "maybe", "1.1", ""), "t.md:4: `defaultValue` is \"maybe\""},
		{stage("beta", "true", "", "1.1"), "t.md:4: this stage has no `fromVersion`"},
		{stage("beta", "true", "1.3", "1.1"), "t.md:4: this stage ends in 1.1, before it starts in 1.3"},
		{"- beta\n", "t.md:4: cannot read this stage"},
	} {
		if got := describeTerms("t.md", "---\ntitle: Fast\nstages:\n"+c.stages+"---\nText.\n"); got != c.want {
			t.Errorf("%s\ngot  %s\nwant %s", c.stages, got, c.want)
		}
	}
}

func TestNoFactIsSkippedSilently(t *testing.T) {
	const page = "---\ntitle: Fast\ncontent_type: feature_gate\n"
	for _, c := range []struct{ name, text, want string }{
		{
			"t.yaml", "deprecated-versions:\n- version: tide.io/v1beta1\n  deprecated-in: v1.2.0\n  removed_in: v1.4.0\n",
			"t.yaml:4: skipped the unknown key `removed_in`\ntide.io/v1beta1: deprecated v1.2.0 @2 gap v1.2.0..",
		},
		{
			"t.md", page + "stages:\n- stage: beta\n  fromVersion: '1.2'\n  removed: true\n---\n",
			"t.md:7: skipped the unknown key `removed`\nFast: beta 1.2 @5 gap 1.2..",
		},
		{"t.md", page + "removed: true\n---\n", "t.md:4: skipped, as no `stages` tell when Fast was there"},
	} {
		if got := describeTerms(c.name, c.text); got != c.want {
			t.Errorf("%s\ngot  %s\nwant %s", c.text, got, c.want)
		}
	}
}
