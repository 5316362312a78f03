package config

import (
	"reflect"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v4"

	"changesite/internal/diag"
)

// reader fills a Config from YAML nodes. It does the walk itself, so that each
// problem names its line and key in the user's words rather than Go's types.
type reader struct {
	file     string
	seen     map[string]int // top-level key to its line, across documents
	problems diag.List
}

func (r *reader) fail(node *yaml.Node, hint, format string, args ...any) {
	r.problems = append(r.problems, diag.Errorf(r.at(node), format, args...).WithHint("%s", hint))
}

func (r *reader) at(node *yaml.Node) diag.Position {
	return diag.Position{File: r.file, Line: node.Line}
}

// read stores node in target. key is the path to it, such as "nav.url".
func (r *reader) read(node *yaml.Node, key string, target reflect.Value) {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if node.ShortTag() == "!!null" {
		if key == "accent" {
			r.fail(node, `Put the colour in quotes, as # starts a comment: accent: "#326ce5".`, "accent has no value")
		}
		return
	}
	if r.readSpecial(node, key, target) {
		return
	}
	switch target.Kind() {
	case reflect.Struct:
		r.readStruct(node, key, target)
	case reflect.Map:
		r.readMap(node, key, target)
	case reflect.Slice:
		r.readList(node, key, target)
	case reflect.Pointer:
		target.Set(reflect.New(target.Type().Elem()))
		r.read(node, key, target.Elem())
	default:
		r.readScalar(node, key, target)
	}
}

// readSpecial notes where an entry stands, and reads dates and the short forms of entries. It reports whether node is read.
func (r *reader) readSpecial(node *yaml.Node, key string, target reflect.Value) bool {
	switch value := target.Addr().Interface().(type) {
	case *Source:
		if node.Kind == yaml.ScalarNode {
			value.Path = node.Value
			return true
		}
	case *Facts:
		if value.At = r.at(node); node.Kind == yaml.ScalarNode {
			value.Path = node.Value
			return true
		}
	case *PRSet:
		value.At = r.at(node)
		if node.Kind != yaml.MappingNode {
			r.read(node, key, reflect.ValueOf(&value.PRs).Elem())
			r.checkEntry(node, value)
			return true
		}
	case *Correction:
		value.At = r.at(node)
	case *Effect:
		value.At = r.at(node)
	case *Day:
		value.At = r.at(node)
		r.readDate(node, &value.Time)
		return true
	case *time.Time:
		r.readDate(node, value)
		return true
	}
	return false
}

func (r *reader) readStruct(node *yaml.Node, parent string, target reflect.Value) {
	var keys []string
	fields := map[string]reflect.Value{}
	for field, value := range target.Fields() {
		if key := field.Tag.Get("yaml"); key != "-" && key != "" {
			keys = append(keys, key)
			fields[squash(key)] = value
		}
	}
	if node.Kind != yaml.MappingNode {
		r.fail(node, "Write `key: value` lines, with a space after the colon. The keys are "+strings.Join(keys, ", ")+".",
			"expected keys and values")
		return
	}
	seen := r.seen
	if parent != "" {
		seen, parent = map[string]int{}, parent+"."
	}
	before := len(r.problems)
	for i := 0; i < len(node.Content); i += 2 {
		name := node.Content[i]
		key := diag.Nearest(name.Value, keys)
		switch field, known := fields[squash(name.Value)]; {
		case !known:
			r.fail(name, "Did you mean `"+key+"`? The keys here are "+strings.Join(keys, ", ")+".", "unknown key %q", name.Value)
		case seen[key] != 0:
			r.fail(name, "Keep one of the two.", "%s is already set on line %d", key, seen[key])
		default:
			seen[key] = name.Line
			r.read(node.Content[i+1], parent+key, field)
		}
	}
	if len(r.problems) == before {
		r.checkEntry(node, target.Addr().Interface())
	}
}

// squash makes base_url, base-url and baseURL one key.
func squash(key string) string {
	return strings.NewReplacer("_", "", "-", "", " ", "").Replace(strings.ToLower(key))
}

func (r *reader) readMap(node *yaml.Node, key string, target reflect.Value) {
	if node.Kind != yaml.MappingNode {
		r.fail(node, "Write indented `name: value` lines under it.", "%s must hold names and values", key)
		return
	}
	target.Set(reflect.MakeMap(target.Type()))
	for i := 0; i < len(node.Content); i += 2 {
		name := node.Content[i]
		if target.MapIndex(reflect.ValueOf(name.Value)).IsValid() {
			r.fail(name, "Keep one of the two.", "%s has %q twice", key, name.Value)
		}
		switch key {
		case "dates":
			r.checkValue(name, "dates.version")
		case "support":
			r.checkSupport(name, node.Content[i+1])
		}
		value := reflect.New(target.Type().Elem()).Elem()
		r.read(node.Content[i+1], key, value)
		target.SetMapIndex(reflect.ValueOf(name.Value), value)
	}
}

// readList takes a lone value as a list of one.
func (r *reader) readList(node *yaml.Node, key string, target reflect.Value) {
	items := node.Content
	flatPRs := target.Type().Elem() == reflect.TypeFor[PRSet]() && len(items) > 0 && items[0].Kind == yaml.ScalarNode
	if node.Kind != yaml.SequenceNode || flatPRs {
		items = []*yaml.Node{node}
	}
	target.Set(reflect.MakeSlice(target.Type(), len(items), len(items)))
	for i, item := range items {
		r.read(item, key, target.Index(i))
	}
}

func (r *reader) readScalar(node *yaml.Node, key string, target reflect.Value) {
	if node.Kind != yaml.ScalarNode {
		r.fail(node, "Put it on one line, in quotes if it starts with a bracket.", "%s must be a single value", key)
		return
	}
	node.Value = strings.TrimSpace(node.Value)
	switch target.Kind() {
	case reflect.Int:
		n, err := strconv.Atoi(strings.TrimPrefix(node.Value, "#"))
		if err != nil || n <= 0 {
			r.fail(node, "Write the number alone, such as 1234.", "%s: %q is not a PR number", key, node.Value)
		}
		target.SetInt(int64(n))
	case reflect.Bool:
		switch strings.ToLower(node.Value) {
		case "true", "yes", "on":
			target.SetBool(true)
		case "false", "no", "off":
		default:
			r.fail(node, "Write true or false.", "%s: %q is neither true nor false", key, node.Value)
		}
	default:
		r.checkValue(node, key)
		target.SetString(node.Value)
	}
}

func (r *reader) readDate(node *yaml.Node, date *time.Time) {
	day, _, _ := strings.Cut(strings.Replace(strings.TrimSpace(node.Value), " ", "T", 1), "T")
	var err error
	if *date, err = time.Parse("2006-1-2", strings.ReplaceAll(day, "/", "-")); err != nil {
		r.fail(node, "Write the year, month and day, such as 2025-04-16.", "%q is not a date", node.Value)
	}
}
