package main

import (
	"path/filepath"
	"testing"

	"changesite/internal/testkit"
)

func TestReplaysEachCommit(t *testing.T) {
	repo := testkit.NewRepo(t, "widget", testkit.Tree{"CHANGELOG.md": "Nothing yet.\n"})
	for _, text := range []string{
		"## Unreleased\n- Add dark mode.\n- Add support for Python 3.12.\n- Withdrawn\n",
		"## Unreleased\n- Drop support for Python 3.8.\n## 1.0.0\n- Added dark mode.\n- Add support for Python 3.12.\n",
	} {
		repo.Commit(testkit.Tree{"CHANGELOG.md": text})
	}
	got, err := replay(t.Context(), filepath.Join(repo.Dir, "CHANGELOG.md"), 10, t.Output())
	if want := (score{builds: 2, failed: 1, links: 6, changed: 2, guessed: 1}); err != nil || got != want {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestJudgesALink(t *testing.T) {
	own, other := &note{text: "Add dark mode", prs: []int{1}}, &note{text: "Drop Python 3.8"}
	for name, c := range map[string]struct {
		heir, target         *note
		guessed, dead, wrong bool
	}{
		"kept":                   {heir: own, target: own},
		"lost":                   {heir: own, dead: true},
		"misled":                 {heir: own, target: other, dead: true, wrong: true},
		"misled by a guess":      {heir: own, target: other, guessed: true, dead: true},
		"removed":                {},
		"removed, and taken":     {target: other, wrong: true},
		"split":                  {heir: &note{text: "Add"}, target: &note{text: "dark mode", prs: []int{1}}},
		"rewritten under its PR": {target: &note{text: "A theme for the night", prs: []int{1}}},
	} {
		l := link{note: own}
		if l.follow(c.heir, c.target, c.guessed); l.dead != c.dead || l.wrong != c.wrong {
			t.Errorf("%s: got %+v", name, l)
		}
	}
}
