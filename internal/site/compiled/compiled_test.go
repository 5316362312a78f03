package compiled

import (
	"bytes"
	"html/template"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"changesite/internal/testkit"
)

func TestEscapingIsThatOfHTMLTemplate(t *testing.T) {
	reference := template.Must(template.New("").Parse(`<title>{{.}}</title><a title="{{.}}" href="{{.}}" src="#{{.}}">{{.}}</a>`))
	pieces := rapid.OneOf(
		rapid.SampledFrom([]string{"https:", "javascript:", "//", "a", "/", "#", "?", "=", "&", "%", "%2f", "\xff", "\ufdd0"}),
		rapid.Map(rapid.ByteMax(127), func(b byte) string { return string(rune(b)) }),
		rapid.String(),
	)
	testkit.Property(t, func(t *rapid.T) {
		value := strings.Join(rapid.SliceOfN(pieces, 0, 4).Draw(t, "pieces"), "")
		var got, want bytes.Buffer
		if err := reference.Execute(&want, value); err != nil {
			t.Fatal(err)
		}
		w := writer{out: &got}
		for _, step := range []struct {
			before template.HTML
			write  func(string)
		}{{`<title>`, w.text}, {`</title><a title="`, w.text}, {`" href="`, w.address}, {`" src="#`, w.addressPart}, {`">`, w.text}} {
			w.markup(step.before)
			step.write(value)
		}
		if w.markup("</a>"); got.String() != want.String() {
			t.Fatalf("got  %q\nwant %q", &got, &want)
		}
	})
}
