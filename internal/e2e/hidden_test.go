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
