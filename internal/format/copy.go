package format

import (
	"reflect"

	"changesite/internal/changelog"
	"changesite/internal/text/markdown"
)

// copyFor returns contents that share nothing with c that a later stage could
// change, and whose origins have file in the place of old. It goes by
// reflection, so that no new field of the model can be forgotten.
func (c Contents) copyFor(old, file *changelog.File) Contents {
	copier{old: reflect.ValueOf(file)}.detach(reflect.ValueOf(&c).Elem())
	return c
}

// copier has the copy of each pointer that it has met.
type copier map[any]reflect.Value

// textType is that of parsed Markdown, which never changes.
var textType = reflect.TypeFor[*markdown.Text]()

// detach puts a copy in the place of all that v points to through exported fields.
func (c copier) detach(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() { //nolint:modernize // Fields also describes each one, which is slow
			if field := v.Field(i); field.CanSet() {
				c.detach(field)
			}
		}
	case reflect.Pointer:
		if !v.IsNil() && v.Type() != textType {
			v.Set(c.copyOf(v))
		}
	case reflect.Slice:
		if v.Cap() > 0 {
			v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		}
		for i := range v.Len() {
			c.detach(v.Index(i))
		}
	case reflect.Map:
		if entries := v.MapRange(); !v.IsNil() {
			copied := reflect.MakeMap(v.Type())
			for entries.Next() {
				value := reflect.New(v.Type().Elem()).Elem()
				value.Set(entries.Value())
				c.detach(value)
				copied.SetMapIndex(entries.Key(), value)
			}
			v.Set(copied)
		}
	default: // a plain value, which was copied with what holds it
	}
}

func (c copier) copyOf(pointer reflect.Value) reflect.Value {
	copied, met := c[pointer.Interface()]
	if !met {
		copied = reflect.New(pointer.Type().Elem())
		c[pointer.Interface()] = copied
		copied.Elem().Set(pointer.Elem())
		c.detach(copied.Elem())
	}
	return copied
}
