package e2e

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"changesite/internal/testkit"
)

// The words of the backport are nothing like its original's, and no date says that
// v1.0.1 was made on a branch.
func TestGitTellsOfBackportsAndBranches(t *testing.T) {
	t.Setenv("CHANGESITE_CACHE", t.TempDir())
	repo := testkit.Commits(t, "Start =v1.0.0; Close sockets (#1); @release Start; Own fix; @pick Own fix; Port it; @release; "+
		"Merge pull request #2 from bo/automated-cherry-pick-of-#1-release-1.0<Port it =v1.0.1; @main; Add a console =v1.1.0")
	evidence := repo.Git("rev-parse", "v1.0.1")
	files := testkit.Tree{"CHANGELOG.md": "# v1.1.0\n- Idle sockets are closed (#1)\n- A console (#4)\n" +
		"# v1.0.1\n- The broker stops leaking (#2)\n- A fix for this branch (#3)\n# v1.0.0\n- First\n"}
	testkit.WriteTree(t, repo.Dir, files)
	repo.Git("add", ".")
	repo.Git("commit", "-m", "Write the changelog")
	repo.Git("config", "uploadpack.allowFilter", "true")

	remote := "file://" + filepath.ToSlash(repo.Dir)
	for _, test := range []struct {
		source  []string
		withGit bool
	}{
		{[]string{testkit.WriteTree(t, t.TempDir(), files)}, false},
		{[]string{repo.Dir}, true},
		{[]string{remote}, true},
		{[]string{remote, "--offline"}, true},
	} {
		want := []string{"brings 2 changes"}
		if test.withGit {
			want = []string{"brings 1 change", "Already in v1.0.1", "not listed for v1.1.0"}
		}
		diff := changesite(t, append([]string{"diff", "v1.0.1", "v1.1.0"}, test.source...)...)
		if !slices.Equal(regexp.MustCompile(`brings \d changes?|Already in \S+|not listed for \S+`).FindAllString(string(diff), -1), want) {
			t.Errorf("%v: want %q in\n%s", test.source, want, diff)
		}
		check, err := exec.Command(binary(t), append([]string{"check"}, test.source...)...).CombinedOutput()
		if err != nil || strings.Contains(string(check), "the history is a guess") == test.withGit {
			t.Errorf("%v: check says %v\n%s", test.source, err, check)
		}
	}
	site := t.TempDir()
	changesite(t, "build", repo.Dir, "-o", site)
	if page := readPage(t, site, "pr/2"); !strings.Contains(page, "matched by git") || !strings.Contains(page, evidence[:10]) {
		t.Errorf("the backport's page does not name commit %s:\n%s", evidence, page)
	}
}
