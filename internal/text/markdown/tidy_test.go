package markdown

import (
	"fmt"
	"strings"
	"testing"

	"changesite/internal/diag"
)

// sketch gives each line that is not blank as "number kind level text".
func sketch(lines []Line) string {
	var parts []string
	for _, l := range lines {
		kind := [...]string{Continuation: "more", BlockStart: "block", Heading: "h", Item: "item", Rule: "rule"}[l.Kind]
		if l.Level > 0 {
			kind += fmt.Sprint(l.Level)
		}
		if l.Code {
			kind += "+code"
		}
		if !l.IsBlank() {
			parts = append(parts, fmt.Sprintf("%d %s %s", l.Number, kind, l.Text))
		}
	}
	return strings.Join(parts, "; ")
}

func TestLines(t *testing.T) {
	for _, c := range []struct{ name, text, want, warning string }{
		{"bullets", "* a\n+ b\n•c\n\t- d\n\t- e\nf", "1 item1 - a; 2 item1 - b; 3 item1 - c; 4 item2     - d; 5 item2     - e; 6 more f", ""},
		{"paragraphs", "a\nb\n\n\n\nc\n\n***", "1 block a; 2 more b; 6 block c; 8 rule ***", ""},
		{"underline that a formatter split", "- a\n\n  1.0.0 (2024-01-02)\n\n---", "1 item1 - a; 3 h2 1.0.0 (2024-01-02)", ""},
		{"wrapped version above a rule", "- Bump to\n  1.0.0\n\n---", "1 item1 - Bump to; 2 more   1.0.0; 4 rule ---", ""},
		{"underline after a list", "- a\n1.0\n===", "1 item1 - a; 2 h1 1.0", ""},
		{"overline", "---\n1.0\n---\na", "2 h2 1.0; 4 block a", ""},
		{"rule after a sentence", "Done.\n---", "1 block Done.; 2 rule ---", ""},
		{"tight and HTML headings", "##1.0\n<h3 id=a>b</h3>\n#12 c", "1 h2 1.0; 2 h3 b; 3 block #12 c", ""},
		{"HTML heading in code", "    <h1>a</h1>", "1 block+code     <h1>a</h1>", ""},
		{"wrappers", "<details>\n<summary>a</summary>\n</details>", "2 block <b>a</b>", ""},
		{"details in a note", "- a\n  <details><p>\n  <summary>b</summary>\n  </p></details>", "1 item1 - a; 2 more   <details>; 3 more   <summary>b</summary>; 4 more   </details>", ""},
		{"heading in a summary", "<details><summary><h3>a</h3></summary>\n- b\n\n<summary><h3>c</h3> (2)</summary>", "1 h3 a; 2 item1 - b; 4 block <b>c (2)</b>", ""},
		{"indented HTML in a wrapper", "<div>\n    <img src=a.png>\n</div>", "2 block <img src=a.png>", ""},
		{"quote around notes", "<blockquote>\n\n- a\n</blockquote>", "3 item1 - a", ""},
		{"pre", "<pre>\n* a\n\nb</pre>\n* c", "1 block+code <pre>; 2 more+code * a; 4 more+code b</pre>; 5 item1 - c", ""},
		{"pre spoken of", "<pre> works\n## 1.0\n<pre>a</pre>", "1 block <pre> works; 2 h2 1.0; 3 block+code <pre>a</pre>", ""},
		{"color codes", "- \x1b[32ma\x1b[0m", "1 item1 - a", ""},
		{"front matter", "---\ntitle: a\n---\nb", "4 block b", ""},
		{"rule above a release", "---\n## 1.2\nFixes:\n\n---", "1 rule ---; 2 h2 1.2; 3 block Fixes:; 5 rule ---", ""},
		{"wide space in a heading", "##\u30001.0", "1 h2 1.0", ""},
		{"indented release", "- a\n  ## 2.0 notes\n  ## 1.1.0", "1 item1 - a; 2 more   ## 2.0 notes; 3 h2 1.1.0", ""},
		{"comment that a later one ends", "<!-- a\n## 1.0\n<!-- b -->\nc", "4 block c", "f:1: warning: this comment is not closed"},
		{"release in a comment", "<!--\n## 1.0\n-->\n<!-- b -->c", "4 block c", ""},
		{"comments", "a <!-- x --> b `<!-- c -->`\n<!--\n# x\n--> d", "1 block a b `<!-- c -->`; 4 block d", ""},
		{"open comment", "<!-- a\n\n- x\n# b", "4 h1 b", "f:1: warning: this comment is never closed"},
		{"comment in a sentence", "- a <!-- x\n\n  y --> b\n  c\n- d", "1 item1 - a b; 4 more   c; 5 item1 - d", ""},
		{"comment over notes", "- a <!-- x\n- y -->\n- b", "1 item1 - a; 3 item1 - b", "f:1: warning: this comment starts in a sentence"},
		{"warning below a comment", "a <!--\n-->\n\n```\n## 1.0", "1 block a; 4 block \\```; 5 h2 1.0", "f:4: warning: this code block"},
		{"fence", "```\n# a\n* b\nc\nd\n```", "1 block+code ```; 2 more+code # a; 3 more+code * b; 4 more+code c; 5 more+code d; 6 more ```", ""},
		{"open fence", "```\n## 1.0", "1 block \\```; 2 h2 1.0", "f:1: warning: this code block is never closed"},
		{"references", "[a] [b][A] `[a]` [c]\n\n[a]:\n  /x", "1 block [a](/x) [b](/x) `[a]` [c]", ""},
		{"reused label", "[1]\n\n[1]: /x\n\n[1]\n\n[1]: /y", "1 block [1](/x); 5 block [1](/y)", ""},
		{"reStructuredText", ":pr:`12` :user:`b`", "1 block :pr:`12` :user:`b`", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			lines, problems := Lines("f", c.text)
			if got := sketch(lines); got != c.want {
				t.Errorf("got  %q\nwant %q", got, c.want)
			}
			if got := problems.Error(); !strings.HasPrefix(got, c.warning) || c.warning == "" && got != "" {
				t.Errorf("problems are %q, want %q", got, c.warning)
			}
		})
	}
}

func TestOnlyFencedCodeIsNoMarkup(t *testing.T) {
	brackets := strings.Repeat("a[*\n", maxMarks+1)
	for opening, passes := range map[string]bool{
		"```\n": true, "- a\n\n~~~sh\n": true, "": false, "a\n        ```\n": false, "<!--\n```\n-->\n": false, "```\n```\n": false,
	} {
		if problem := CheckLimits(diag.Position{}, opening+brackets+"```"); (problem == nil) != passes {
			t.Errorf("after %q, the problem is %v", opening, problem)
		}
	}
}

func TestLinkDefinitionsInARowPassTheLimits(t *testing.T) {
	for _, gap := range []string{" ", "\n  "} {
		var b strings.Builder
		b.WriteString("[2999]\n\n")
		for i := range 6000 {
			fmt.Fprintf(&b, "[%d]:%shttps://x.test/_a_/compare/v1.0.0...v1.0.%d\n", i, gap, i)
		}
		if problem := CheckLimits(diag.Position{}, b.String()); problem != nil {
			t.Fatal(problem)
		}
		lines, _ := Lines("f", b.String())
		if got, want := sketch(lines), "1 block [2999](https://x.test/_a_/compare/v1.0.0...v1.0.2999)"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
