package site

import (
	"bytes"
	"html/template"
	"strings"
	"sync"
	"sync/atomic"

	"changesite/internal/site/theme"
	"changesite/internal/site/view"
)

// fragments renders the templates that pages share.
type fragments struct {
	theme   *theme.Theme
	failure atomic.Pointer[error] // the first
}

// writeFragment renders a shared template. A failure surfaces with the next
// file, which keeps error handling out of the code that prepares views.
func (r *fragments) writeFragment(out *bytes.Buffer, name string, data any) {
	if err := r.theme.Fragments.Execute(out, name, data); err != nil {
		r.failure.CompareAndSwap(nil, new(err))
	}
}

func (r *fragments) failed() error {
	if err := r.failure.Load(); err != nil {
		return *err
	}
	return nil
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// borrowBuffer returns an empty buffer, to be put back in buffers.
func borrowBuffer() *bytes.Buffer {
	buffer, _ := buffers.Get().(*bytes.Buffer)
	buffer.Reset()
	return buffer
}

// collectHTML returns what write writes, which must come from templates.
func collectHTML(write func(*bytes.Buffer)) template.HTML {
	buffer := borrowBuffer()
	defer buffers.Put(buffer)
	write(buffer)
	return template.HTML(bytes.TrimSpace(buffer.Bytes()))
}

func (r *fragments) fragment(name string, data any) template.HTML {
	return collectHTML(func(out *bytes.Buffer) { r.writeFragment(out, name, data) })
}

// each renders a fragment for every item.
func each[T any](r *fragments, name string, items []T) template.HTML {
	return collectHTML(func(out *bytes.Buffer) {
		for i := range items {
			r.writeFragment(out, name, &items[i])
		}
	})
}

// hole is a placeholder in a view's data. [fragments.writeAround] writes the real content in its place.
// The brackets keep it from matching the start of a link.
var hole = template.HTML(rootMark + "<>")

// writeAround renders a fragment whose data has the hole, with content in its
// place. That spares a long release a copy for each level of its headings.
func (r *fragments) writeAround(out *bytes.Buffer, name string, data any, content func()) {
	before, after, shown := strings.Cut(string(r.fragment(name, data)), string(hole))
	out.WriteString(before)
	if shown {
		content()
	}
	out.WriteString(after)
}

// joinHTML joins fragments that templates have escaped already.
func joinHTML(fragments []template.HTML) template.HTML { return view.Join(fragments, " ") }
