package mdx

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"go.yaml.in/yaml/v4"
)

// maxFrontMatter is how many lines front matter may take.
const maxFrontMatter = 500

// FrontMatter is the settings at the top of a page.
type FrontMatter struct {
	// Values has the keys in lower case. A YAML scalar is the string that was written, so version 1.10 is not 1.1.
	Values map[string]any
	Err    error // why it could not be read
}

var frontMatterKey = regexp.MustCompile(`^["']?[\w-]+["']?\s*[:=]`)

// ReadFrontMatter reads the YAML or TOML that text opens with, and returns how many lines it takes.
func ReadFrontMatter(text string) (front FrontMatter, length int) {
	lines := strings.SplitN(text, "\n", maxFrontMatter)
	start := slices.IndexFunc(lines, func(l string) bool { return strings.TrimSpace(l) != "" })
	if start < 0 {
		return front, 0
	}
	mark := strings.TrimSpace(lines[start])
	end := slices.IndexFunc(lines[start+1:], func(l string) bool { return strings.TrimRight(l, " \t") == mark })
	if mark != "---" && mark != "+++" || end < 0 {
		return front, 0
	}
	inner := lines[start+1 : start+1+end]
	first := slices.IndexFunc(inner, func(l string) bool { return strings.TrimSpace(l) != "" && l[0] != '#' })
	if first >= 0 && !frontMatterKey.MatchString(strings.TrimSpace(inner[first])) {
		return front, 0 // two rules with text between them
	}
	var values map[string]any
	if data := []byte(strings.Join(inner, "\n")); mark == "+++" {
		front.Err = toml.Unmarshal(data, &values)
	} else {
		values, front.Err = ReadYAML(data)
	}
	front.Values = map[string]any{}
	for key, value := range values {
		front.Values[strings.ToLower(key)] = value
	}
	return front, start + end + 2
}

// ReadYAML reads a mapping, and keeps each scalar as the string that was written.
func ReadYAML(data []byte) (map[string]any, error) {
	var root yaml.Node
	if err := yaml.Unmarshal(data, &root); err != nil || len(root.Content) == 0 {
		return nil, err
	}
	values, _ := asWritten(root.Content[0]).(map[string]any)
	return values, nil
}

func asWritten(node *yaml.Node) any {
	switch node.Kind {
	case yaml.MappingNode:
		values := map[string]any{}
		for pair := range slices.Chunk(node.Content, 2) {
			values[pair[0].Value] = asWritten(pair[1])
		}
		return values
	case yaml.SequenceNode:
		var values []any
		for _, item := range node.Content {
			values = append(values, asWritten(item))
		}
		return values
	case yaml.ScalarNode:
		if node.ShortTag() != "!!null" {
			return node.Value
		}
	}
	return nil
}

// Text returns the first of the keys' values that is no list and no mapping, or "".
func (f FrontMatter) Text(keys ...string) string {
	for _, key := range keys {
		switch value := f.Values[key].(type) {
		case nil, []any, map[string]any:
		default:
			if text := strings.TrimSpace(fmt.Sprint(value)); text != "" {
				return text
			}
		}
	}
	return ""
}
