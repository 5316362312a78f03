package markdown

import (
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
)

func TestDefuse(t *testing.T) {
	for source, want := range map[string]string{
		"Run on <podname>":                 `Run on \<podname>`,
		`Already \<escaped>`:               `Already \<escaped>`,
		"`<a>` and\n```\n<b>\n```":         "`<a>` and\n```\n<b>\n```",
		"<https://x.test/>":                "<https://x.test/>",
		"[a](docs/a.md)":                   "[a](docs/a.md)",
		"[a](javascript:go())":             `\[a](javascript:go())`,
		"![a](https://x.test/a)":           "[a](https://x.test/a)",
		"[![](a.svg)](b.md) `![c](d.png)`": "[picture](b.md) `![c](d.png)`",
		`<picture><source srcset="d.png"><img src="a b.png" alt="A" width=9></picture>`: "[A](a%20b.png)",
		"<picture>\n<img src=a.png>\n</picture>\n\nb":                                   "[picture](a.png)\n\nb",
		"![a](javascript:b)": `\[a](javascript:b)`,
	} {
		if got := Defuse(source); got != want {
			t.Errorf("Defuse(%q) = %q, want %q", source, got, want)
		}
	}
}

func TestDefusedTextIsHarmlessInATrustingRenderer(t *testing.T) {
	trusting := goldmark.New(goldmark.WithExtensions(extension.Table), goldmark.WithRendererOptions(html.WithUnsafe()))
	for _, source := range hostile {
		var page strings.Builder
		if err := trusting.Convert([]byte(Defuse(source)), &page); err != nil {
			t.Fatal(err)
		}
		requireHarmless(t, page.String())
	}
}

func TestEscape(t *testing.T) {
	const plain = "a *b* _c_ `d` [e](f) <g> &amp; \\"
	if got := Parse(Escape(plain)).Plain; got != plain {
		t.Errorf("got %q, want %q", got, plain)
	}
}
