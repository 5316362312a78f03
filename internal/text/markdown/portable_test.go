package markdown

import "testing"

func TestPortable(t *testing.T) {
	whole := func(written string) string {
		if Scheme(written) != "" {
			return ""
		}
		return "https://x.test/" + written
	}
	for source, want := range map[string]string{
		"See [the guide](docs/a.md#b \"Guide\"), not `[x](y)`": "See [the guide](https://x.test/docs/a.md#b \"Guide\"), not `[x](y)`",
		"[![Shot](a.png)](a.png) [b](<c d.md>)":                "[![Shot](https://x.test/a.png)](https://x.test/a.png) [b](<https://x.test/c%20d.md>)",
		`<img src="a.png" width=9> <a href='b'>c</a>`:          `<img src="https://x.test/a.png" width=9> <a href='https://x.test/b'>c</a>`,
		"Use <node-name>, <b> and `<nil>` with <kbd>K</kbd>":   "Use \\<node-name>, \\<b> and `<nil>` with <kbd>K</kbd>",
		"<script>alert(1)</script> <img src=x onerror=y>":      "\\<script>alert(1)\\</script> \\<img src=x onerror=y>",
		"<div\nnever closed":                                   "\\<div never closed",
		"[a](javascript:b) <javascript:c>":                     "\\[a](javascript:b) \\<javascript:c>",
		"One\ntwo `three`\n[four](https://x.test/)  \nfive":    "One two `three` [four](https://x.test/)  \nfive",
		"> [!NOTE]\n> One\n> two\n\n```\na\n<b>\n```":          "> [!NOTE]\n> One two\n\n```\na\n<b>\n```",
	} {
		if got := Portable(source, whole); got != want {
			t.Errorf("%q gives\n%q, want\n%q", source, got, want)
		}
	}
}
