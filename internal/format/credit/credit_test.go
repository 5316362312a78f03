package credit

import (
	"fmt"
	"strings"
	"testing"

	"changesite/internal/changelog"
	"changesite/internal/text/markdown"
)

var widget = changelog.NewRepository("https://github.com/acme/widget", "")

var creditCases = []struct{ line, rest, want string }{
	{"Turn (#1)", "Turn", "#1"},
	{"Turn (#1).", "Turn.", "#1"},
	{"Turn. #1 #2", "Turn.", "#1 #2"},
	{"Turn [GH-1]", "Turn", "#1"},
	{"Turn (pull request #1)", "Turn", "#1"},
	{"Turn (#1 by @a)", "Turn", "#1 @a"},
	{"Turn (#1, @a", "Turn", "#1 @a"},
	{"Turn. Thanks @a!", "Turn.", "@a"},
	{"*Turn (#1)*", "*Turn*", "#1"},
	{"Turn (abc1234)", "Turn", "abc1234"},
	{"Turn by @a in https://github.com/acme/widget/pull/1", "Turn", "#1 @a"},
	{"Turn (https://github.com/acme/widget/pull/1#issuecomment-22)", "Turn", "#1"},
	{"Turn ([#1](http://www.github.com/Acme/widget/pull/1))", "Turn", "#1"},
	{"Turn when wound by @a in #1", "Turn when wound", "#1 @a"},
	{"Turn when started by @a in #1", "Turn when started", "#1 @a"},
	{"Turn by @a (#1)", "Turn", "#1 @a"},
	{"Turn (#1, @a) [SIG Apps and Node]", "Turn", "#1 @a Apps Node"},
	{"Turn by @a with @b in #1", "Turn", "#1 @a @b"},
	{"Turn (#1) (abc1234, closes #2)", "Turn", "#1 abc1234 #2"},
	{"Turn #1 ([oiler[bot]](https://github.com/apps/oiler))", "Turn", "#1 @oiler[bot]"},
	{`Turn #1 ([oiler\[bot\]](https://github.com/apps/oiler))`, "Turn", "#1 @oiler[bot]"},
	{"Turn by @a ([merge request](acme/widget!1))", "Turn", "#1 @a"},
	{"Mend a bug https://github.com/acme/widget/pull/1", "Mend a bug", "#1"},
	{"Turn. PR #1 by @a.", "Turn.", "#1 @a"},
	{"Turn (#1) — thanks @a!", "Turn", "#1 @a"},
	{"Turn &nbsp;-&nbsp; by @a in #1 [<samp>(abc12)</samp>](https://github.com/acme/widget/commit/abc1234)", "Turn", "#1 @a abc1234"},
	{"修复旋钮 @a @b (#1)", "修复旋钮", "#1 @a @b"},

	{"支持 @import (#1)", "支持 @import", "#1"},
	{"Turn (with @media)", "Turn (with @media)", ""},
	{"Turn ([merge request](acme/gear!1))", "Turn ([merge request](acme/gear!1))", ""},
	{"Turn, see #1", "Turn, see #1", ""},
	{"Turn, reverting #1", "Turn, reverting #1", ""},
	{"Turn, relanded #1", "Turn, relanded #1", ""},
	{"Turn (issue #1)", "Turn (issue #1)", ""},
	{"Mend a leak reported by @a", "Mend a leak reported by @a", ""},
	{"Keep hooks registered by @listen (#1)", "Keep hooks registered by @listen", "#1"},
	{"Sort rules by @layer (#1)", "Sort rules by @layer", "#1"},
	{"Turn ([#1](https://github.com/stranger/widget/pull/1))", "Turn ([#1](https://github.com/stranger/widget/pull/1))", ""},
	{"Support @media", "Support @media", ""},
	{"Read PKCS#7", "Read PKCS#7", ""},
	{"Count to (1000000)", "Count to (1000000)", ""},
	{"Turn (https://github.com/acme/gear/pull/1)", "Turn (https://github.com/acme/gear/pull/1)", ""},
}

func TestCutCredit(t *testing.T) {
	for _, c := range creditCases {
		rest, found := Cut(c.line, widget)
		var parts []string
		for _, pr := range found.PRs {
			parts = append(parts, fmt.Sprint("#", pr.Number))
		}
		for _, author := range found.Authors {
			parts = append(parts, "@"+author)
		}
		for _, link := range found.Others {
			parts = append(parts, link.Label())
		}
		if got := strings.Join(append(parts, found.SIGs...), " "); rest != c.rest || got != c.want {
			t.Errorf("%q gives %q and %q, want %q and %q", c.line, rest, got, c.rest, c.want)
		}
	}
}

func FuzzCutCredit(f *testing.F) {
	for _, c := range creditCases {
		f.Add(c.line)
	}
	f.Add("[#1](https://github.com/acme/widget/pull/1) Thanks [@a](https://github.com/a)! - Turn")
	f.Fuzz(func(t *testing.T, line string) {
		rest, c := Cut(line, widget)
		if c.IsEmpty() && rest != line {
			t.Fatalf("no credit, but the text became %q", rest)
		}
		_, lead := CutLeading(line, widget)
		c.Add(lead)
		for _, pr := range c.PRs {
			if pr.Number <= 0 || !strings.Contains(line, fmt.Sprint(pr.Number)) || !markdown.IsSafeURL(pr.URL) {
				t.Fatalf("credits %+v", pr)
			}
		}
		for _, author := range c.Authors {
			if !strings.Contains(strings.ReplaceAll(line, `\`, ""), author) || strings.ContainsAny(author, `/\<>" `) {
				t.Fatalf("credits the author %q", author)
			}
		}
		for _, link := range c.Others {
			if !markdown.IsSafeURL(link.URL) {
				t.Fatalf("links to %q", link.URL)
			}
		}
	})
}
