// Package compiled has the built-in templates that run most often, as Go.
//
// html/template spends about a microsecond of reflection on each action, and a
// large site has a million of them. The markup is still defined in templates/
// alone: `go generate` translates it into templates.go, with the escaping that
// html/template chose for each action.
package compiled

//go:generate go run changesite/tools/compile templates.go

import (
	"bytes"
	"html/template"
	"strconv"
	"strings"

	"changesite/internal/text/markdown"
)

// Set runs the templates that a compiled one calls, which a theme may have replaced.
type Set interface {
	Execute(out *bytes.Buffer, name string, data any) error
}

// Template appends a template's output to out. It reports false, and writes
// nothing, for data of another type than the one that it was compiled for.
type Template func(out *bytes.Buffer, set Set, data any) (ok bool, err error)

// Of returns the compiled templates of a file such as "parts.html", by name.
func Of(file string) map[string]Template { return templates[file] }

func typed[T any](run func(writer, *T) error) Template {
	return func(out *bytes.Buffer, set Set, data any) (bool, error) {
		if value, ok := data.(T); ok {
			return true, run(writer{out, set}, &value)
		}
		if pointer, ok := data.(*T); ok && pointer != nil {
			return true, run(writer{out, set}, pointer)
		}
		return false, nil
	}
}

// writer has a method for each kind of action that can be compiled.
type writer struct {
	out *bytes.Buffer
	set Set
}

func (w writer) call(name string, data any) error { return w.set.Execute(w.out, name, data) }

func (w writer) markup(html template.HTML) { w.out.WriteString(string(html)) }

func (w writer) number(n int) { w.out.Write(strconv.AppendInt(w.out.AvailableBuffer(), int64(n), 10)) }

// entities is what html/template replaces in text and in quoted attributes.
var entities = strings.NewReplacer("\x00", "\uFFFD", `"`, "&#34;", "&", "&amp;", "'", "&#39;", "+", "&#43;", "<", "&lt;", ">", "&gt;")

func (w writer) text(text string) { _, _ = entities.WriteString(w.out, text) } // a buffer takes everything

var (
	anyAddress = template.Must(template.New("").Parse(`<a href="{{.}}">`))
	anyPart    = template.Must(template.New("").Parse(`<a href="#{{.}}">`))
)

// address writes a whole URL. One that may need escaping is left to html/template.
func (w writer) address(url string) {
	if markdown.IsPlainURL(strings.TrimPrefix(url, "https:"), "/#?=") {
		w.out.WriteString(url)
	} else {
		w.attribute(anyAddress, `<a href="`, url)
	}
}

// addressPart writes a part of a URL's query or fragment, likewise.
func (w writer) addressPart(part string) {
	if markdown.IsPlainURL(part, "") {
		w.out.WriteString(part)
	} else {
		w.attribute(anyPart, `<a href="#`, part)
	}
}

// attribute writes what t makes of value, without the tag around it.
func (w writer) attribute(t *template.Template, start, value string) {
	var tag strings.Builder
	if err := t.Execute(&tag, value); err != nil {
		panic(err) // it only prints a string
	}
	w.out.WriteString(strings.TrimSuffix(strings.TrimPrefix(tag.String(), start), `">`))
}
