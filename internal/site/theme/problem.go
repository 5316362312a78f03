package theme

import (
	"cmp"
	"errors"
	"html/template"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	texttemplate "text/template"

	"changesite/internal/diag"
)

const templateHint = "Compare it with the built-in template of the same name; docs/theming.md lists what each one is given."

var templateError = regexp.MustCompile(`(?s)^(?:html/)?template: ?([^\s:]*):(?:(\d+):)?(?:\d+:)? ?(.*)$`)

// splitError takes apart an error of the template packages. Without a line, name is a template's and not a file's.
func splitError(err error) (name string, line int, message string) {
	parts := templateError.FindStringSubmatch(err.Error())
	if parts == nil {
		return "", 0, err.Error()
	}
	line, _ = strconv.Atoi(parts[2])
	return parts[1], line, parts[3]
}

// explain finds the user's file and line behind a template's failure. Minifying
// has joined the lines, so it runs the template again as it was written.
func (s *Set) explain(failure error, name string, data any) error {
	again := s.asWritten().ExecuteTemplate(io.Discard, name, data)
	file, line, message := splitError(cmp.Or(again, failure))
	var at diag.Position
	if o := s.theme.overrides[file]; o != nil && again != nil {
		at = diag.Position{File: o.Name, Line: line}
	} else if failed, ok := errors.AsType[texttemplate.ExecError](again); ok {
		at = s.callOf(failed.Name) // a built-in template was given the wrong data
	} else if unclosed, ok := s.unclosed(); ok {
		at, message = unclosed, "this template ends inside a tag, an attribute, a comment or a script"
	} else if o != nil {
		at.File = o.Name
	}
	return diag.Errorf(at, "%s", message).WithHint(templateHint)
}

// asWritten returns the set's templates from their sources, which have parsed before.
func (s *Set) asWritten() *template.Template {
	written := template.New("")
	for _, source := range s.sources {
		_, _ = written.New(source.name).Parse(string(source.text))
	}
	return written
}

// overrides returns the user's files in the set, the last to be read first.
func (s *Set) overrides() (found []*override) {
	for _, source := range slices.Backward(s.sources) {
		if o := s.theme.overrides[source.name]; o != nil {
			found = append(found, o)
		}
	}
	return found
}

// callOf returns where the user calls a template, or one that leads to it.
func (s *Set) callOf(name string) diag.Position {
	written := &Set{parsed: s.asWritten()}
	for _, o := range s.overrides() {
		for _, defined := range slices.Sorted(maps.Keys(o.trees)) {
			for call := range calls(o.trees[defined].Root) {
				seen := map[string]bool{}
				if written.reach(call.Name, map[definition]bool{}, seen); seen[name] {
					return o.at(call.Pos)
				}
			}
		}
	}
	return diag.Position{}
}

// unclosed returns where the user defines a template that leaves its HTML open,
// which html/template notices only in what follows it.
func (s *Set) unclosed() (diag.Position, bool) {
	for _, o := range s.overrides() {
		for _, name := range slices.Sorted(maps.Keys(o.trees)) {
			failed, ok := errors.AsType[*template.Error](s.asWritten().ExecuteTemplate(io.Discard, name, nil))
			if ok && failed.ErrorCode == template.ErrEndContext {
				return o.definitionAt(name), true
			}
		}
	}
	return diag.Position{}, false
}
