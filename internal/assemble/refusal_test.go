package assemble

import (
	"fmt"
	"strings"
	"testing"

	"changesite/internal/diag"
)

func requireRefusal(t *testing.T, name, text, want string) {
	t.Helper()
	_, problems := readText(name, text)
	errs := problems.Of(diag.Error)
	if len(errs) != 1 || !strings.HasPrefix(errs[0].Error(), name+want) || errs[0].Hint == "" {
		t.Errorf("got %.300q, want one error with a hint that starts %q", errs.Error(), name+want)
	}
}

func TestLimits(t *testing.T) {
	many := strings.Repeat
	for _, c := range []struct{ name, body, want string }{
		{"nested lists", many("- ", 100_000) + "a", ":2: lists or quotes are nested more than 50 deep"},
		{"nested quotes", many(">", 100_000) + "a", ":2: lists or quotes are nested more than 50 deep"},
		{"open links on a line", many("[a](b", 100_000), ":2: the line is over the limit of 64 KiB"},
		{"open links on many lines", many("[a](b\n", 100_000), ":202: the paragraph has more than 200 unclosed brackets"},
		{"emphasis", many("*a ", 5001), ":2: the paragraph has more than 5000 marks"},
		{"long paragraph", many(many("a", 1023)+"\n", 257), ":257: the paragraph is over the limit of 256 KiB"},
		{"long note", "- a\n" + many("\n  "+many("a", 1024)+"\n", 256), ":2: the note is over the limit of 256 KiB"},
		{"lines", many("\n", 100_000), ":100001: the file is over the limit of 100000 lines"},
		{"headings", many("### a\n\n", 10_000), ":20000: the file is over the limit of 10000 headings"},
		{"table cells", many("a|", 5000) + "\n" + many("-|", 5000) + many("\na", 1000), ":63: the file is over the limit of 300000 pieces"},
		{"dense paragraphs", many("- "+many("a*_", 2400)+"\n", 100), ":13: the paragraphs up to here are too long"},
		{"reference links", "\n" + many("[a] ", 5000) + "\n\n[a]: /" + many("b", 2000), ":3: the reference links are over the limit of 8 MiB"},
		{"repeats", many("## 1.0.0\n", 101), ":102: 1.0.0 is listed more than 100 times"},
	} {
		t.Run(c.name, func(t *testing.T) { requireRefusal(t, "a.md", "## 1.0.0\n"+c.body, c.want) })
	}
}

func TestLinkDefinitionsAreNoParagraph(t *testing.T) {
	text := []byte("## 1.0.0\n- Turn ([#3000])\n\n")
	for n := 1; n <= 3000; n++ {
		text = fmt.Appendf(text, "[#%d]: https://github.com/acme/widget_kit/pull/%[1]d \"PR by @a_b (merged 2024-01-01)\"\n", n)
	}
	products, problems := readText("a.md", string(text))
	if problems != nil || !products[0].Releases[0].Notes[0].Credits(3000) {
		t.Errorf("got %s", describe(products, problems))
	}
}

func TestPlainReleasesCountAsHeadings(t *testing.T) {
	requireRefusal(t, "a.md", strings.Repeat("1.0.0\n\n", 10_001), ":20001: the file is over the limit of 10000 headings")
}

func TestNamedFileWithoutRelease(t *testing.T) {
	requireRefusal(t, "a.md", "# Notes\n- Turn.", ": found no release: no heading names a version")
	requireRefusal(t, "a.md", "# Notes\n", ": the file has no release and no notes")
	requireRefusal(t, "a.json", `{"1": {"text": "Turn."}}`, ": found no release: these notes do not say which version")
	requireRefusal(t, "a.json", `{}`, ": the file has no notes")
}

func TestBadKrelJSON(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"1\": {\"text\": \"a\",}\n}": ":2: not krel JSON: invalid character '}'",
		"{\n\"1\": {\"text\": \"a\"}":     ":2: not krel JSON: unexpected end",
		"{\n\n\"1\": {\"sigs\": 5}}":      ":3: not krel JSON: unexpected number for sigs",
		`{"a": {"text": "a"}}`:            ":1: not krel JSON: a note has no pr_number",
		`12`:                              ":1: not krel JSON: it holds no object",
	} {
		requireRefusal(t, "a.json", text, want)
	}
}
