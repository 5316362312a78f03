package stencil

import (
	"encoding/binary"
	"reflect"
)

// shape is data taken apart: its strings, and a key that has all else about it.
type shape struct {
	key    []byte
	values []value // the strings that are not empty, in order
}

type value struct {
	text   string
	markup bool
}

// maxKey keeps long lists, whose shapes seldom come again, from getting stencils.
const maxKey = 160

// read reports whether a stencil can stand in for the data.
func (s *shape) read(data reflect.Value) bool {
	s.key, s.values = s.key[:0], s.values[:0]
	return data.IsValid() && s.addTyped(data)
}

// addTyped is for a value whose type does not follow from where it stands.
func (s *shape) addTyped(v reflect.Value) bool {
	l := layoutOf(v.Type())
	s.key = binary.AppendUvarint(s.key, l.id)
	return s.add(v, l)
}

func (s *shape) add(v reflect.Value, l *layout) bool {
	switch l.kind {
	case reflect.String:
		if text := v.String(); s.addFlag(text != "") {
			s.values = append(s.values, value{text, l.markup})
		}
	case reflect.Bool:
		s.addFlag(v.Bool())
	case reflect.Int:
		s.key = binary.AppendVarint(s.key, v.Int())
	case reflect.Pointer:
		return !s.addFlag(!v.IsNil()) || s.add(v.Elem(), l.elem)
	case reflect.Interface:
		return !s.addFlag(!v.IsNil()) || s.addTyped(v.Elem())
	case reflect.Slice:
		s.key = binary.AppendVarint(s.key, int64(v.Len()))
		for i := range v.Len() {
			if !s.add(v.Index(i), l.elem) {
				return false
			}
		}
	case reflect.Struct:
		for _, f := range l.fields {
			if !s.add(v.Field(f.index), f.layout) {
				return false
			}
		}
	default:
		return false
	}
	return len(s.key) <= maxKey
}

func (s *shape) addFlag(flag bool) bool {
	if flag {
		s.key = append(s.key, 1)
	} else {
		s.key = append(s.key, 0)
	}
	return flag
}

// withStrings copies data with next() in the place of each string that is not
// empty, in the order of shape.values.
func withStrings(v reflect.Value, next func() string) reflect.Value {
	clone := reflect.New(v.Type()).Elem()
	switch kind := v.Kind(); {
	case v.IsZero():
	case kind == reflect.String:
		clone.SetString(next())
	case kind == reflect.Pointer:
		clone.Set(withStrings(v.Elem(), next).Addr())
	case kind == reflect.Interface:
		clone.Set(withStrings(v.Elem(), next))
	case kind == reflect.Slice:
		for i := range v.Len() {
			clone.Set(reflect.Append(clone, withStrings(v.Index(i), next)))
		}
	case kind == reflect.Struct:
		for _, f := range layoutOf(v.Type()).fields {
			clone.Field(f.index).Set(withStrings(v.Field(f.index), next))
		}
	default:
		clone.Set(v)
	}
	return clone
}
