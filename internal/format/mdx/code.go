package mdx

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"changesite/internal/format/translate"
)

// fence is a line that opens a code block.
type fence struct{ margin, marks, info string }

var fenceLine = regexp.MustCompile("^([ >]*(?:(?:[-*+]|\\d+[.)]) +)?)(```+|~~~+) *([^`]*)$")

func readFence(text string) (fence, bool) {
	if !strings.Contains(text, "```") && !strings.Contains(text, "~~~") {
		return fence{}, false
	}
	parts := fenceLine.FindStringSubmatch(text)
	if parts == nil {
		return fence{}, false
	}
	return fence{parts[1], parts[2], parts[3]}, true
}

func (f fence) isClosedBy(l line) bool {
	text := strings.TrimLeft(l.Text, " >")
	return strings.HasPrefix(text, f.marks) && strings.Trim(text, f.marks[:1]) == ""
}

var (
	codeLanguage = regexp.MustCompile(`^[\w+#-]*`)
	codeTitle    = regexp.MustCompile(`(?:title|filename|label)=(?:"([^"]+)"|'([^']+)')| \[([^\]]*[A-Za-z][^\]]*)\]`)
)

// code reads a fenced block. Its title, such as a file's name, goes above it.
func (r *reader) code() bool {
	opener := r.rest[0]
	f, ok := readFence(opener.Text)
	if !ok {
		return false
	}
	end := slices.IndexFunc(r.rest[1:], f.isClosedBy) + 1
	language := codeLanguage.FindString(f.info)
	switch {
	case end == 0 || strings.Contains(f.margin, ">"):
		r.add(r.take(end + 1)...) // the Markdown reader warns of one that is not closed
	case language == "mdx-code-block": // it only keeps a formatter away
		r.rest[end].Text = ""
		r.take(1)
	default:
		body := translate.Outdent(r.take(end + 1)[1:end], len(f.margin))
		var caption []line
		if title := codeTitle.FindStringSubmatch(f.info); title != nil {
			caption = translate.Caption(opener, translate.Escape(cmp.Or(title[1:]...)))
		}
		r.place(opener.With(f.margin), translate.Stack(caption, codeBlock(language, body)))
	}
	return true
}

var (
	// A comment may tell the site how to show a line.
	lineMark      = regexp.MustCompile(` *(?://|#|/\*|<!--) *\[!code ([^\]]+)\](?: *(?:\*/|-->))?$`)
	highlightLine = regexp.MustCompile(`^ *(?://|#|\{?/\*|<!--) *highlight-(?:next-line|start|end)\b`)
	shownAsIs     = strings.NewReplacer("{{</*", "{{<", "*/>}}", ">}}", "{{%/*", "{{%", "*/%}}", "%}}", "{% raw %}", "", "{% endraw %}", "")
)

// codeBlock returns code without the marks that only a site understands. Lines that are marked as added or removed make it a diff.
func codeBlock(language string, code []line) []line {
	var kept []line
	var signs []string
	for _, l := range code {
		if strings.Contains(l.Text, "highlight-") && highlightLine.MatchString(l.Text) {
			continue
		}
		sign := " "
		if strings.Contains(l.Text, "[!code") {
			if mark := lineMark.FindStringSubmatch(l.Text); mark != nil {
				l.Text = strings.TrimSuffix(l.Text, mark[0])
				sign = cmp.Or(map[string]string{"++": "+", "--": "-"}[mark[1]], sign)
			}
		}
		kept, signs = append(kept, l.With(shownAsIs.Replace(l.Text))), append(signs, sign)
	}
	if strings.TrimSpace(strings.Join(signs, "")) != "" {
		language = "diff"
		for i, sign := range signs {
			kept[i].Text = strings.TrimRight(sign+kept[i].Text, " ")
		}
	}
	return translate.Fence(language, kept)
}

var (
	statement = regexp.MustCompile(`^(?:import (?:[\w$]+(?: from |,)|type |[{*'"])|` +
		`export (?:(?:const|let|var|function|default|async) |[{*]))`)
	imported = regexp.MustCompile(`^import ([\w$]+)(?:, *\{[^}]*\})? from ['"]([^'"]+)['"]`)
	exported = regexp.MustCompile(`^export (?:const|let|var) ([\w$]+) *=\s*(?:"([^"]*)"|'([^']*)');?$`)
	snippet  = regexp.MustCompile(`^<<< +(\S+?)(?:#[\w-]+)?(?:\{.*\})?(?: .*)?$`)
)

// script reads an import or an export, and keeps what the text may refer to. It also reads VitePress's "<<< file".
func (r *reader) script() bool {
	l := r.rest[0]
	if parts := snippet.FindStringSubmatch(l.Text); parts != nil {
		r.take(1)
		language := strings.TrimPrefix(path.Ext(parts[1]), ".")
		r.place(l.With(""), r.Include(l, r.site.source(parts[1]), func(code []line) []line { return translate.Fence(language, code) }))
		return true
	}
	body := r.top().body
	if !statement.MatchString(l.Text) || len(body) > 0 && !body[len(body)-1].IsBlank() {
		return false
	}
	text := translate.Join(r.take(r.statementLength()))
	if parts := exported.FindStringSubmatch(text); parts != nil {
		r.values[parts[1]] = parts[2] + parts[3]
	} else if parts := imported.FindStringSubmatch(text); parts != nil && (isMDX(parts[2], "") || isMarkdown(parts[2], "")) {
		r.partials[parts[1]] = r.site.source(parts[2])
	} else if parts != nil {
		r.values[parts[1]] = parts[2]
	}
	return true
}

// statementLength returns how many lines the next statement takes: it ends where no bracket is open, unless an indented line follows.
func (r *reader) statementLength() int {
	depth := 0
	for i, l := range r.rest[:min(len(r.rest), maxSpan)] {
		for _, c := range l.Text {
			if strings.ContainsRune("([{", c) {
				depth++
			} else if strings.ContainsRune(")]}", c) {
				depth--
			}
		}
		if depth <= 0 && (i+1 == len(r.rest) || r.rest[i+1].Indent() == 0) {
			return i + 1
		}
	}
	block, _ := translate.Cut(r.rest, line.IsBlank)
	return len(block)
}

// balanced returns the length of the braces that text opens with, or 0 if they are not closed.
func balanced(text string) int {
	const longest = 20_000
	depth := 0
	for i := 0; i < min(len(text), longest); i++ {
		switch c := text[i]; c {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return i + 1
			}
		case '"', '\'', '`':
			// A quote that its line does not close is an apostrophe in some text.
			if end := strings.IndexAny(text[i+1:], string(c)+"\n"); end >= 0 && text[i+1+end] == c {
				i += 1 + end
			}
		}
	}
	return 0
}

var (
	stringLiteral = regexp.MustCompile("^(?s)(?:\"([^\"]*)\"|'([^']*)'|`([^`]*)`|(\\d+))$")
	fileCall      = regexp.MustCompile(`^(?:require|useBaseUrl|withBase)\(\s*['"]([^'"]+)['"]\s*\)(?:\.default|\.src)?$`)
	pageVariable  = regexp.MustCompile(`^(?:frontMatter|\$?frontmatter|page)\.(\w+)$`)
)

// value returns the string that a piece of code stands for, if that can be told without running it.
func (p *page) value(code string) (string, bool) {
	code = strings.TrimSpace(code)
	if parts := stringLiteral.FindStringSubmatch(code); parts != nil {
		return cmp.Or(parts[1:]...), true
	}
	if parts := fileCall.FindStringSubmatch(code); parts != nil {
		return parts[1], true
	}
	if parts := pageVariable.FindStringSubmatch(code); parts != nil {
		return p.front.Text(strings.ToLower(parts[1])), true
	}
	value, ok := p.values[strings.TrimSuffix(code, ".src")]
	return value, ok
}

// expression returns the text for code in braces. A bare name that nothing defines is most likely a placeholder, and stays.
func (p *page) expression(at line, braced string) string {
	code := braced[1 : len(braced)-1]
	if value, ok := p.value(code); ok {
		return translate.Escape(value)
	}
	if !strings.ContainsAny(code, "(<") && !strings.HasPrefix(code, "props.") {
		return braced
	}
	p.Warn(at.At, "Write its text as Markdown. If it is not code, put it in backticks.", "cannot run the code in braces, so it is left out")
	return ""
}
