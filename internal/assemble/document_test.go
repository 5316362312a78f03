package assemble

import (
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/diff"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/config"
	"changesite/internal/format"
	"changesite/internal/format/parser"
	"changesite/internal/source"
)

func releasePage(tag, day, text string) format.Document {
	v, _ := version.Parse(tag)
	date, _ := time.Parse(time.DateOnly, day)
	return format.Document{
		File: &changelog.File{Name: "page " + tag}, Text: text, Read: parser.Read, Extent: format.OneRelease,
		Standing: format.Standing{Authority: format.ReleasePage, FillsGaps: true}, Head: format.Head{Version: v, Date: date},
	}
}

func fragment(text string) format.Document {
	return format.Document{
		File: &changelog.File{Name: "fragment"}, Text: text, Read: parser.Read,
		Extent: format.PartOfRelease, Head: format.Head{Version: version.Unreleased},
	}
}

func filesOf(dirsAndTexts ...string) (set source.Set) {
	for i := 0; i < len(dirsAndTexts); i += 2 {
		set.Files = append(set.Files, source.File{Name: "CHANGELOG.md", Path: "CHANGELOG.md", Dir: dirsAndTexts[i], Text: dirsAndTexts[i+1]})
	}
	return set
}

func requireRead(t *testing.T, want string, sources ...Source) {
	t.Helper()
	if d := diff.Diff("want", []byte(want[1:]), "got", []byte(describe(Read(sources, &config.Config{})))); d != nil {
		t.Errorf("%s", d)
	}
}

func TestReleasePagesFillGaps(t *testing.T) {
	var pages Source
	pages.Documents = []format.Document{
		releasePage("v1.2.0", "2024-03-01", "## 1.2.0\n- Spin.\n## 1.0.0 users\nRead on."),
		releasePage("v1.1.1", "2024-02-02", ""),
		releasePage("v1.1.0", "2024-02-01", "- Tilted."),
		releasePage("v1.0.0", "2024-01-09", "- Turned."),
	}
	requireRead(t, `
product widget
v1.2.0 2024-03-01
  - "Spin."
  § "1.0.0 users"
    prose "Read on."
v1.1.1 2024-02-02
1.1.0 2024-02-01
  - "Tilt."
1.0.0 2024-01-01
  - "Turn."
`, pages, Source{Set: filesOf("/widget", "## 1.1.0\n- Tilt.\n## 1.0.0 - 2024-01-01\n- Turn.")})
}

func TestPartsJoinTheirRelease(t *testing.T) {
	widget := Source{Set: filesOf("/widget", "## Unreleased\n### Fixed\n- Turn.")}
	widget.Documents = []format.Document{fragment("### Added\n- Spin."), fragment("### Fixed\n- Tilt."), fragment("- Loose.")}
	requireRead(t, `
product widget
Unreleased
  - "Loose."
  § "Fixed"
    - "Turn." kind:bug
    - "Tilt." kind:bug
  § "Added"
    - "Spin." kind:feature
`, widget)
}
