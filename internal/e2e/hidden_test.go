package e2e

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"changesite/internal/testkit"
)

var (
	secretWord = regexp.MustCompile(`(?i)secret\w*`)
	shownWord  = regexp.MustCompile(`Shown\d+\b`)
)

// TestHiddenTextReachesNoOutput builds each project in testdata/hidden. No word that
// starts with "secret" may be in any output, and each that starts with "Shown" must be on a page.
func TestHiddenTextReachesNoOutput(t *testing.T) {
	t.Parallel()
	archives, err := filepath.Glob(filepath.Join("testdata", "hidden", "*.txtar"))
	if err != nil || len(archives) == 0 {
		t.Fatalf("found no project: %v", err)
	}
	for _, name := range archives {
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(name)
			if err != nil {
				t.Fatal(err)
			}
			files := testkit.Tree{}
			for _, file := range archive.Files {
				files[file.Name] = string(file.Data)
			}
			project, site := testkit.WriteTree(t, t.TempDir(), files), t.TempDir()
			mustSucceed(t, commandIn(t, project, binary(t), "build", "--base-url", "https://example.org/", "-o", site))
			outputs := testkit.ReadTree(t, site)
			outputs["export"] = mustSucceed(t, commandIn(t, project, binary(t), "export"))
			requireOnlyShown(t, string(txtar.Format(archive)), outputs)
		})
	}
}

func requireOnlyShown(t *testing.T, input string, outputs testkit.Tree) {
	t.Helper()
	onPages := map[string]bool{}
	for name, text := range outputs {
		if strings.HasSuffix(name, ".html") {
			for _, word := range shownWord.FindAllString(text, -1) {
				onPages[word] = true
			}
		}
		if found := secretWord.FindAllString(text, -1); found != nil && !strings.HasPrefix(name, "assets/") {
			t.Errorf("%s has %q", name, found)
		}
	}
	for _, word := range shownWord.FindAllString(input, -1) {
		if !onPages[word] {
			t.Errorf("%s is on no page", word)
		}
	}
}

func TestFilesThatGitIgnoresAreNotFound(t *testing.T) {
	t.Parallel()
	shown := testkit.Tree{
		".gitignore":              "*-internal.md\n*.security.md\n/releases/\n",
		"towncrier.toml":          "[tool.towncrier]\ndirectory = \"changelog.d\"\n",
		"CHANGELOG.md":            "## 1.1.0\n- Shown1\n",
		"changelog.d/1.bugfix.md": "Shown2",
		"docs/changelog/1.0.0.md": "## 1.0.0\n- Shown3\n",
	}
	repo := testkit.NewRepo(t, "widget", shown)
	testkit.WriteTree(t, repo.Dir, testkit.Tree{
		"CHANGELOG-internal.md":            "## 2.0.0\n- secret1\n",
		"changelog.d/2.security.md":        "secret2",
		"docs/changelog/3.0.0-internal.md": "## 3.0.0\n- secret3\n",
		"releases/4.0.0.md":                "## 4.0.0\n- secret4\n",
	})
	for _, source := range [][]string{nil, {"."}} {
		site := t.TempDir()
		said := mustSucceed(t, commandIn(t, repo.Dir, binary(t), append([]string{"build", "-o", site}, source...)...))
		if !strings.Contains(said, "CHANGELOG-internal.md: notice: skipped, as git ignores it") {
			t.Errorf("build %q said: %s", source, said)
		}
		requireOnlyShown(t, "Shown1 Shown2 Shown3", testkit.ReadTree(t, site))
	}
	for source, want := range map[string]string{"CHANGELOG-internal.md": "secret1", "releases": "secret4"} {
		if said := mustSucceed(t, commandIn(t, repo.Dir, binary(t), "export", source)); !strings.Contains(said, want) {
			t.Errorf("%s is not read when it is named: %s", source, said)
		}
	}
}
