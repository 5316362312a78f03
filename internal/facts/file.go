package facts

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"changesite/internal/changelog"
	"changesite/internal/diag"
)

// File is a file that may hold facts.
type File struct {
	*changelog.File
	Repository changelog.Repository // the one that tracks it, if that is known
	Text       string
	Named      bool // the user named this very file
}

func (f File) at(line int) diag.Position { return diag.Position{File: f.Name, Line: line} }

// origin describes a line of the file as the place where a fact is stated.
func (f File) origin(line int) Origin {
	o := Origin{Origin: changelog.Origin{File: f.File, Line: line}, Publisher: path.Base(f.Path)}
	if o.URL = f.Repository.Source(o.Origin); o.URL != "" {
		if address, err := url.Parse(f.Repository.URL); err == nil {
			o.Publisher = cmp.Or(strings.Trim(address.Path, "/"), o.Publisher)
		}
	}
	return o
}

func (f File) isMarkdown() bool { return strings.EqualFold(path.Ext(f.Path), ".md") }

func (f File) isJSON() bool {
	text := strings.TrimSpace(f.Text)
	return !f.isMarkdown() && (strings.HasPrefix(text, "{") || strings.HasPrefix(text, "["))
}

var frontMatter = regexp.MustCompile(`(?sm)\A\s*---[ \t]*\n.*?(?:^---[ \t]*$|\z)`)

// decodeYAML stores the file's YAML, or else its front matter, in target. An error is a [diag.Problem].
func (f File) decodeYAML(target any) error {
	text := f.Text
	if f.isMarkdown() {
		text = frontMatter.FindString(text)
	}
	err := yaml.Unmarshal([]byte(text), target)
	if problem, ok := errors.AsType[*yaml.LoadError](err); ok {
		return diag.Errorf(f.at(problem.Mark.Line), "cannot read this YAML: %s", problem.Message).
			WithHint("Check the indentation, and put quotes around a value that holds ': ' or starts with a symbol.")
	} else if err != nil {
		return diag.Errorf(f.at(1), "cannot read this YAML: %v", err).WithHint("Correct the file, or fetch it again.")
	}
	return nil
}

// decodeJSON stores the file's JSON in target. An error is a [diag.Problem].
func (f File) decodeJSON(target any) error {
	err := json.Unmarshal([]byte(f.Text), target)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return diag.Errorf(f.at(f.lineAt(wrong.Offset)), "%s cannot be a JSON %s", cmp.Or(wrong.Field, "this"), wrong.Value).
			WithHint("Compare the file with the specification of its format.")
	} else if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return diag.Errorf(f.at(f.lineAt(syntax.Offset)), "not valid JSON: %v", err).WithHint("Correct the file, or fetch it again.")
	} else if err != nil {
		return diag.Errorf(f.at(1), "cannot read this JSON: %v", err).WithHint("Correct the file, or fetch it again.")
	}
	return nil
}

func (f File) lineAt(offset int64) int { return 1 + strings.Count(f.Text[:max(offset-1, 0)], "\n") }

// keys returns those at the top of the file. For a list, they are those of its first item.
func (f File) keys() ([]string, error) {
	decode := f.decodeYAML
	if f.isJSON() {
		decode = f.decodeJSON
	}
	var top any
	err := decode(&top)
	if list, ok := top.([]any); ok && len(list) > 0 {
		top = list[0]
	}
	fields, _ := top.(map[string]any)
	return slices.Collect(maps.Keys(fields)), err
}
