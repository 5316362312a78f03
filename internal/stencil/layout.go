package stencil

import (
	"html/template"
	"reflect"
	"sync/atomic"

	"changesite/internal/lazy"
)

// layout is what a template can see of a type. It is worked out once, as asking
// reflect for each value costs more than filling the stencil.
type layout struct {
	id     uint64
	kind   reflect.Kind // Invalid for a string that no stencil can take
	markup bool
	elem   *layout // of a pointer or slice
	fields []field // the exported ones
}

type field struct {
	index  int
	layout *layout
}

var (
	layouts     lazy.Map[reflect.Type, *layout]
	layoutCount atomic.Uint64
	markupType  = reflect.TypeFor[template.HTML]()
)

func layoutOf(t reflect.Type) *layout {
	return layouts.Get(t, func() *layout { return newLayout(t, map[reflect.Type]*layout{}) })
}

// newLayout takes the layouts that are being made, since a type may hold itself.
func newLayout(t reflect.Type, begun map[reflect.Type]*layout) *layout {
	if l := begun[t]; l != nil {
		return l
	}
	l := &layout{id: layoutCount.Add(1), kind: t.Kind(), markup: t == markupType}
	begun[t] = l
	switch l.kind {
	case reflect.String:
		// Other trusted types, such as template.URL, are escaped in their own ways.
		if !l.markup && t.PkgPath() == markupType.PkgPath() {
			l.kind = reflect.Invalid
		}
	case reflect.Pointer, reflect.Slice:
		l.elem = newLayout(t.Elem(), begun)
	case reflect.Struct:
		for i := range t.NumField() {
			if f := t.Field(i); f.IsExported() {
				l.fields = append(l.fields, field{i, newLayout(f.Type, begun)})
			}
		}
	}
	return l
}
