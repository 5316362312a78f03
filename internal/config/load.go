package config

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"

	"changesite/internal/diag"
	"changesite/internal/text/decode"
)

// Find returns the config that the working folder holds, or "".
func Find() string {
	for _, name := range []string{"changesite.yaml", "changesite.yml", filepath.Join("content", "changesite.yaml")} {
		if _, err := os.Stat(name); err == nil {
			return name
		}
	}
	return ""
}

// Load reads a config file. An error is a [diag.Problem] or a [diag.List].
func Load(file string) (*Config, error) {
	data, err := decode.ReadFile(file)
	if err != nil {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		return nil, diag.Errorf(diag.Position{File: file}, "cannot read the config: %v", err).
			WithHint("Check the path, or run `changesite init` to write a config.")
	}
	return Parse(file, data)
}

// Parse reads the contents of a config file, and reports all that is wrong with it.
func Parse(file string, data []byte) (*Config, error) {
	text, warnings, err := decode.Text(file, data)
	if err != nil {
		return nil, err
	}
	config := &Config{File: file, lines: map[string]int{}, warnings: warnings}
	loader, err := yaml.NewLoader(strings.NewReader(indentWithSpaces(text)))
	if err != nil {
		return nil, err
	}
	r := reader{file: file, seen: config.lines}
	for {
		var document yaml.Node
		if err := loader.Load(&document); errors.Is(err, io.EOF) {
			return config, r.problems.Err()
		} else if err != nil {
			return nil, syntaxProblem(file, err)
		}
		for _, root := range document.Content {
			r.read(root, "", reflect.ValueOf(config).Elem())
		}
	}
}

var leadingTabs = regexp.MustCompile(`(?m)^ *\t[ \t]*`)

// indentWithSpaces forgives tabs, which YAML forbids as indentation.
func indentWithSpaces(text string) string {
	return leadingTabs.ReplaceAllStringFunc(text, func(indent string) string {
		return strings.ReplaceAll(indent, "\t", "  ")
	})
}

func syntaxProblem(file string, err error) diag.Problem {
	at, message := diag.Position{File: file}, err.Error()
	if loadErr, ok := errors.AsType[*yaml.LoadError](err); ok {
		at.Line, message = loadErr.Mark.Line, loadErr.Message
	}
	return diag.Errorf(at, "not valid YAML: %s", message).
		WithHint("Check the indentation, and put quotes around a value that holds ': ' or starts with a symbol.")
}
