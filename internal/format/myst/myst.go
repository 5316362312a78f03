// Package myst reads MyST, which is Markdown with Sphinx's roles and directives.
package myst

import (
	"regexp"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/format"
	"changesite/internal/format/rst"
	"changesite/internal/format/sphinx"
	"changesite/internal/format/translate"
	"changesite/internal/text/markdown"
)

// Format is that of Markdown files that use a role or a directive of Sphinx outside their code.
var Format = format.Format{Claims: claims, Read: translate.Reader(func(t *translate.Translation, lines []line) []line {
	return Translate(sphinx.Open(t), lines)
})}

type line = translate.Line

var (
	isMarkdown = format.HasExtension(".md", ".markdown", ".myst")
	fenceLine  = regexp.MustCompile("^( *(?:[-*+] +)?)(```+|~~~+|:::+) *(?:\\{([\\w:-]+)\\} *)?([^`]*|.*)$")
	unseenLine = regexp.MustCompile(`^ *(?:\([^\s()]+\)=$|(?:> *)*%|[-*+] +% |\+\+\+(?:$| +\{))`) // a target, a comment or a break
)

// Translate returns the plain Markdown for lines of a project's document.
func Translate(project *sphinx.Project, lines []translate.Line) []translate.Line {
	t := translator{Project: project, substitutions: substitutionsOf(lines)}
	return t.Blocks(lines)
}

type translator struct {
	*sphinx.Project
	at            changelog.Origin
	substitutions map[string]string
}

// Blocks translates roles and directives, and leaves all else as it is.
func (t *translator) Blocks(lines []line) []line {
	if lines = translate.Trim(t.WithoutComments(lines)); len(lines) == 0 || !t.Enter(lines[0].At) {
		return nil
	}
	defer t.Leave()
	var out []line
	for len(lines) > 0 {
		t.at = lines[0].At
		var block []line
		switch f, isFence := readFence(lines[0].Text); {
		case isFence:
			block, lines = t.fenced(f, lines)
		case lines[0].IsBlank() || unseenLine.MatchString(lines[0].Text):
			block, lines = []line{lines[0].With("")}, lines[1:]
		default:
			block, lines = t.paragraph(lines)
		}
		out = append(out, block...)
	}
	return out
}

// fence is a line that opens or closes a code block or a directive.
type fence struct{ margin, marks, directive, argument string }

func readFence(text string) (fence, bool) {
	if !strings.Contains(text, "```") && !strings.Contains(text, "~~~") && !strings.Contains(text, ":::") {
		return fence{}, false
	}
	parts := fenceLine.FindStringSubmatch(text)
	if parts == nil || parts[2][0] == '`' && strings.Contains(parts[4], "`") {
		return fence{}, false
	}
	return fence{parts[1], parts[2], parts[3], parts[4]}, true
}

func (f fence) isClosedBy(text string) bool {
	text = strings.TrimSpace(text)
	return strings.HasPrefix(text, f.marks) && strings.Trim(text, f.marks[:1]) == ""
}

func (t *translator) fenced(f fence, lines []line) (block, rest []line) {
	body, rest := translate.Cut(lines[1:], func(l line) bool { return f.isClosedBy(l.Text) })
	if len(rest) == 0 {
		return t.unclosed(f, lines)
	}
	if f.directive == "" && f.marks[0] != ':' {
		return lines[:len(body)+2], rest[1:]
	}
	return t.directive(f, lines[0], body), rest[1:]
}

// directive returns the Markdown for a directive, indented as its fence was.
func (t *translator) directive(f fence, opener line, body []line) []line {
	var block []line
	body = translate.Outdent(body, len(f.margin))
	switch f.directive {
	case "eval-rst":
		block = rst.Translate(t.Project, body)
	case "":
		block = t.Directive(sphinx.NewDirective(opener, f.argument, "", body), t)
	default:
		block = t.Directive(sphinx.NewDirective(opener, f.directive, f.argument, withFieldOptions(body)), t)
	}
	var placed []line
	margin := f.margin
	if strings.TrimSpace(margin) == "" {
		placed = append(placed, opener.With(""))
	}
	for _, l := range block {
		placed = append(placed, l.With(strings.TrimRight(margin+l.Text, " ")))
		margin = strings.Repeat(" ", len(margin))
	}
	return append(placed, opener.With(""))
}

// unclosed reads a fence that nothing closes. A directive then ends at the next
// heading, so that one that hides its text still does.
func (t *translator) unclosed(f fence, lines []line) (block, rest []line) {
	if f.directive == "" {
		return lines[:1], lines[1:] // the Markdown reader warns of it
	}
	t.Warn(t.at, "End it with a line of "+f.marks+".", "this directive is never closed, so it ends at the next heading")
	body, rest := translate.Cut(lines[1:], func(l line) bool { return strings.HasPrefix(l.Text, "#") })
	return t.directive(f, lines[0], body), rest
}

// withFieldOptions rewrites options that stand between lines of dashes as ":name: value".
func withFieldOptions(body []line) []line {
	if len(body) == 0 || body[0].Text != "---" {
		return body
	}
	options, rest := translate.Cut(body[1:], func(l line) bool { return l.Text == "---" })
	if len(rest) == 0 {
		return body
	}
	var fields []line
	for _, l := range options {
		fields = append(fields, l.With(":"+l.Text))
	}
	return append(fields, rest[1:]...)
}

// paragraph translates lines together, as a role may wrap.
func (t *translator) paragraph(lines []line) (block, rest []line) {
	more, rest := translate.Cut(lines[1:], func(l line) bool {
		_, isFence := readFence(l.Text)
		startsBlock := isFence || markdown.MarkerWidth(l.Bare()) > 0 || strings.HasPrefix(l.Text, "# ")
		return startsBlock || l.IsBlank() || unseenLine.MatchString(l.Text)
	})
	text := lines[:1+len(more)]
	for i, translated := range strings.Split(t.Inline(translate.Join(text)), "\n") {
		block = append(block, text[min(i, len(more))].With(translated))
	}
	return block, rest
}
