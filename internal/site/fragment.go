package site

import (
	"bytes"
	"html/template"
	"strings"
	"sync"
)

// writeFragment renders a shared template. A failure surfaces with the next
// page, which keeps error handling out of the code that prepares views.
func (r *renderer) writeFragment(out *bytes.Buffer, name string, data any) {
	if err := r.theme.parts[name].Execute(out, data); err != nil {
		r.failure.CompareAndSwap(nil, new(r.theme.templateProblem(err)))
	}
}

var fragmentBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// collect returns what write writes, which must come from templates.
func collect(write func(*bytes.Buffer)) template.HTML {
	buffer, _ := fragmentBuffers.Get().(*bytes.Buffer)
	defer fragmentBuffers.Put(buffer)
	buffer.Reset()
	write(buffer)
	return template.HTML(bytes.TrimSpace(buffer.Bytes()))
}

func (r *renderer) fragment(name string, data any) template.HTML {
	return collect(func(out *bytes.Buffer) { r.writeFragment(out, name, data) })
}

// each renders a fragment for every item. Unlike a range in the page's own
// template, it gives lists of all lengths one stencil.
func each[T any](r *renderer, name string, items []T) template.HTML {
	return collect(func(out *bytes.Buffer) {
		for i := range items {
			r.writeFragment(out, name, &items[i])
		}
	})
}

// hole stands in a view for content that [renderer.writeAround] writes in place.
func (r *renderer) hole() template.HTML { return template.HTML(r.root + "content") }

// writeAround renders a fragment whose data has the hole, with content in its
// place. That spares a long release a copy for each level of its headings.
func (r *renderer) writeAround(out *bytes.Buffer, name string, data any, content func()) {
	before, after, shown := strings.Cut(string(r.fragment(name, data)), string(r.hole()))
	out.WriteString(before)
	if shown {
		content()
	}
	out.WriteString(after)
}

// joinHTML joins fragments that templates have escaped already.
func joinHTML(fragments []template.HTML) template.HTML {
	if len(fragments) == 1 {
		return fragments[0]
	}
	size := len(fragments)
	for _, fragment := range fragments {
		size += len(fragment)
	}
	var b strings.Builder
	b.Grow(size)
	for _, fragment := range fragments {
		if b.Len() > 0 && fragment != "" {
			b.WriteByte(' ')
		}
		b.WriteString(string(fragment))
	}
	return template.HTML(b.String())
}
