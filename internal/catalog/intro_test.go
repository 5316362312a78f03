package catalog_test

import (
	"strings"
	"testing"

	"changesite/internal/catalog"
	"changesite/internal/config"
	"changesite/internal/testkit/fixture"
	"changesite/internal/testkit/inferred"
)

func TestIntroIsWhatTheAuthorWantsReadFirst(t *testing.T) {
	for body, want := range map[string]string{
		"Back up first.\n\n- A\n\nThat is all for today, dear readers.":                           "Back up first.",
		"Released on May 13th, 2025. [Full Changelog](https://a.example/compare/v1...v2)\n\n- A":  "",
		"[Migration guide](docs/move.md)\n\n### Fixed\n\nThese bugs:\n\n- A":                      "Migration guide",
		"### Fixed\n\n- A\n\n### Highlights\n\n- Boards\n\n### Contributors\n\nThanks to you all": "Highlights|Boards",
		"### Added\n\n- A\n\n### Breaking changes\n\nThe old log cannot be read.":                 "Breaking changes|The old log cannot be read.",
		"No changes since 2.0.0-rc.1.":                        "",
		"### Known issues\n\nIt is slow.\n\n### Fixed\n\n- A": "",
	} {
		var got []string
		if intro := catalog.Intro(fixture.Product(t, "## 2.0.0\n\n"+body+"\n").Releases[0]); intro != nil {
			for section := range intro.All() {
				got = append(got, section.Name())
				for _, block := range section.Blocks {
					if block.Prose != nil {
						got = append(got, block.Prose.Body.Plain)
					}
				}
			}
		}
		if got := strings.TrimPrefix(strings.Join(got, "|"), "|"); got != want {
			t.Errorf("the introduction of\n%s\nis %q, want %q", body, got, want)
		}
	}
}

func TestNotableChangesComeFirstAndDocumentationLast(t *testing.T) {
	c := inferred.Catalog(fixture.Product(t, `## 2.0.0
### Notable Changes
- **doc**: add a helper to the team (#1)
- **wick**: burn longer (#2)
### Commits
- **doc**: mend a typo (#3)
- **shade**: keep the tint (#4)
`), &config.Config{})
	var got []string
	for _, run := range c.Grouped(c.Changes) {
		got = append(got, run.Title)
	}
	if got, want := strings.Join(got, ", "), "Notable changes, Other changes, Documentation"; got != want {
		t.Errorf("the groups are %s, want %s", got, want)
	}
}
