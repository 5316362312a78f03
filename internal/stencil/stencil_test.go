package stencil

import (
	"bytes"
	"html/template"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"changesite/internal/testkit"
)

type item struct{ URL, Text string }

type view struct {
	Text   string
	Markup template.HTML
	Level  int
	Flag   bool
	Items  []item
	Extra  *item
	Any    any
}

var set = template.Must(template.New("").Parse(`
{{define "page"}}<title>{{.Text}}</title><p title="{{.Text}}">{{with .Markup}}{{.}}{{else}}none{{end}}
  {{if eq .Level 2}}two{{end}}{{if .Flag}}flag{{end}}{{with .Extra}}{{.Text}}{{end}}{{.Any}}
  {{range .Items}}<a href="{{.URL}}">{{.Text}}</a><a href="#{{.Text}}"></a><a href="/x/{{.URL}}"></a>{{end}}{{end}}
{{define "script"}}<script>f({{.Text}})</script><p style="color:{{.Text}}" class={{.Text}}>{{end}}
{{define "markup in attribute"}}<p title="{{.Markup}}"><a href="{{.Markup}}">{{end}}`))

var texts = rapid.Custom(func(t *rapid.T) string {
	pieces := []string{"a", "B1", " ", "/", "#", "<", ">", "&", `"`, "'", "+", ":", "%", "?", "=", "é", "\x00", "\xff", "@", "`", "https://", "javascript:", "\ufdd0"}
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 3).Draw(t, "pieces"), "")
})

var items = rapid.Custom(func(t *rapid.T) item { return item{texts.Draw(t, "url"), texts.Draw(t, "text")} })

func TestOutputEqualsHTMLTemplates(t *testing.T) {
	for _, name := range []string{"page", "script", "markup in attribute"} {
		stencilled := New(set, name, false)
		testkit.Property(t, func(t *rapid.T) {
			for range 20 {
				data := &view{
					Text: texts.Draw(t, "text"), Markup: template.HTML(texts.Draw(t, "markup")),
					Level: rapid.IntRange(1, 2).Draw(t, "level"), Flag: rapid.Bool().Draw(t, "flag"),
					Items: rapid.SliceOfN(items, 0, 2).Draw(t, "items"), Extra: rapid.Ptr(items, true).Draw(t, "extra"),
					Any: rapid.SampledFrom([]any{"<b>", template.HTML("<b>"), 7}).Draw(t, "any"),
				}
				got, want := bytes.NewBufferString("kept"), bytes.NewBufferString("kept")
				if err := stencilled.Execute(got, data); err != nil {
					t.Fatal(err)
				}
				if err := set.ExecuteTemplate(want, name, data); err != nil || got.String() != want.String() {
					t.Fatalf("%s gave\n%q, want\n%q (%v)", name, got, want, err)
				}
			}
		})
	}
}

func TestTemplateRunsOnceForEachShape(t *testing.T) {
	runs := 0
	counting := template.Must(template.New("t").Funcs(template.FuncMap{"run": func() string { runs++; return "" }}).Parse("{{run}}{{.Text}}"))
	for direct, want := range map[bool]int{false: 2, true: 4} {
		runs = 0
		stencilled := New(counting, "t", direct)
		for _, text := range []string{"a", "<b>", "", "c"} {
			if err := stencilled.Execute(new(bytes.Buffer), item{Text: text}); err != nil {
				t.Fatal(err)
			}
		}
		if runs != want {
			t.Errorf("direct %t: %d runs, want %d", direct, runs, want)
		}
	}
}
