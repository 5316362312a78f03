package mdx_test

import (
	"io/fs"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"changesite/internal/changelog"
	"changesite/internal/format"
	"changesite/internal/format/mdx"
	"changesite/internal/format/translate"
)

type tree struct{ fstest.MapFS }

func (t tree) ReadPublic(name string) ([]byte, error) { return fs.ReadFile(t.MapFS, name) }

var blankLines = regexp.MustCompile(`\n{3,}`)

func translated(name, text string, files map[string]string) string {
	all := fstest.MapFS{}
	for name, text := range files {
		all[name] = &fstest.MapFile{Data: []byte(text)}
	}
	t := translate.New(format.Document{File: &changelog.File{Name: name}, Text: text, Tree: tree{all}, TreePath: name}, &format.Context{})
	_, lines := mdx.Translate(t, t.Lines())
	return blankLines.ReplaceAllString(translate.Join(translate.Trim(lines)), "\n\n")
}

func TestMarkupBecomesPlainMarkdown(t *testing.T) {
	for _, c := range []struct{ name, file, text, want string }{
		{"imports", "a.mdx", "---\ntitle: A\n---\nimport A from 'a';\nimport {\n  B,\n} from 'b'\n\nText", "Text"},
		{"an export with a blank line", "a.mdx", "export const A = () => {\n  f();\n\n  return <b/>;\n};\n\nText", "Text"},
		{"a sentence that starts with import", "a.mdx", "import maps now work.", "import maps now work."},
		{"values", "a.mdx", "---\nv: 1.10\n---\nexport const name = 'Wick';\n\n{name}{' '}{frontMatter.v} at /{id}", "Wick 1.10 at /{id}"},
		{"comments", "a.mdx", "One {/* no */}two\n\n{/*\nno\n*/}", "One two"},
		{"code stays", "a.mdx", "`<A/>` and\n\n```js\nimport A from 'a'\n<A />\n```", "`<A/>` and\n\n```js\nimport A from 'a'\n<A />\n```"},
		{"a title of code", "a.md", "```js{1} title=\"a.js\"\n// highlight-next-line\nf()\n```", "**a.js**\n\n```js\nf()\n```"},
		{"marked lines", "a.md", "```js\na // [!code --]\nb // [!code ++]\nc\n```", "```diff\n-a\n+b\n c\n```"},
		{"an admonition", "a.md", ":::danger[Back up]\n\nFirst.\n\n:::", "> [!CAUTION]\n>\n> **Back up**\n>\n> First."},
		{"one in a bullet", "a.md", "- A\n\n  ::: tip\n  B\n  :::\n- C", "- A\n\n  > [!TIP]\n  >\n  > B\n\n- C"},
		{"one that is not closed", "a.md", ":::note\nA\n## 1.0\n- B", "> [!NOTE]\n>\n> A\n\n## 1.0\n- B"},
		{"one of MkDocs", "a.md", "!!! warning \"Hot\"\n    A\n\nB", "> [!WARNING]\n>\n> **Hot**\n>\n> A\n\nB"},
		{"a name in the API", "a.md", "Call [`trim`][wick.trim] on rows[i][row.id].", "Call `trim` on rows[i][row.id]."},
		{"a defined link with a dot", "a.md", "See [it][a.b].\n\n[a.b]: https://a.example", "See [it][a.b].\n\n[a.b]: https://a.example"},
		{"a link around a block", "a.md", "<a href=\"https://a.example\">\n<div>\n![B](b.png)\n</div>\n</a>", "[![B](b.png)](https://a.example)"},
		{"details", "a.md", "::: details More\nA\n:::", "<details>\n<summary>More</summary>\n\nA\n\n</details>"},
		{"a callout on one line", "a.mdx", `<Callout type="warning">Hot</Callout>`, "> [!WARNING]\n>\n> Hot"},
		{
			"tabs", "a.mdx", "<Tabs\n  values={[{a: '>'}]}>\n  <TabItem value=\"npm\" default>\n    Run it.\n\n    - Twice\n  </TabItem>\n</Tabs>",
			"**npm**\n\nRun it.\n\n- Twice",
		},
		{"text in an unknown component", "a.mdx", "<Odd>\nOne <Em x={1}>two</Em>.</Odd>\nThree", "One two.\n\nThree"},
		{"text in properties", "a.mdx", `<Card title="Guide" href="https://a.example" description="New" />`, "[Guide](https://a.example): New"},
		{"an empty component", "a.mdx", "<Authors />\n\nNew <Badge text=\"beta\"/>", "New beta"},
		{"a link", "a.mdx", `See <Link to="https://a.example">this</Link>.`, "See [this](https://a.example)."},
		{"placeholders", "a.md", "<Name> takes List<T> and <div>, or {% cache %}.", "<Name> takes List<T> and <div>, or {% cache %}."},
		{"styled HTML", "a.mdx", "<div style={{a: 1}}>\n    <img src=\"a.png\" style={{b: 2}} />\n</div>", `<img src="a.png">`},
		{"scripts", "a.md", "<script setup>\nimport A from 'a'\n\nf()\n</script>\n\n[[toc]]\n\nA <style>b{}</style>B", "A B"},
		{"a heading's id", "a.mdx", "## A dimmer \\{#dim}\n\n[Up](#dim)", "## A dimmer\n\n[Up](#a-dimmer)"},
		{"a paired shortcode", "a.md", "{{% alert color=\"warning\" %}}\nHot\n{{% /alert %}}", "> [!WARNING]\n>\n> Hot"},
		{"highlighted code", "a.md", "{{< highlight go >}}\nf(<A/>)\n{{< /highlight >}}", "```go\nf(<A/>)\n```"},
		{"Liquid", "a.md", "{% highlight ruby %}\nf\n{% endhighlight %}\n{: .wide}", "```ruby\nf\n```"},
		{"shortcodes in a sentence", "a.md", `A {{< term text="pod" >}} in {{< issue 7 >}}, ` + "`{{</* x */>}}`", "A pod in #7, `{{< x >}}`"},
		{"a hidden shortcode", "a.md", "{{< comment >}}\nNo\n{{< /comment >}}\nYes", "Yes"},
		{"a video", "a.md", "{{< youtube abc >}}", "[Video on YouTube](https://www.youtube.com/watch?v=abc)"},
		{"Mintlify", "a.mdx", "<Update label=\"1.2.0\" description=\"2026-01-02\">\n  - A\n</Update>", "## 1.2.0 2026-01-02\n\n- A"},
	} {
		if got := translated(c.file, c.text, nil); got != c.want {
			t.Errorf("%s: got\n%s\nwant\n%s", c.name, got, c.want)
		}
	}
}

func TestAddressesResolveAsOnTheSite(t *testing.T) {
	files := map[string]string{
		"web/static/img/a.png": "", "docs/public/b.png": "", "docs/guide/move.md": "", "web/blog/c.png": "",
		"web/docusaurus.config.js": "export default {\n  url: 'https://wick.example',\n  baseUrl: '/w/',\n}",
		"web/_config.yml":          "repository: https://forge.example/wick\n",
		"web/blog/_part.mdx":       "---\na: b\n---\nShared <B>text</B>",
	}
	for _, c := range []struct{ file, text, want string }{
		{"web/blog/a.mdx", "![A](/img/a.png) ![C](./c.png)", "![A](../static/img/a.png) ![C](./c.png)"},
		{"web/blog/a.mdx", "![A](@site/static/img/a.png)", "![A](../static/img/a.png)"},
		{"web/blog/a.mdx", "<img src={require('./c.png').default} alt=\"C\"/>", `<img src="./c.png" alt="C">`},
		{"web/blog/a.mdx", "import c from './c.png';\n\n<Image img={c} alt=\"C\" />", "![C](./c.png)"},
		{"web/blog/a.mdx", "<ThemedImage alt=\"A\" sources={{\n light: useBaseUrl('/img/a.png'),\n}} />", "![A](../static/img/a.png)"},
		{"web/blog/a.mdx", "[Guide](/docs/move#top)", "[Guide](https://wick.example/w/docs/move#top)"},
		{"web/blog/a.mdx", "import Part from './_part.mdx';\n\n<Part />", "Shared text"},
		{"web/content/news/a.md", `{{< figure src="/img/a.png" caption="Lit" >}}`, "![](../../static/img/a.png)\nLit"},
		{"web/_posts/a.md", "![A]({{ site.baseurl }}/img/a.png)", "![A](../static/img/a.png)"},
		{"web/_posts/a.md", "[#1]({{ site.repository\n}}/issues/1){% assign a = 1 %}{{ a }}", "[#1](https://forge.example/wick/issues/1)"},
		{"web/_posts/a.md", "Use {% raw %}{{ a }}{% endraw %}.", "Use {{ a }}."},
		{"docs/blog/a.md", "See:\n<div>\n--8<-- \"docs/public/b.png\"\n</div>", "See:\n\n![](../public/b.png)"},
		{"docs/blog/a.md", "A\n--8<-- \"web/blog/_part.mdx\"", "A\n\nShared text"},
		{"docs/blog/a.md", "![B](/b.png) [Move](/guide/move#top)", "![B](../public/b.png) [Move](../guide/move.md#top)"},
		{"docs/blog/a.md", `[Move]({{< ref "/guide/move" >}})`, "[Move](../guide/move.md)"},
	} {
		if got := translated(c.file, c.text, files); got != c.want {
			t.Errorf("%s in %s: got %q, want %q", c.text, c.file, got, c.want)
		}
	}
}

func TestClaims(t *testing.T) {
	for text, want := range map[string]bool{
		"## 1.0\n\n:::note\nA\n:::\n":                     true,
		"---\ntitle: A\n---\nimport A from 'a'\n":         true,
		"## 1.0\n\n- Add the {{< figure >}} shortcode.\n": false,
	} {
		if got := mdx.Format.Claims("CHANGELOG.md", text); got != want {
			t.Errorf("claims %q: got %v", text, got)
		}
	}
}

func FuzzTranslate(f *testing.F) {
	f.Add("<A b={{c: '}'}}>\n:::tip\n{x}\n</A> {{< a >}}\n```\n<B>`</B>`")
	f.Fuzz(func(t *testing.T, text string) {
		if got := translated("a.mdx", strings.ReplaceAll(text, "\x00", ""), nil); strings.Contains(got, "\x00") {
			t.Errorf("a mark is left in %q", got)
		}
	})
}
