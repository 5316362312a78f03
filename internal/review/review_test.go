package review_test

import (
	"fmt"
	"strings"
	"testing"

	"changesite/internal/build"
	"changesite/internal/diag"
	"changesite/internal/review/base"
	"changesite/internal/testkit"
)

const changelog = `## Unreleased
### Fixed
- Stop the hum of the dial (#8)

## 1.2.0 - 2025-06-01
### Added
- Turn the dial both ways (#6)
- Let the lamp glow in the dark

## 1.1.1 - 2025-04-01
### Fixed
- Mend the shade (#XXX)

## 1.1.0 - 2025-03-01
### Added
- Add a dimmer (#2)
- Add a longer cable (#3)
`

func TestEdits(t *testing.T) {
	repo := testkit.NewRepo(t, "lamp", testkit.Tree{"CHANGELOG.md": changelog})
	t.Chdir(repo.Dir)
	from, err := base.Find(t.Context(), "main", true)
	if err != nil {
		t.Fatal(err)
	}
	const hum, top, june = "- Stop the hum of the dial (#8)\n", "## Unreleased\n", "## 1.2.0 - 2025-06-01\n"
	for _, test := range []struct {
		name, old, with string
		counts, next    string // added, changed and removed
		warning         string
	}{
		{"a new note", hum, hum + "- Cool the bulb (#9)\n", "1 0 0", "1.2.1", ""},
		{"a new feature", hum, hum + "### Added\n- Blink (#9)\n", "1 0 0", "1.3.0", ""},
		{"a new heading", hum, hum + "### Packaging\n- Ship a box (#9)\n", "1 0 0", "1.2.1", ""},
		{"a typo", "longer cable", "longer cabel", "0 1 0", "1.2.1", ""},
		{"a typo without a PR", "lamp glow in", "lamp glows in", "0 1 0", "1.2.1", ""},
		{"a typo beside an old placeholder", "the shade", "the shades", "0 1 0", "1.2.1", ""},
		{"a cut", top, top + "\n## 1.2.1 - 2025-07-01\n", "0 1 0", "", ""},
		{"a backport on top", june, "## 1.1.2 - 2025-06-09\n- Cool the bulb (#9)\n\n" + june, "1 0 0", "1.2.1", ""},
		{"an old release in its place", "(#3)\n", "(#3)\n## 1.0.0 - 2025-01-01\n- Start\n", "1 0 0", "1.2.1", ""},
		{"an unreleased note withdrawn", hum, "", "0 0 1", "", ""},
		{"a break that opens a series", top, "## 2.0.1\n- BREAKING: Drop the cable\n", "1 1 0", "", ""},
		{"a scope", hum, hum + "- fixer: blink (#9)\n", "1 0 0", "1.2.1", ""},
		{"another note in its place", hum, "- Cool a bulb\n", "1 0 1", "1.2.1", ""},
		{"colours and code", hum, hum + "- Paint #000 on `#XXX` (#9)\n", "1 0 0", "1.2.1", ""},

		{"added to a shipped release", "(#6)\n", "(#6)\n- Blink (#9)\n", "1 0 0", "1.2.1", "8: this note is added to 1.2.0, which has shipped"},
		{"removed from one", "- Add a dimmer (#2)\n", "", "0 0 1", "1.2.1", `14: 1.1.0 has shipped, and loses 1 note: "Add a dimmer"`},
		{"a heading lost", june, "", "0 2 0", "1.2.0", "5: 1.2.0 has shipped, and loses 2 notes"},
		{"a misspelt kind", hum, hum + "### Secuirty\n- Lock it (#9)\n", "1 0 0", "1.2.1", `4: "Secuirty" looks like a misspelling of "Security"`},
		{"a misspelt label", hum, hum + "\nFeatuers:\n\n- Blink (#9)\n", "1 0 0", "1.2.1", `7: "Featuers" looks like a misspelling`},
		{"a misspelt type", hum, hum + "- faet: blink (#9)\n", "1 0 0", "1.2.1", `4: "faet" looks like a misspelling of "feat"`},
		{"a misspelt tag", hum, hum + "- [FIXD] Cool it (#9)\n", "1 0 0", "1.2.1", `4: "FIXD" looks like a misspelling of "Fixed"`},
		{"a placeholder", "(#8)", "([#8](https://example.org/pull/NNN))", "0 1 0", "1.2.1", `3: this note has the placeholder "pull/NNN"`},
		{"a number 0", hum, hum + "- Cool the bulb (#0000)\n", "1 0 0", "1.2.1", `4: this note has the placeholder "#0000"`},
		{"a repeat", hum, hum + hum, "1 0 0", "1.2.1", "4: this note repeats the one at CHANGELOG.md:3"},
		{"a shipped note again", hum, hum + "- Turn the dial both ways (#6)\n", "1 0 0", "1.2.1", "4: this note repeats one of 1.2.0"},
		{"a date far ahead", top, "## 1.2.1 - 2205-07-01\n", "0 1 0", "", "1: the date of 1.2.1, 2205-07-01, is more than three months ahead"},
		{"a date too early", top, "## 1.3.0 - 2024-07-01\n", "0 1 0", "", "1: 1.3.0 is dated 2024-07-01, before 1.2.0 of 2025-06-01"},
		{"a date too late", "2025-03-01", "2025-05-01", "0 0 0", "1.2.1", "14: 1.1.0 is dated 2025-05-01, after 1.1.1 of 2025-04-01"},
		{"a cut that goes backwards", top, "## 1.1.2 - 2025-07-01\n", "0 1 0", "", "1: the version goes backwards: 1.1.2 comes after 1.2.0"},
		{"a version that goes backwards", june, "## 0.3.0\n- Blink\n" + june, "1 0 0", "1.2.1", "5: the version goes backwards: 0.3.0 comes after 1.2.0"},
		{"a gap in an older series", june, "## 1.1.4\n- Blink\n" + june, "1 0 0", "1.2.1", "5: the version goes backwards"},
		{"a removal in a patch", top, "## 1.2.1\n### Removed\n- The old plug\n", "1 1 0", "", "3: this is a breaking change"},
		{"a break in a patch", top, "## 1.2.1 - 2025-07-01\n- BREAKING: Drop the cable\n", "1 1 0", "", "2: this is a breaking change, and 1.2.1 is a patch"},
	} {
		t.Run(test.name, func(t *testing.T) {
			testkit.WriteTree(t, repo.Dir, testkit.Tree{"CHANGELOG.md": strings.Replace(changelog, test.old, test.with, 1)})
			r, err := (&build.Build{}).Review(t.Context(), from)
			if err != nil {
				t.Fatal(err)
			}
			next := ""
			if len(r.Next) > 0 {
				next = r.Next[0].Version
			}
			if counts := fmt.Sprint(len(r.Added), len(r.Changed), len(r.Removed)); counts != test.counts || next != test.next {
				t.Errorf("got %s and next %q, want %s and %q", counts, next, test.counts, test.next)
			}
			warnings := r.Problems.Of(diag.Warning)
			if test.warning == "" && len(warnings) > 0 || test.warning != "" &&
				(len(warnings) != 1 || !strings.HasPrefix(fmt.Sprint(warnings[0].Line, ": ", warnings[0].Message), test.warning)) {
				t.Errorf("want %q, got:\n%v", test.warning, warnings)
			}
		})
	}
}
