package sphinx

import (
	"regexp"
	"slices"
	"strings"

	"changesite/internal/format/translate"
)

// Directive is a block that a name gives its meaning.
type Directive struct {
	translate.Line // the one that opens it
	Name, Argument string
	Options        map[string]string
	Content        []translate.Line
}

// Markup translates the text inside a directive.
type Markup interface {
	Blocks([]translate.Line) []translate.Line
	Inline(string) string
}

var optionLine = regexp.MustCompile(`^:([\w-]+):(?: +(.*))?$`)

// NewDirective returns a directive, given the lines in it without their indentation.
func NewDirective(opener translate.Line, name, argument string, body []translate.Line) Directive {
	d := Directive{Line: opener, Name: withoutDomain(name), Argument: argument, Options: map[string]string{}, Content: body}
	for len(d.Content) > 0 {
		parts := optionLine.FindStringSubmatch(d.Content[0].Text)
		if parts == nil {
			break
		}
		more, rest := translate.Cut(d.Content[1:], func(l translate.Line) bool { return l.Indent() == 0 })
		d.Options[parts[1]], d.Content = strings.TrimSpace(parts[2]+" "+translate.Unwrap(more)), rest
	}
	return d
}

var (
	alerts = map[string]string{
		"note": "Note", "seealso": "Note", "admonition": "Note", "hint": "Tip", "tip": "Tip", "important": "Important",
		"attention": "Important", "warning": "Warning", "caution": "Caution", "danger": "Caution", "error": "Caution",
	}
	versionLeads = map[string]string{
		"versionadded": "Added in version", "versionchanged": "Changed in version",
		"deprecated": "Deprecated since version", "versionremoved": "Removed in version",
	}
	codeDirectives = strings.Fields(`code code-block sourcecode code-cell parsed-literal doctest testcode testoutput ipython
		math mermaid graphviz`)
	// unseenDirectives set Sphinx up or lead to other pages, and show no text of their own.
	unseenDirectives = strings.Fields(`contents toctree currentmodule module program highlight default-role default-domain role index meta
		title sectnum section-numbering tabularcolumns spelling word-list testsetup testcleanup todo sectionauthor moduleauthor codeauthor
		towncrier-draft-entries release-notes target-notes todolist comment`)
	// wrapperDirectives only set the style of their content.
	wrapperDirectives = strings.Fields(`container compound class rst-class cssclass tabs tab-set grid hlist div glossary
		epigraph highlights pull-quote`)
)

// IsDirective reports whether Sphinx has a directive of this name that changelogs use.
func IsDirective(name string) bool {
	return alerts[name] != "" || versionLeads[name] != "" || slices.Contains(unseenDirectives, name) ||
		slices.Contains([]string{"include", "eval-rst", "code-block", "only", "ifconfig", "raw", "image", "figure", "figure-md"}, name)
}

// Directive returns the Markdown for a directive. One that is unknown shows its argument and content.
func (p *Project) Directive(d Directive, m Markup) []translate.Line {
	_, hidden := d.Options["hide"] // as doctest's directives have it
	switch {
	case hidden, slices.Contains(unseenDirectives, d.Name):
		return nil
	case slices.Contains(wrapperDirectives, d.Name):
		return m.Blocks(d.Content)
	case d.Name == "math" || d.Name == "parsed-literal":
		return translate.Fence("", d.withArgument())
	case slices.Contains(codeDirectives, d.Name):
		return translate.Stack(translate.Caption(d.Line, m.Inline(d.Options["caption"])), translate.Fence(d.Argument, d.Content))
	case alerts[d.Name] != "":
		return alert(d, m)
	case versionLeads[d.Name] != "":
		return versionNote(d, m)
	}
	switch d.Name {
	case "include", "mdinclude", "literalinclude":
		return p.include(d, m)
	case "changelog":
		return p.release(d, m)
	case "change":
		return p.change(d, m)
	case "only", "ifconfig", "raw":
		return p.conditional(d, m)
	case "image", "figure", "video":
		return p.figure(d, m)
	case "figure-md": // its argument is a name to refer to
		return m.Blocks(d.Content)
	case "list-table", "csv-table":
		return translate.Stack(translate.Caption(d.Line, m.Inline(d.Argument)), table(d, m))
	}
	return translate.Stack(translate.Caption(d.Line, m.Inline(d.Argument)), m.Blocks(d.Content))
}

// withArgument returns the content of a directive whose text may start on its first line.
func (d Directive) withArgument() []translate.Line {
	return append([]translate.Line{d.With(d.Argument)}, d.Content...)
}

func alert(d Directive, m Markup) []translate.Line {
	switch d.Name {
	case "admonition":
		return translate.Quote(translate.Stack(translate.Caption(d.Line, m.Inline(d.Argument)), m.Blocks(d.Content)))
	case "seealso":
		return translate.Quote(translate.Stack(translate.Caption(d.Line, "See also"), m.Blocks(d.withArgument())))
	}
	return translate.Alert(alerts[d.Name], m.Blocks(d.withArgument()))
}

func versionNote(d Directive, m Markup) []translate.Line {
	version, text, _ := strings.Cut(d.Argument, " ")
	d.Argument = text
	lead := translate.Emphasis("*", versionLeads[d.Name]+" "+translate.Escape(version)+".")
	return translate.Stack([]translate.Line{d.With(lead)}, m.Blocks(d.withArgument()))
}
