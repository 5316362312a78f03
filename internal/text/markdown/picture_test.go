package markdown

import (
	"strings"
	"testing"

	"changesite/internal/text/picture"
)

// showing renders a text in a repository that has big.png, dark.png, dot.png and clip.mp4.
func showing(source string) string {
	sizes := map[string]picture.Size{"big.png": {Width: 800, Height: 400}, "dark.png": {Width: 400, Height: 400}, "dot.png": {Width: 16, Height: 16}, "clip.mp4": {}}
	text := Parse(source).WithPictures(func(written string) Source {
		name, _, _ := strings.Cut(written, "#")
		if size, ok := sizes[name]; ok {
			return Source{Written: written, File: &picture.File{ID: name, Size: size}}
		}
		return SourceOf(written)
	})
	return string(text.HTML(func(kind RefKind, target string) string {
		if kind == RefFile {
			return "/" + target
		}
		return asWritten(kind, target)
	}))
}

func TestPictures(t *testing.T) {
	const upload = "https://github.com/user-attachments/assets/01234567-89ab-cdef-0123-456789abcdef"
	for _, c := range []struct{ name, source, has, lacks string }{
		{"file", "![a](big.png)", `<a href="/big.png" rel=noreferrer><img src="/big.png" alt="a" class="figure" width=800 height=400 loading=lazy></a>`, "<br>"},
		{"other host", "![](https://x.test/a.png)", `alt="" class="figure unmeasured" loading=lazy referrerpolicy=no-referrer>`, ">https"},
		{"plain http", "![a](http://x.test/a.png)", `<a href="http://x.test/a.png">a</a>`, "<img"},
		{"missing", "![a](gone.png)", `<a href="gone.png">a</a>`, "<img"},
		{"data", "![a](data:image/png;base64,AAAA)", "a", "AAAA"},
		{"linked", "[![a](big.png)](b.md)", `<a href="b.md"><img src="/big.png"`, `href="/big.png"`},
		{"apart from words", "a ![b](big.png) c", `a <br><a href="/big.png"`, "badge"},
		{"width, with a stale height", `<img src=big.png width=200 height=400 style="border: 0">`, "width=200 height=100", "border"},
		{"percent", `<img src=big.png width="50%">`, "width=380 height=190", "%"},
		{"options", "![a](big.png){width=100px} b", "width=100 height=50", "{"},
		{"icon", "Press ![a](dot.png)", `Press <img src="/dot.png" alt="a" class="badge" width=16 height=16`, "<br>"},
		{"badge", "![a](https://img.shields.io/v/a)", `class="badge unmeasured"`, "<a"},
		{"in a sentence", "It is ![a](https://x.test/a.png) now", `class="badge unmeasured"`, "<br>"},
		{"between lines", "It is\n![a](https://x.test/a.png)\nnow", `class="figure unmeasured"`, "badge"},
		{"upload in a sentence", "It is ![a](" + upload + ") now", `class="figure unmeasured"`, "badge"},
		{"dark only", "![a](dark.png#gh-dark-mode-only)", "<span class=only-dark hidden>", "#gh"},
		{
			"picture", "<picture>\n<source media='(prefers-color-scheme: dark)' srcset='dark.png 2x'>\n<source srcset=gone.png>\n<img src=big.png>\n</picture>",
			`<picture><source srcset="/dark.png" media="(prefers-color-scheme: dark)" width=800 height=800><img src="/big.png"`, "gone",
		},
		{"half a wrapper", "<p align=center><img src=big.png>", "<img", "&lt;"},
		{"spoken of", `Allow <img src="..."> and <video>`, `Allow &lt;img src="..."&gt; and &lt;video&gt;`, "<img"},
		{"video", "<video autoplay loop poster=big.png><source src=clip.mp4></video>", `poster="/big.png" preload=none><source src="/clip.mp4"></video>`, "autoplay"},
		{"video of another host", "<video src=https://x.test/a.mp4 poster=https://x.test/a.png />", `preload=none src="https://x.test/a.mp4">`, "poster"},
		{"video as an image", "![a](clip.mp4)", `<video controls class="figure unmeasured" aria-label="a" preload=metadata src="/clip.mp4">`, "<img"},
		{"uploaded video", "a\n" + upload, `preload=none src="` + upload + `"></video>`, ">https"},
		{"upload's address in a sentence", "See " + upload, ">" + upload + "</a>", "<video"},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := showing(c.source)
			if requireHarmless(t, got); !strings.Contains(got, c.has) || strings.Contains(got, c.lacks) {
				t.Errorf("got %q, want it with %q and without %q", got, c.has, c.lacks)
			}
		})
	}
}

func TestAnAddressIsInTheAnchorButNotInThePlainText(t *testing.T) {
	text := Parse("Colours: ![](https://x.test/a.png)")
	if text.Plain != "Colours:" || text.Spelled() != "Colours: https://x.test/a.png" {
		t.Errorf("Plain = %q, Spelled = %q", text.Plain, text.Spelled())
	}
}
