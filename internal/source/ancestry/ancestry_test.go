package ancestry

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"changesite/internal/source/git"
	"changesite/internal/testkit"
)

func TestPicksOfPRs(t *testing.T) {
	// #1 is a merge of two commits, and #2 a squash.
	const main = "a; @topic a; b; c; @main; Merge pull request #1 from x/topic<c; Fix (#2); @release a; "
	const side = main + "@side a; "
	for name, test := range map[string]struct{ steps, want string }{
		"a branch's name":   {side + "d; @release; Merge pull request #9 from x/automated-cherry-pick-of-#1-upstream-release-1.0<d", "9<1"},
		"two in one":        {side + "d; @release; Merge pull request #9 from x/automated-cherry-pick-of-#1-#2-release-1.0<d", "9<1 9<2"},
		"a bot's branch":    {side + "d; @release; Merge pull request #9 from bot/cherry-pick-2-to-release-1.0<d", "9<2"},
		"a version's name":  {side + "d; @release; Merge pull request #9 from x/backport-1-0<d", ""},
		"its revert":        {side + "d; @release; Merge pull request #9 from x/revert-8-automated-cherry-pick-of-#1-release-1.0<d", ""},
		"an update of it":   {side + "d; @release; Merge branch 'release' into cherry-pick-of-#1<d", ""},
		"all its commits":   {side + "b^; c^; @release; Merge pull request #9 from x/side<c^", "9<1"},
		"part of a PR":      {side + "b^; @release; Merge pull request #9 from x/side<b^", ""},
		"a squash":          {side + "Fix (#2)^; @release; Merge pull request #9 from x/side<Fix (#2)^", "9<2"},
		"mostly other work": {side + "Fix (#2)^; d; e; @release; Merge pull request #9 from x/side<e", ""},
		"also picked without a PR": {
			side + "Fix (#2)^; @release; Merge pull request #9 from x/side<Fix (#2)^; @older a; Fix (#2)^", "9<2",
		},
	} {
		g, err := Read(t.Context(), git.Repository{Dir: testkit.Commits(t, test.steps).Dir})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, pick := range g.Picks() {
			if pick.Backport.PR != 0 && pick.Original.PR != 0 && pick.Backport.PR != pick.Original.PR {
				got = append(got, fmt.Sprint(pick.Backport.PR, "<", pick.Original.PR))
			}
		}
		if slices.Sort(got); strings.Join(slices.Compact(got), " ") != test.want {
			t.Errorf("%s: got %v, want %s", name, got, test.want)
		}
	}
}

func TestPicksOfCommits(t *testing.T) {
	repo := testkit.Commits(t, "a; b; @release a; b^")
	g, err := Read(t.Context(), git.Repository{Dir: repo.Dir})
	if err != nil {
		t.Fatal(err)
	}
	want := []Pick{{Work{Commit: repo.Git("rev-parse", "release")}, Work{Commit: repo.Git("rev-parse", "main")}, repo.Git("rev-parse", "release")}}
	if got := g.Picks(); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestNamedPR(t *testing.T) {
	for message, want := range map[string]int{
		"Fix a leak (#5) (#9)":       9,
		"Fix a leak (#5 and others)": 0,
		"Merge branch 'a' into 'main'\n\nFix a leak\n\nSee merge request group/name!12\n": 12,
	} {
		subject, body, _ := strings.Cut(message, "\n")
		if got := namedPR(subject, body, true); got != want {
			t.Errorf("%q: got %d, want %d", message, got, want)
		}
	}
}

func TestTagsOfAnyKind(t *testing.T) {
	repo := testkit.Commits(t, "a =v1; b")
	repo.Git("tag", "--message=Second", "v2", "main")
	repo.Git("tag", "--message=A key", "key", "main:README")
	g, err := Read(t.Context(), git.Repository{Dir: repo.Dir})
	if err != nil {
		t.Fatal(err)
	}
	if v1, v2 := g.Tag("v1"), g.Tag("v2"); g.Tag("key") != nil || g.Tag("") != nil || !v2.Descends(v1) || v1.Descends(v2) {
		t.Errorf("got %v", g.byTag)
	}
}

func TestAShallowCloneTellsNothing(t *testing.T) {
	repo, clone := testkit.Commits(t, "a =v1; b; c =v2"), filepath.Join(t.TempDir(), "clone")
	repo.Git("clone", "--depth=1", repo.URL(), clone)
	if _, err := Read(t.Context(), git.Repository{Dir: clone}); !errors.Is(err, ErrShallow) {
		t.Errorf("got %v", err)
	}
}
