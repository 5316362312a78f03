package rst

import (
	"regexp"
	"strconv"
	"strings"

	"changesite/internal/format/sphinx"
	"changesite/internal/format/translate"
)

// definitions are what a document defines anywhere, for use everywhere.
type definitions struct {
	targets       map[string]string // an address, or another target's name and "_"
	anonymous     []string
	substitutions map[string]sphinx.Directive
}

func newDefinitions() *definitions {
	return &definitions{targets: map[string]string{}, substitutions: map[string]sphinx.Directive{}}
}

func nameKey(name string) string {
	return strings.ToLower(strings.Join(strings.Fields(strings.Trim(name, "`")), " "))
}

// isExplicit reports whether a line opens a directive, a definition or a comment.
func isExplicit(l line) bool {
	return l.Text == ".." || strings.HasPrefix(l.Text, ".. ") || strings.HasPrefix(l.Text, "__ ")
}

var (
	directiveLine = regexp.MustCompile(`^\.\. +(?:\|([^|]+)\| +)?([\w.+:-]+?) ?::(?: +(.*))?$`)
	targetText    = regexp.MustCompile("^(?:__ |\\.\\. +_(`[^`]+`|(?:[^:\\\\]|\\\\.)+):)(.*)$")
	footnoteLine  = regexp.MustCompile(`^\.\. +\[([^\s\[\]]+)\](?: |$)`)
)

func (t *translator) explicit(lines []line) (block, rest []line) {
	first := lines[0]
	if first.Text == ".." && len(lines) > 1 && lines[1].IsBlank() {
		return nil, lines[1:] // an empty comment takes nothing with it
	}
	body, rest := translate.CutIndented(lines[1:], 0)
	if parts := directiveLine.FindStringSubmatch(first.Text); parts != nil {
		d := sphinx.NewDirective(first, parts[2], parts[3], translate.Dedent(body))
		if parts[1] == "" {
			return t.Directive(d, t), rest
		}
		t.defined.substitutions[nameKey(parts[1])] = d
		return nil, rest
	}
	if parts := footnoteLine.FindStringSubmatch(first.Text); parts != nil {
		text := first.With(footnoteMark(parts[1]) + " " + first.Text[len(parts[0]):])
		return t.Blocks(append([]line{text}, translate.Dedent(body)...)), rest
	}
	if parts := targetText.FindStringSubmatch(first.Text); parts != nil {
		// What follows a label after a blank line is text, even if it is indented.
		wrapped, after := translate.Cut(body, line.IsBlank)
		t.define(strings.ReplaceAll(parts[1], `\`, ""), parts[2]+" "+translate.Unwrap(wrapped))
		return t.Blocks(translate.Dedent(after)), rest
	}
	return nil, rest
}

func footnoteMark(label string) string {
	if name := strings.TrimPrefix(label, "#"); name != "" && name != "*" {
		return "[" + name + "]"
	}
	return "[†]"
}

// define records a link target. Its name is "" or "_" if it is anonymous.
func (t *translator) define(name, target string) {
	switch target = strings.TrimSpace(target); {
	case !t.learning:
	case name == "" || name == "_":
		t.defined.anonymous = append(t.defined.anonymous, target)
	case t.defined.targets[nameKey(name)] == "":
		t.defined.targets[nameKey(name)] = target
	}
}

// address follows a target to its address. It returns "" for a place within the documentation.
func (t *translator) address(target string) string {
	const maxAliases = 10
	for range maxAliases {
		if !t.Grow(t.at, len(target)) {
			break
		}
		alias, isAlias := strings.CutSuffix(target, "_")
		if !isAlias || strings.Contains(alias, "/") {
			return strings.ReplaceAll(strings.Join(strings.Fields(target), ""), `\`, "")
		}
		target = t.defined.targets[nameKey(alias)]
	}
	return ""
}

// substitution returns the Markdown that a definition stands for.
func (t *translator) substitution(d sphinx.Directive) string {
	text := strings.TrimSpace(d.Argument + " " + translate.Unwrap(d.Content))
	if !t.Grow(t.at, len(text)+len(d.Content)+len(d.Options["alt"])+len(d.Options["target"])) || !t.Enter(t.at) {
		return ""
	}
	defer t.Leave()
	switch d.Name {
	case "image":
		return d.Image()
	case "unicode":
		return translate.Escape(characters(text))
	case "date":
		return "" // the day of the build, which says nothing about a release
	case "raw":
		return strings.TrimSpace(strings.TrimPrefix(text, d.Argument))
	}
	return strings.TrimSpace(t.Inline(text))
}

var characterCode = regexp.MustCompile(`^(?i:0x|x|\\x|u\+|u|\\u|&#x)([[:xdigit:]]+);?$`)

// characters reads the argument of the unicode directive: "U+2014 .. a comment".
func characters(codes string) string {
	codes, _, _ = strings.Cut(codes, " .. ")
	var b strings.Builder
	for code := range strings.FieldsSeq(codes) {
		digits, base := code, 10
		if parts := characterCode.FindStringSubmatch(code); parts != nil {
			digits, base = parts[1], 16
		}
		if n, err := strconv.ParseInt(digits, base, 32); err == nil && n >= ' ' {
			code = string(rune(n))
		}
		b.WriteString(code)
	}
	return b.String()
}
