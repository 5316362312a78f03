package notes_test

import (
	"fmt"
	"strings"
	"testing"

	"changesite/internal/build"
	"changesite/internal/export/notes"
	"changesite/internal/testkit"
)

func TestLongReleaseKeepsWhatIsMostPressing(t *testing.T) {
	var text strings.Builder
	text.WriteString("## 2.0.0\n\nBack up first.\n\n### Documentation\n- Reword the manual\n\n### Fixed\n")
	for i := range 1500 {
		fmt.Fprintf(&text, "- Mend the w%d pool, which lost track of its workers when the lamp was dimmed twice in a row\n", i)
	}
	text.WriteString("\n### Security\n- Fix CVE-2025-1111\n\n### Breaking changes\n- Drop the cable\n")
	t.Chdir(testkit.WriteTree(t, t.TempDir(), testkit.Tree{"CHANGELOG.md": text.String()}))
	b := build.Build{Options: build.Options{BaseURL: "https://acme.test/"}}
	if err := b.Load(t.Context()); err != nil {
		t.Fatal(err)
	}
	release, err := notes.Find(b.Products, "latest")
	if err != nil {
		t.Fatal(err)
	}
	got := release.Markdown()
	if len(got) > 125_000 || len(got) < 124_000 || strings.Contains(got, "Documentation") {
		t.Errorf("got %d characters, starting:\n%.400s", len(got), got)
	}
	left := fmt.Sprintf("[The full notes](https://acme.test/releases/2.0.0/) have %d more notes", 1501-strings.Count(got, "- Mend"))
	for _, want := range []string{left, "Back up first.", "### Security\n\n- Fix CVE-2025-1111", "### Breaking changes\n\n- Drop the cable"} {
		if !strings.Contains(got, want) {
			t.Errorf("it lacks %q, and starts:\n%.400s", want, got)
		}
	}
}
