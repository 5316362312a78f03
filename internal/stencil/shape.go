package stencil

import (
	"encoding/binary"
	"html/template"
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

var (
	plainType  = reflect.TypeFor[string]()
	markupType = reflect.TypeFor[template.HTML]()
)

// read reports whether a stencil can stand in for the data.
func (s *shape) read(data reflect.Value) bool {
	s.key, s.values = s.key[:0], s.values[:0]
	return data.IsValid() && s.addTyped(data)
}

// addTyped is for a value whose type does not follow from where it stands.
func (s *shape) addTyped(v reflect.Value) bool {
	s.key = append(append(s.key, v.Type().String()...), 0)
	return s.add(v)
}

func (s *shape) add(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.String:
		return s.addString(v)
	case reflect.Bool:
		s.addFlag(v.Bool())
	case reflect.Int:
		s.key = binary.AppendVarint(s.key, v.Int())
	case reflect.Pointer:
		return !s.addFlag(!v.IsNil()) || s.add(v.Elem())
	case reflect.Interface:
		return !s.addFlag(!v.IsNil()) || s.addTyped(v.Elem())
	case reflect.Slice:
		s.key = binary.AppendVarint(s.key, int64(v.Len()))
		for i := range v.Len() {
			if !s.add(v.Index(i)) {
				return false
			}
		}
	case reflect.Struct:
		for _, i := range exportedFields(v.Type()) {
			if !s.add(v.Field(i)) {
				return false
			}
		}
	default:
		return false
	}
	return len(s.key) <= maxKey
}

func (s *shape) addString(v reflect.Value) bool {
	t := v.Type()
	if s.addFlag(v.Len() > 0) {
		s.values = append(s.values, value{text: v.String(), markup: t == markupType})
	}
	// Other trusted types, such as template.URL, are escaped in their own ways.
	return len(s.key) <= maxKey && (t == plainType || t == markupType || t.PkgPath() != markupType.PkgPath())
}

func (s *shape) addFlag(flag bool) bool {
	if flag {
		s.key = append(s.key, 1)
	} else {
		s.key = append(s.key, 0)
	}
	return flag
}

var fieldsByType cache[reflect.Type, []int]

// exportedFields returns the fields that a template can see.
func exportedFields(t reflect.Type) []int {
	fields, known := fieldsByType.entries()[t]
	if !known {
		for i := range t.NumField() {
			if t.Field(i).IsExported() {
				fields = append(fields, i)
			}
		}
		fieldsByType.add(t, fields)
	}
	return fields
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
		for _, i := range exportedFields(v.Type()) {
			clone.Field(i).Set(withStrings(v.Field(i), next))
		}
	default:
		clone.Set(v)
	}
	return clone
}
