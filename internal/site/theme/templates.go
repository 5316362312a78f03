package theme

import (
	"bytes"
	"errors"
	"html/template"
	"maps"
	"slices"
	"strings"
	"text/template/parse"

	"changesite/internal/config"
	"changesite/internal/diag"
	"changesite/internal/site/compact"
	"changesite/internal/site/compiled"
	"changesite/templates"
)

// Set is templates that can call each other.
type Set struct {
	theme  *Theme
	parsed *template.Template
	// compiled has the quicker forms of those that the user has not replaced.
	compiled map[string]compiled.Template
	sources  []source // in the order of their parsing
}

// source is a template file before it was minified.
type source struct {
	name string
	text []byte
}

// Execute appends a template's output to out. An error is a [diag.Problem].
func (s *Set) Execute(out *bytes.Buffer, name string, data any) error {
	if quick := s.compiled[name]; quick != nil {
		if ok, err := quick(out, s, data); ok {
			return err
		}
	}
	if err := s.parsed.ExecuteTemplate(out, name, data); err != nil {
		return s.explain(err, name, data)
	}
	return nil
}

// sharedTemplates are the files whose templates any page may call.
var sharedTemplates = []string{"layout", "parts", "digest", "effects"}

func (t *Theme) parseTemplates() error {
	t.Fragments = &Set{theme: t, parsed: template.New(""), compiled: map[string]compiled.Template{}}
	for _, name := range sharedTemplates {
		if err := t.Fragments.add(name); err != nil {
			return err
		}
	}
	for _, file := range slices.Sorted(maps.Keys(t.files)) {
		name, isTemplate := strings.CutPrefix(strings.TrimSuffix(file, ".html"), "templates/")
		if !isTemplate || slices.Contains(sharedTemplates, name) {
			continue
		}
		page := &Set{theme: t, parsed: template.New("")}
		page.compiled, page.sources = maps.Clone(t.Fragments.compiled), slices.Clone(t.Fragments.sources)
		t.Pages[name] = page
		if err := page.add(name); err != nil {
			return err
		}
		if err := page.borrow("layout", map[string]bool{}); err != nil {
			return err
		}
	}
	t.checkOverrides(slices.Sorted(maps.Keys(t.shared)))
	return nil
}

// borrow gives a page's set the shared templates that it needs to run one. Each
// set has copies, as html/template rewrites a template when it first runs.
func (s *Set) borrow(name string, seen map[string]bool) error {
	if seen[name] {
		return nil
	}
	seen[name] = true
	found := s.parsed.Lookup(name)
	if shared := s.theme.Fragments.parsed.Lookup(name); shared != nil && (found == nil || parse.IsEmptyTree(found.Tree.Root)) {
		var err error
		if found, err = s.parsed.AddParseTree(name, shared.Tree.Copy()); err != nil {
			return err
		}
	}
	if found == nil {
		return nil // its first use says so
	}
	for call := range calls(found.Tree.Root) {
		if err := s.borrow(call.Name, seen); err != nil {
			return err
		}
	}
	return nil
}

// add parses a template file. An override is parsed on top of the built-in
// file, so it need only define what it changes.
func (s *Set) add(name string) error {
	file := name + ".html"
	builtIn, err := templates.FS.ReadFile(file)
	if err := errors.Join(err, s.parse(file, builtIn)); err != nil {
		return err
	}
	maps.Copy(s.compiled, compiled.Of(file))
	if s == s.theme.Fragments {
		for _, defined := range s.parsed.Templates() {
			if defined.Tree != nil && defined.Tree.ParseName == file && defined.Name() != file {
				s.theme.shared[defined.Name()] = true
			}
		}
	}
	if own := s.theme.files["templates/"+file]; own.Path != "" {
		return s.addOverride(name, own)
	}
	return nil
}

func (s *Set) addOverride(name string, file config.File) error {
	o, err := readOverride(name, file)
	if err != nil {
		return err
	}
	s.theme.overrides[o.parsedAs] = o
	for defined := range o.trees {
		delete(s.compiled, defined)
	}
	if err := s.parse(o.parsedAs, o.Data); err != nil {
		return diag.Errorf(diag.Position{File: o.Name}, "%v", err).WithHint(templateHint)
	}
	return nil
}

func (s *Set) parse(name string, text []byte) error {
	s.sources = append(s.sources, source{name, text})
	small, err := compact.File(name, text)
	if err == nil {
		_, err = s.parsed.New(name).Parse(string(small))
	}
	return err
}
