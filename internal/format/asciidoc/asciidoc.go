// Package asciidoc reads AsciiDoc.
package asciidoc

import (
	"regexp"
	"strings"

	"changesite/internal/format"
	"changesite/internal/format/translate"
)

// Format is that of .adoc files.
var Format = format.Format{Claims: format.HasExtension(".adoc", ".asciidoc"), Read: translate.Reader(toMarkdown)}

type line = translate.Line

func toMarkdown(translation *translate.Translation, lines []line) []line {
	t := translator{Translation: translation, attributes: map[string]string{
		"empty": "", "sp": " ", "nbsp": " ", "zwsp": "", "wj": "", "apos": "'", "quot": `"`, "plus": "+", "vbar": "|", "amp": "&",
		"lt": "<", "gt": ">", "startsb": "[", "endsb": "]", "caret": "^", "asterisk": "*", "tilde": "~", "backslash": `\`,
		"backtick": "`", "two-colons": "::", "cpp": "C++", "cxx": "C++", "pp": "++", "deg": "°",
		"backend": "html5", "backend-html5": "", "basebackend": "html", "basebackend-html": "",
	}}
	return t.blocks(t.preprocess(lines))
}

type translator struct {
	*translate.Translation
	attributes map[string]string
}

var (
	attributeEntry = regexp.MustCompile(`^:(!?\w[\w-]*!?):(?: +(.*))?$`)
	attributeUse   = regexp.MustCompile(`\\?\{(\w[\w-]*)\}|` + "`\\+[^`]*\\+`")
	directive      = regexp.MustCompile(`^(ifdef|ifndef|ifeval|endif|include)::([^\[\]\s]*)\[(.*)\]$`)
	verbatimMark   = regexp.MustCompile("^(?:-{4,}|\\.{4,}|```[\\w+#-]*)$")
	verbatimStyle  = regexp.MustCompile(`^\[(?:source|listing|literal)\b.*\]$`)
	commentMark    = regexp.MustCompile(`^/{4,}$`)
)

// preprocessor does what AsciiDoc does before it looks at the blocks of a file:
// comments, conditions, includes and attributes.
type preprocessor struct {
	translator
	lines      []line
	last       map[string]int // the index of the last line with each text
	conditions []bool         // for each that is open, whether it and those around it hold
	inCode     bool
	codeEnd    string // the line that ends that code
}

func (t translator) preprocess(lines []line) []line {
	p := preprocessor{translator: t, lines: lines, last: map[string]int{}}
	for i, l := range lines {
		p.last[l.Text] = i
	}
	var out []line
	for i := 0; i < len(lines); i++ {
		l := lines[i]
		switch parts := directive.FindStringSubmatch(l.Text); {
		case parts != nil:
			out = append(out, p.directive(l, parts[1], parts[2], parts[3])...)
		case !p.isShown():
		case p.inCode:
			out, p.inCode = append(out, l), l.Text != p.codeEnd
		case commentMark.MatchString(l.Text):
			i = p.commentEnd(i)
		case p.opensCode(i):
			out = append(out, l)
		default:
			l, i = p.unwrapEntry(i)
			out = append(out, t.resolve(l)...)
		}
	}
	if !p.isShown() {
		t.Warn(lines[len(lines)-1].At, "End it with endif::[].", "a condition is never closed, so the end of the file is left out")
	}
	return out
}

func (p *preprocessor) isShown() bool {
	return len(p.conditions) == 0 || p.conditions[len(p.conditions)-1]
}

// commentEnd returns the last line of the comment block that opens on line start.
func (p *preprocessor) commentEnd(start int) int {
	opener := p.lines[start]
	comment, rest := translate.Cut(p.lines[start+1:], func(l line) bool { return l.Text == opener.Text })
	if len(rest) == 0 {
		p.warnOfOpenComment(opener)
	}
	return start + 1 + len(comment)
}

func (t translator) warnOfOpenComment(opener line) {
	t.Warn(opener.At, "End it with a line of "+opener.Text+".", "this comment is never closed, so the end of the file is left out")
}

// opensCode notes whether code starts after line i. There, "//" starts no comment.
func (p *preprocessor) opensCode(i int) bool {
	text := p.lines[i].Text
	switch {
	case verbatimMark.MatchString(text) && (i == 0 || underlinedLevel(p.lines[i-1:]) == 0):
		if p.codeEnd = text; text[0] == '`' {
			p.codeEnd = "```"
		}
		p.inCode = p.last[p.codeEnd] > i
	case verbatimStyle.MatchString(text) && i+1 < len(p.lines):
		next := p.lines[i+1].Text
		p.inCode, p.codeEnd = !delimiter.MatchString(next) && strings.IndexAny(next, ".[`") != 0, "" // one paragraph
	}
	return p.inCode
}

// unwrapEntry returns line i, and its last line if it sets an attribute to a value that wraps.
func (p *preprocessor) unwrapEntry(i int) (l line, last int) {
	if l = p.lines[i]; !attributeEntry.MatchString(l.Text) {
		return l, i
	}
	last = i
	for last+1 < len(p.lines) && strings.HasSuffix(p.lines[last].Text, ` \`) {
		last++
	}
	if last > i {
		l.Text = strings.ReplaceAll(translate.Unwrap(p.lines[i:last+1]), ` \ `, " ")
	}
	return l, last
}

func (p *preprocessor) directive(l line, kind, target, text string) []line {
	switch {
	case kind == "endif":
		p.conditions = p.conditions[:max(len(p.conditions)-1, 0)]
	case kind == "ifeval":
		p.conditions = append(p.conditions, p.isShown() && p.evaluate(l.With(text)))
	case kind != "include" && text == "":
		p.conditions = append(p.conditions, p.isShown() && p.areSet(target) == (kind == "ifdef"))
	case !p.isShown():
	case kind == "include":
		return p.include(l, target, text)
	case p.areSet(target) == (kind == "ifdef"):
		return p.resolve(l.With(text))
	}
	return nil
}

// resolve returns a line with its attributes put in, or nothing if it is a comment or sets an attribute.
func (t translator) resolve(l line) []line {
	if strings.HasPrefix(l.Text, "//") {
		return nil
	}
	parts := attributeEntry.FindStringSubmatch(l.Text)
	switch {
	case parts == nil:
		return []line{l.With(strings.TrimRight(t.placePictures(t.substitute(l)), " "))}
	case strings.Contains(parts[1], "!"):
		delete(t.attributes, strings.Trim(parts[1], "!"))
	default:
		t.attributes[strings.ToLower(parts[1])] = t.substitute(l.With(parts[2]))
	}
	return nil
}

func (t translator) substitute(l line) string {
	if !strings.Contains(l.Text, "{") {
		return l.Text
	}
	return attributeUse.ReplaceAllStringFunc(l.Text, func(use string) string {
		if escaped, ok := strings.CutPrefix(use, `\`); ok {
			return escaped
		}
		if value, set := t.attributes[strings.ToLower(strings.Trim(use, "{}"))]; set && t.Grow(l.At, len(value)) {
			return value
		}
		return use
	})
}
