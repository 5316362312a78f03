package markdown

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"changesite/internal/diag"
)

// asWritten links every link to its own address, and nothing else.
func asWritten(kind RefKind, target string) string {
	if kind == RefLink || kind == RefNumberLink {
		return target
	}
	return ""
}

func TestParse(t *testing.T) {
	for _, c := range []struct{ name, source, html, plain string }{
		{"words", "Keep max_size low", "Keep max_size low", "Keep max_size low"},
		{"emphasis", "*a* **b** ~~c~~", "<em>a</em> <strong>b</strong> <del>c</del>", "a b c"},
		{"code span", "Set `a<b`", "Set <code>a&lt;b</code>", "Set `a<b`"},
		{"escapes", `\*a\* &amp; \&amp;`, "*a* &amp; &amp;amp;", "*a* & &amp;"},
		{"link", "See [it](https://x.test/a?b&c)", `See <a href="https://x.test/a?b&amp;c">it</a>`, "See it"},
		{"link without text", "[](https://x.test/)", `<a href="https://x.test/">https://x.test/</a>`, "https://x.test/"},
		{"bare address", "(at https://x.test/a).", `(at <a href="https://x.test/a">https://x.test/a</a>).`, "(at https://x.test/a)."},
		{"placeholder", "Run on <podname> at <host:port>", "Run on &lt;podname&gt; at &lt;host:port&gt;", "Run on <podname> at <host:port>"},
		{"placeholder opens a line", "<div>\n*a*", "&lt;div&gt; <em>a</em>", "<div> a"},
		{"real tags", "<code>a</code> <kbd>b</kbd><br>c", "<code>a</code> <kbd>b</kbd><br>c", "`a` b\nc"},
		{"tag spoken of", "Allow <br> and <b> here", "Allow &lt;br&gt; and &lt;b&gt; here", "Allow <br> and <b> here"},
		{"script", "<script>go()</script>", "&lt;script&gt;go()&lt;/script&gt;", "<script>go()</script>"},
		{"handler", "<b onclick=go()>a</b>", "&lt;b onclick=go()&gt;a&lt;/b&gt;", "<b onclick=go()>a</b>"},
		{"script link", "[a](javascript:go())", "a", "a"},
		{"heading", "## Title", "<p><strong>Title</strong></p>", "Title"},
		{"lists", "- a\n\n3. b", "<ul><li>a</li></ul><ol start=3><li>b</li></ol>", "a\nb"},
		{"table", "a | b\n-- | --\nc | `d`", openTable + "<tr><th>a</th><th>b</th></tr><tr><td>c</td><td><code>d</code></td></tr>" + closeTable, "a\nb\nc\n`d`"},
		{"emoji", ":tada::+1: a:b:c `:bug:` 1:100:2 :nosuch: x::bug:", "🎉👍 a:b:c <code>:bug:</code> 1:100:2 :nosuch: x::bug:", "🎉👍 a:b:c `:bug:` 1:100:2 :nosuch: x::bug:"},
		{"alert", "> [!Warning]\n> Hot *tea*", "<blockquote class=alert-warning><p><strong>Warning</strong></p><p>Hot <em>tea</em></p></blockquote>", "Warning: Hot tea"},
		{"no alert", "> [!NOTE] a", "<blockquote><p>[!NOTE] a</p></blockquote>", "[!NOTE] a"},
		{"details", "<details>\n<summary>`a`</summary>\n\n- b\n</details>\n\nc", "<details> <summary><code>a</code></summary><ul><li>b </li></ul></details><p>c</p>", "`a`\nb \nc"},
		{"details on one line", "<details><summary>a</summary>b</details>", "<details><summary>a</summary>b</details>", "a\nb"},
		{"details in a sentence", "a <details><summary>b</summary>c</details>", "a <details><summary>b</summary>c</details>", "a b\nc"},
		{"details spoken of", "<details> and <summary> work", "&lt;details&gt; and &lt;summary&gt; work", "<details> and <summary> work"},
		{"heading in a summary", "<details open><summary><h3>a</h3></summary>\n- b\n</details>", "<details open><summary><strong>a</strong></summary><ul><li>b </li></ul></details>", "a\nb"},
		{"quote", "<blockquote>\n\n*a*\n\n</blockquote>", "<blockquote><p><em>a</em></p></blockquote>", "a"},
		{"cells", "<table><tr><td colspan=2 style=x>\n\na\n\n</td></tr></table>", openTable + "<tr><td colspan=2><p>a</p></td></tr>" + closeTable, "a"},
		{"item outside a list", "<li>a</li>", "<div>a</div>", "a"},
		{"layout spoken of", "Allow <div> and </div>, or <pre> and </pre>", "Allow &lt;div&gt; and &lt;/div&gt;, or &lt;pre&gt; and &lt;/pre&gt;", "Allow <div> and </div>, or <pre> and </pre>"},
		{"pre", "<pre><code>*a* &lt;\n\n  <name></code></pre>", openCode + "*a* &lt;\n\n  &lt;name&gt;" + closeCode, "*a* <\n\n  <name>"},
		{"pre in a sentence", "Run <pre>*a*</pre>", "Run " + openCode + "*a*" + closeCode, "Run \n*a*"},
		{"task", "[x] a\n- [ ] b", `<p><input type=checkbox disabled checked aria-label=Done> a</p><ul><li><input type=checkbox disabled aria-label="Not done"> b</li></ul>`, "[x] a\n[ ] b"},
		{"no task", "[x](a.md) [x] b", `<a href="a.md">x</a> [x] b`, "x [x] b"},
		{"footnote", "a[^5] [^b-z]\n\n[^5]: c", "<p>a<sup>5</sup> [^b-z]</p><div class=footnotes><div><sup>5</sup><div><p>c</p></div></div></div>", "a [^b-z]\nc"},
		{"lexer that runs on", "```jungle\nfoo(\"a\")\n```", openCode + `foo("a")` + closeCode, `foo("a")`},
		{"lexer that runs on at an open quote", "~~~jsonata\n`a\n~~~", openCode + "`a" + closeCode, "`a"},
		{"highlighted code", "```go\nreturn\n```", openCode + "<span class=k>return</span>" + closeCode, "return"},
		{"unknown language", "```\"><x\na<b\n```", openCode + "a&lt;b" + closeCode, "a<b"},
	} {
		t.Run(c.name, func(t *testing.T) {
			text := Parse(c.source)
			if got := string(text.HTML(asWritten)); got != c.html {
				t.Errorf("HTML = %q, want %q", got, c.html)
			}
			if text.Plain != c.plain {
				t.Errorf("Plain = %q, want %q", text.Plain, c.plain)
			}
		})
	}
}

func TestParsePageNumbersRepeatedHeadings(t *testing.T) {
	got := string(ParsePage("## From v1.2\n## From v1.2").HTML(asWritten))
	if want := `<h2 id="from-v12">From v1.2</h2><h2 id="from-v12-1">From v1.2</h2>`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnchorsKeepEmojiCodes(t *testing.T) {
	if got, want := string(ParsePage("## :bug: Fixes").HTML(asWritten)), `<h2 id="bug-fixes">🐛 Fixes</h2>`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnchorsKeepCombiningMarks(t *testing.T) {
	for heading, want := range map[string]string{"सुधार": "सुधार", "Cafe\u0301": "cafe\u0301", "⚠️ Breaking": "-breaking"} {
		if got := Anchor(heading); got != want {
			t.Errorf("Anchor(%q) = %q, want %q", heading, got, want)
		}
	}
}

func TestForgeMentions(t *testing.T) {
	hash := strings.Repeat("0a", 20)
	for source, want := range map[string]string{
		"By @ann-b, in acme/la.mp#9 (GH-7) and !8.":             "@ann-b acme/la.mp#9 GH-7 !8",
		"In " + hash + " and acme/lamp@" + hash:                 hash + " acme/lamp@" + hash,
		"@types/node @media @Override @app.route @retry_on @f(": "",
		"ann@x.test a/b/c#1 x.test/a#1 Yes!1 `@ann` [@ann](a)":  "",
		"sha1:" + hash + " " + hash + "0a v1-" + hash:           "",
	} {
		if got := strings.Join(Parse(source).Refs(RefForge), " "); got != want {
			t.Errorf("%q mentions %q, want %q", source, got, want)
		}
	}
	if got, want := Parse("See www.x.test/a. Not www.").Refs(RefLink), []string{"https://www.x.test/a"}; !slices.Equal(got, want) {
		t.Errorf("links are %q, want %q", got, want)
	}
}

func TestANoteTakesItsFootnotesAlong(t *testing.T) {
	lines, _ := Lines("", "- a[^1]\n\n[^1]: first\n    more[^n]\n\n- b[^1] `[^x]`\n\n[^1]: second\n[^n]: inner\n[^x]: uncited")
	footnotes := TakeFootnotes(lines)
	for _, c := range []struct{ got, want string }{
		{footnotes.AddTo("a[^1]", 1), "a[^1]\n\n[^1]: first\n    more[^n]\n\n[^n]: inner"},
		{footnotes.AddTo("b[^1]", 6), "b[^1]\n\n[^1]: second"},
		{sketch(lines), "1 item1 - a[^1]; 6 item1 - b[^1] `[^x]`; 10 block [^x]: uncited"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestAPageLinksItsFootnotes(t *testing.T) {
	got := string(ParsePage("[^b]: c\n\na[^b]").HTML(asWritten))
	want := `<p>a<sup><a href=#fn-1 id=fnref-1>1</a></sup></p><div class=footnotes>` +
		`<div id=fn-1><sup><a href=#fnref-1 aria-label="Back to mark 1">1</a></sup><div><p>c</p></div></div></div>`
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRefs(t *testing.T) {
	text := Parse("Since v1.2.3 `--a #9` mends Cve-2024-1234, #12 and [#13](https://x.test/13), not a#14 or 10/1.2.3; [see #15](b.md)")
	for kind, want := range map[RefKind][]string{
		RefVersion:    {"Since v1.2.3"},
		RefCode:       {"--a #9"},
		RefCVE:        {"CVE-2024-1234"},
		RefNumber:     {"12"},
		RefNumberLink: {"https://x.test/13"},
		RefLink:       {"b.md"},
	} {
		if got := text.Refs(kind); !slices.Equal(got, want) {
			t.Errorf("Refs(%d) = %q, want %q", kind, got, want)
		}
	}
}

// hostile holds attempts to get a script or markup into a page.
var hostile = []string{
	"<script>go()</script>",
	"<iframe src=//x.test></iframe>",
	"<img src=x onerror=go()>",
	"<img src=https://x.test/a.png>",
	"<svg/onload=go()>",
	"<style>*{}</style>",
	"<div>\n<b style=a>b</b>\n</div>",
	"<a href=\"javascript:go()\">a</a>",
	"<a href=\" java&#9;script:go()\">a</a>",
	"[a](javascript:go())",
	"[a](JaVaScRiPt&colon;go())",
	"[a](<\x01javascript:go()>)",
	"[a](data:text/html,b)",
	"![a](vbscript:b)",
	"![a](https://x.test/a.png)",
	"<javascript:go()>",
	"[a]\n\n[a]: javascript:go()",
	"[a](https://x.test/\"onclick=\"go())",
	"https://x.test/'onclick='go()",
	"`</code><script>`",
	"```html\n</code></pre><script>\n```",
	"a | b\n-- | --\n`<script> | c`",
	"<!-- --><script>go()</script>",
	"\\\\<script>",
	"<picture><source srcset=javascript:go() media='\"><script>'><img src=https://x.test/a.png alt='\"><b>'></picture>",
	"<video autoplay src=https://x.test/a.mp4 poster=javascript:go()></video>",
	"<b><pre></b></pre>",
	"<table><tr><td>\n\n- </td></table>\n\n</li></ul><li>a</li>",
	"a[^\"><b>]\n\n[^\"><b>]: <div>\n\n</div>",
	"<details ontoggle=go()><summary>a</summary>\n\n> [!TIP]\n> </details>",
}

// FuzzParse checks that the HTML is harmless and well nested, and that the way
// around goldmark changes nothing.
func FuzzParse(f *testing.F) {
	for _, source := range hostile {
		f.Add(source)
	}
	f.Add("Mend `a_b` in v1.2.3, see [#1](https://x.test/1) and a_b! #2")
	f.Add("file | hash\n---- | ----\n[a.tar](https://x.test/a.tar) | `0a1b`\nb | c")
	f.Fuzz(func(t *testing.T, source string) {
		if CheckLimits(diag.Position{}, source) != nil {
			t.Skip("input over the limits is refused before it is parsed")
		}
		text := Parse(source)
		requireHarmless(t, string(text.HTML(func(_ RefKind, target string) string { return target })))
	})
}

var (
	writtenTags  = slices.Concat(inlineTags, layoutTags, strings.Fields("br hr img picture source video input"))
	writtenAttrs = strings.Fields(`href class tabindex start open colspan rowspan src srcset poster alt title width height loading
		referrerpolicy rel aria-label media type controls preload hidden disabled checked`)
)

func requireHarmless(t *testing.T, page string) {
	t.Helper()
	var open []string
	for _, tag := range tagsOf(t, page) {
		if !slices.Contains(writtenTags, tag.Data) {
			t.Fatalf("%s in %q", tag, page)
		}
		for _, a := range tag.Attr {
			if !slices.Contains(writtenAttrs, a.Key) || slices.Contains([]string{"href", "src", "srcset", "poster"}, a.Key) && runsScript(a.Val) {
				t.Fatalf("%s in %q", tag, page)
			}
		}
		switch last := len(open) - 1; {
		case slices.Contains([]string{"br", "hr", "img", "source", "input"}, tag.Data):
		case tag.Type == html.StartTagToken:
			open = append(open, tag.Data)
		case last < 0 || open[last] != tag.Data:
			t.Fatalf("stray %s in %q", tag, page)
		default:
			open = open[:last]
		}
	}
	if len(open) > 0 {
		t.Fatalf("%q left open in %q", open, page)
	}
}

// tagsOf returns all of a page that is not text.
func tagsOf(t *testing.T, page string) []html.Token {
	t.Helper()
	var tags []html.Token
	tokenizer := html.NewTokenizer(strings.NewReader(page))
	for tokenizer.Next() != html.ErrorToken {
		if token := tokenizer.Token(); token.Type != html.TextToken {
			tags = append(tags, token)
		}
	}
	if err := tokenizer.Err(); !errors.Is(err, io.EOF) {
		t.Fatal(err)
	}
	return tags
}

// runsScript reads an address as a browser does, which skips spaces and controls.
func runsScript(address string) bool {
	address = strings.ToLower(strings.Join(strings.FieldsFunc(address, func(r rune) bool { return r <= ' ' }), ""))
	scheme, _, found := strings.Cut(address, ":")
	return found && slices.Contains([]string{"javascript", "vbscript", "data"}, scheme)
}

func TestWhatLooksLikeALinkDefinitionIsKept(t *testing.T) {
	if got := Parse("[cli]: faster").Plain; got != "[cli]: faster" {
		t.Errorf("got %q", got)
	}
}
