// Package stencil runs html/template once for each shape of data, instead of
// once for each value.
//
// html/template spends microseconds of reflection on every action, and a site
// has a million of them. But nearly all notes and pages differ only in their
// strings. So a template is run with a marker in the place of each string, and
// the output is cut at the markers. Later data of that shape is filled in.
//
// Escaping stays html/template's: how a marker comes out shows the context that
// it stands in. Text gets the entities that html/template gives it, and an
// address that needs escaping goes through the template after all. The output is
// the same as without a stencil, provided that the template looks at no more of
// a string than whether it is empty.
package stencil

import (
	"bytes"
	"crypto/rand"
	"html/template"
	"reflect"
	"strconv"
	"strings"
	"sync"
)

// Template is one named template of a set. It is safe for concurrent use.
type Template struct {
	set    *template.Template
	name   string
	direct bool

	byShape cache
}

// New returns the template of that name. With direct set it uses no stencils,
// which is for templates that may compare or take apart their strings.
func New(set *template.Template, name string, direct bool) *Template {
	return &Template{set: set, name: name, direct: direct}
}

var shapes = sync.Pool{New: func() any { return new(shape) }}

// Execute appends the template's output for data to out.
func (t *Template) Execute(out *bytes.Buffer, data any) error {
	s, _ := shapes.Get().(*shape)
	defer shapes.Put(s)
	if !t.direct && s.read(reflect.ValueOf(data)) {
		cut := t.byShape.get(s.key, func() *stencil { return t.newStencil(data, s.values) })
		if cut != nil && cut.fill(out, s.values) {
			return nil
		}
	}
	return t.set.ExecuteTemplate(out, t.name, data)
}

func (t *Template) newStencil(data any, values []value) *stencil {
	var out bytes.Buffer
	count := 0
	probe := withStrings(reflect.ValueOf(data), func() string {
		count++
		return marker + strconv.Itoa(count-1) + contextProbe
	})
	if err := t.set.ExecuteTemplate(&out, t.name, probe.Interface()); err != nil {
		return nil // running the template on the real data reports it
	}
	return cutAtMarkers(out.String(), values)
}

// A marker is random, so no template holds one. The probe after it has one
// character for each kind of escaping to show itself on.
var marker = "m" + rand.Text()[:12] + "m"

const contextProbe = " /<"

// stencil is a template's output with holes in it.
type stencil struct {
	holes []hole
	tail  string
}

type hole struct {
	before  string
	value   int
	context *context
}

// cutAtMarkers returns nil if a string stands in a context that is not known
// here, such as a script, or if markup stands where it is not taken as it is.
func cutAtMarkers(output string, values []value) *stencil {
	cut := &stencil{}
	for {
		before, rest, found := strings.Cut(output, marker)
		if !found {
			cut.tail = output
			return cut
		}
		output = strings.TrimLeft(rest, "0123456789")
		h := hole{before: before}
		h.value, _ = strconv.Atoi(rest[:len(rest)-len(output)])
		for _, c := range contexts {
			if after, ok := strings.CutPrefix(output, c.probe); ok {
				h.context, output = c, after
				break
			}
		}
		if h.context == nil || values[h.value].markup != (h.context == asMarkup) {
			return nil
		}
		cut.holes = append(cut.holes, h)
	}
}

// fill reports false, and leaves out as it was, if an address needs escaping.
func (s *stencil) fill(out *bytes.Buffer, values []value) bool {
	start := out.Len()
	for _, h := range s.holes {
		out.WriteString(h.before)
		if !h.context.write(out, values[h.value].text) {
			out.Truncate(start)
			return false
		}
	}
	out.WriteString(s.tail)
	return true
}
