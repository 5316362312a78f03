package assemble

import "testing"

func TestNameInHeading(t *testing.T) {
	for text, want := range map[string]string{
		"# Widget changelog":                        "Widget",
		"# The Blue Widget Change Log":              "Blue Widget",
		"# Widget's release history":                "Widget",
		"# Release notes for `widget.js`":           "widget.js",
		"<!-- generated -->\n# Changelog - Widget":  "Widget",
		"======\nWidget news\n======":               "Widget",
		"---\nlayout: page\n---\n= Widget: Changes": "Widget",
		"# Changelog":                               "",
		"# The changelog":                           "",
		"# Release history":                         "",
		"# Full changelog":                          "",
		"# Breaking changes":                        "",
		"# Changelog for v2.1":                      "",
		"# 1.1.0\n# Widget changes":                 "",
	} {
		if got := nameInHeading([]string{text + "\n\n## 1.0.0\n- First\n"}); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
