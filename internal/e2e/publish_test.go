package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"changesite/internal/testkit"
)

const historyFile = "changesite-manifest.json"

// commandIn prepares a program to run in dir, for at most as long as the test.
func commandIn(tb testing.TB, dir, program string, args ...string) *exec.Cmd {
	tb.Helper()
	cmd := exec.CommandContext(tb.Context(), program, args...)
	cmd.Dir = dir
	return cmd
}

func mustSucceed(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, output)
	}
	return string(output)
}

// mustFail requires exit code 1, and a message that holds want.
func mustFail(t *testing.T, cmd *exec.Cmd, want string) {
	t.Helper()
	output, _ := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != 1 || !strings.Contains(string(output), want) {
		t.Fatalf("%s: got %v, want exit code 1 and %q in:\n%s", cmd, cmd.ProcessState, want, output)
	}
}

func mustHold(t *testing.T, file, want string) {
	t.Helper()
	if text, err := os.ReadFile(file); err != nil || !strings.Contains(string(text), want) {
		t.Fatalf("%s lacks %q (error %v)", file, want, err)
	}
}

// edition returns a changelog with a release of that many notes for each minor
// version. An edition without a version unpublishes its pages.
func edition(notes int, minors ...int) string {
	var text strings.Builder
	for _, minor := range minors {
		fmt.Fprintf(&text, "## v1.%d.0\n\n", minor)
		for n := range notes {
			pr := minor*1000 + n
			fmt.Fprintf(&text, "- Add option `o%d` ([#%d](https://github.com/acme/widget/pull/%d))\n", pr, pr, pr)
		}
		text.WriteString("\n")
	}
	return text.String()
}

// buildEdition prepares a build of changelog into site.
func buildEdition(t *testing.T, changelog, site string, args ...string) *exec.Cmd {
	t.Helper()
	dir := testkit.WriteTree(t, t.TempDir(), testkit.Tree{"CHANGELOG.md": changelog})
	return commandIn(t, dir, binary(t), append([]string{"build", "CHANGELOG.md", "-o", site}, args...)...)
}

// siteAfter returns what undisturbed builds of the changelogs leave in a folder.
func siteAfter(t *testing.T, changelogs ...string) testkit.Tree {
	t.Helper()
	site := t.TempDir()
	for _, changelog := range changelogs {
		mustSucceed(t, buildEdition(t, changelog, site))
	}
	return testkit.ReadTree(t, site)
}

func TestPublishWithHistoryFromTheLiveSite(t *testing.T) {
	t.Parallel()
	before, after := edition(2, 2, 1), edition(2, 3, 2)
	live := t.TempDir()
	address := testkit.Pages(t, live, "/widget/")

	mustSucceed(t, buildEdition(t, before, live, "--previous", address)) // a 404
	testkit.RequireTree(t, live, siteAfter(t, before))

	next := t.TempDir()
	mustSucceed(t, buildEdition(t, after, next, "--previous", address))
	mustHold(t, filepath.Join(next, "releases", "v1.1.0", "index.html"), "pr-1001")
	testkit.RequireTree(t, next, siteAfter(t, before, after))

	for status, want := range map[int]string{http.StatusInternalServerError: "500", http.StatusOK: historyFile} {
		broken := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, "<html>Please log in", status)
		}))
		last := testkit.ReadTree(t, live)
		mustFail(t, buildEdition(t, after, live, "--previous", broken.URL), want)
		broken.Close()
		testkit.RequireTree(t, live, last)
	}
}

func TestPublishFromABranch(t *testing.T) {
	t.Parallel()
	before, after := edition(2, 2, 1), edition(2, 3, 2)
	branch := testkit.NewRepo(t, "site", testkit.Tree{"CNAME": "notes.example.com"})
	mustSucceed(t, buildEdition(t, before, branch.Dir))
	branch.Commit(nil)

	clone := t.TempDir()
	branch.Git("clone", branch.URL(), clone)
	mustSucceed(t, buildEdition(t, before, clone))
	if status := branch.Git("-C", clone, "status", "--porcelain", "--ignored"); status != "" {
		t.Fatalf("an unchanged build changed the clone:\n%s", status)
	}
	mustSucceed(t, buildEdition(t, after, clone))
	if err := os.RemoveAll(filepath.Join(clone, ".git")); err != nil {
		t.Fatal(err)
	}
	want := siteAfter(t, before, after)
	_, hasNoJekyll := want[".nojekyll"]
	if _, hasIgnore := want[".gitignore"]; hasIgnore || !hasNoJekyll {
		t.Error("a site needs a .nojekyll and no .gitignore")
	}
	want["CNAME"] = "notes.example.com"
	testkit.RequireTree(t, clone, want)
}

func TestPublishDatesFromTags(t *testing.T) {
	t.Parallel()
	repo := testkit.NewRepo(t, "widget", testkit.Tree{
		"CHANGELOG.md": "## v1.3.0 - 2023-03-03\n\n- Third.\n\n## v1.2.0\n\n- Second.\n\n## v1.1.0\n\n- First.\n",
	})
	repo.Date = "2021-01-01T23:30:00-08:00"
	for _, tag := range []string{"v1.1.0", "v1.2.0", "v1.3.0"} {
		repo.Git("tag", "--message=Release", tag)
	}
	const dates = "dates:\n  v1.2.0: 2022-02-02\n"
	dir := testkit.WriteTree(t, t.TempDir(), testkit.Tree{
		"remote.yaml": fmt.Sprintf("%ssources:\n  - git: %q\n    ref: main\n    paths: ['*.md']\n", dates, repo.URL()),
		"local.yaml":  fmt.Sprintf("%ssources: [%q]\n", dates, repo.Dir),
	})
	cache := "CHANGESITE_CACHE=" + t.TempDir()
	command := func(args ...string) *exec.Cmd {
		cmd := commandIn(t, dir, binary(t), args...)
		cmd.Env = append(cmd.Environ(), cache)
		return cmd
	}
	requireDates := func(args ...string) {
		t.Helper()
		site := t.TempDir()
		mustSucceed(t, command(append([]string{"build", "-o", site}, args...)...))
		for version, date := range map[string]string{"v1.1.0": "2021-01-01", "v1.2.0": "2022-02-02", "v1.3.0": "2023-03-03"} {
			mustHold(t, filepath.Join(site, "releases", version, "index.html"), date)
		}
	}
	mustFail(t, command("check", "--offline", repo.URL()), "--offline")
	mustSucceed(t, command("check", repo.URL()))
	requireDates("-c", "local.yaml")
	requireDates("-c", "remote.yaml")
	if err := os.RemoveAll(repo.Dir); err != nil {
		t.Fatal(err)
	}
	requireDates("-c", "remote.yaml", "--offline")
}
