package catalog

import (
	"fmt"
	"strings"
	"testing"

	"changesite/internal/testkit/fixture"
)

func TestSpans(t *testing.T) {
	const nothing = "## Dependencies\n### Changed\n_Nothing has changed._\n"
	list := func(from, to string) string {
		return "## Dependencies\n### Changed\n- example.org/a: " + from + " → " + to + "\n"
	}
	for name, test := range map[string]struct{ text, want string }{
		"it carries on": {"# 1.1.0\n" + nothing + "# 1.0.1\n" + nothing + "# 1.0.0\n" + list("v1.0", "v2.0"), "1.0.0-1.1.0 v2.0"},
		"a second list": {"# 1.1.0\n" + nothing + "# 1.0.0\n" + list("v1.0", "v2.0") + list("v1.0", "v2.1"), "1.0.0-1.1.0 v2.1"},
		"a second list removes it": {
			"# 1.1.0\n" + nothing + "# 1.0.0\n" + list("v1.0", "v2.0") + "## Dependencies\n### Removed\n- example.org/a: v1.0\n", "1.0.0-1.1.0 ",
		},
		"until a gap":       {"# 1.2.0\n" + nothing + "# 1.1.0\n- New\n# 1.0.0\n" + list("v1.0", "v2.0"), "1.1.0-1.2.0 ?; 1.0.0-1.0.0 v2.0"},
		"a missing release": {"# 1.2.0\n## Changelog since 1.1.0\n" + nothing + "# 1.0.0\n" + list("v1.0", "v2.0"), "1.2.0-1.2.0 ?; 1.0.0-1.0.0 v2.0"},
		"a gap on a branch": {
			"# 1.1.0\n## Changelog since 1.0.0\n" + nothing + "# 1.0.1\n- Fix\n# 1.0.0\n" + list("v1.0", "v2.0"),
			"1.1.0-1.1.0 v2.0; 1.0.1-1.0.1 ?; 1.0.0-1.0.0 v2.0",
		},
		"a later list disagrees": {
			"# 1.2.0\n" + list("v3.0", "v4.0") + "# 1.1.0\n" + nothing + "# 1.0.0\n" + list("v1.0", "v2.0"),
			"1.2.0-1.2.0 v4.0; 1.1.0-1.1.0 ?; 1.0.0-1.0.0 v2.0",
		},
		"a shorter hash agrees": {
			"# 1.2.0\n" + list("abc1234", "v4.0") + "# 1.1.0\n" + nothing + "# 1.0.0\n" + list("v1.0", "v0.0.0-2019-abc1234def"),
			"1.2.0-1.2.0 v4.0; 1.0.0-1.1.0 v0.0.0-2019-abc1234def",
		},
		"a list that starts from a pre-release": {"# 1.0.0\n## Changelog since 1.0.0-rc.1\n" + nothing + "# 1.0.0-rc.1\n" + list("v1.0", "v2.0"), "1.0.0-1.0.0 v2.0"},
		"one that sums it up":                   {"# 1.0.0\n" + nothing + "# 1.0.0-rc.1\n" + list("v1.0", "v2.0"), "1.0.0-1.0.0 ?"},
	} {
		c := catalogOf(fixture.Product(t, test.text))
		var spans []string
		for _, span := range c.Spans(c.Modules[0]) {
			if span.Source == nil {
				span.Version = "?"
			}
			spans = append(spans, fmt.Sprint(span.First.Version, "-", span.Last.Version, " ", span.Version))
		}
		if got := strings.Join(spans, "; "); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}
