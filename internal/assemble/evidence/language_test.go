package evidence

import (
	"testing"

	"changesite/internal/source"
)

func TestAPageWithoutReleasesIsNoOriginal(t *testing.T) {
	originals := Translations([]source.File{
		{Path: "docs/en/changelog.md", Text: "# Changelog\n\nSee the Japanese one.\n"},
		{Path: "docs/de/changelog.md", Text: "## 1.0.0\n- Drehen.\n"},
		{Path: "docs/ja/changelog.md", Text: "## 1.1.0\n- 左へ。\n## 1.0.0\n- 回す。\n"},
	})
	if len(originals) != 1 || originals["docs/de/changelog.md"].Path != "docs/ja/changelog.md" {
		t.Errorf("got %v, want only the German file, as a translation of the Japanese one", originals)
	}
}
