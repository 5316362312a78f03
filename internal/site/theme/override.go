package theme

import (
	"bytes"
	"maps"
	"slices"
	"text/template"
	"text/template/parse"

	"changesite/internal/config"
	"changesite/internal/diag"
)

// override is a template file of the user's, as it was written. The sets have it minified, on one line.
type override struct {
	config.File
	parsedAs string                 // its name in a set, and in the errors of one
	trees    map[string]*parse.Tree // by name; the text outside any {{define}} is under parsedAs
}

func readOverride(name string, file config.File) (*override, error) {
	o := &override{File: file, parsedAs: name + ".override.html", trees: map[string]*parse.Tree{}}
	written, err := template.New(o.parsedAs).Parse(string(file.Data))
	if err != nil {
		_, line, message := splitError(err)
		return nil, diag.Errorf(diag.Position{File: file.Name, Line: line}, "%s", message).WithHint(templateHint)
	}
	for _, defined := range written.Templates() {
		o.trees[defined.Name()] = defined.Tree
	}
	return o, nil
}

func (o *override) at(offset parse.Pos) diag.Position {
	return diag.Position{File: o.Name, Line: bytes.Count(o.Data[:offset], []byte("\n")) + 1}
}

// definitionAt returns where the {{define}} of a template stands.
func (o *override) definitionAt(name string) diag.Position {
	return o.at(parse.Pos(max(0, bytes.LastIndex(o.Data[:o.trees[name].Root.Pos], []byte("{{")))))
}

// checkOverrides warns of the user's templates that nothing calls. builtIn is
// the shared templates, any of which the program may call. It must run before
// a template does, as that rewrites the calls.
func (t *Theme) checkOverrides(builtIn []string) {
	if len(t.overrides) == 0 {
		return
	}
	reached, seen := map[definition]bool{}, map[string]bool{}
	for _, name := range builtIn {
		t.Fragments.reach(name, reached, seen)
	}
	for _, page := range t.Pages {
		page.reach("layout", reached, map[string]bool{})
	}
	for _, key := range slices.Sorted(maps.Keys(t.overrides)) {
		o := t.overrides[key]
		for _, name := range slices.Sorted(maps.Keys(o.trees)) {
			if !reached[definition{o.parsedAs, name}] {
				t.Problems = append(t.Problems, o.explainUnreached(name, builtIn)...)
			}
		}
	}
}

func (o *override) explainUnreached(name string, builtIn []string) diag.List {
	isEmpty := parse.IsEmptyTree(o.trees[name].Root)
	if name == o.parsedAs {
		if isEmpty {
			return nil
		}
		return diag.List{diag.Warningf(diag.Position{File: o.Name}, "text outside a {{define}} is not shown on any page").
			WithHint(`Put it between {{define "NAME"}} and {{end}}. docs/theming.md lists the names.`)}
	}
	problem := diag.Warningf(o.definitionAt(name), "nothing calls this definition of %q", name)
	switch {
	case isEmpty:
		problem.Message = "an empty {{define}} replaces nothing"
		problem = problem.WithHint(`To leave %q out, put {{""}} in it.`, name)
	case name == "main" || slices.Contains(builtIn, name):
		problem = problem.WithHint("Move it to the file that has the built-in one; docs/theming.md lists them.")
	default:
		problem = problem.WithHint("Did you mean %q?", diag.Nearest(name, append([]string{"main"}, builtIn...)))
	}
	return diag.List{problem}
}
