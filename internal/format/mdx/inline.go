package mdx

import (
	"cmp"
	"regexp"
	"strings"

	"changesite/internal/format/translate"
)

// sentence is the state of translating running text.
type sentence struct {
	*reader
	at       line
	ends     map[string][]string // what stands for the closing tags that are to come, by name
	pictures []bool              // for each open bracket, whether it starts a picture
}

// inline translates the tags, expressions and addresses in running text.
func (r *reader) inline(at line, text string) string {
	if !strings.ContainsAny(text, "<{[") {
		return text
	}
	s := sentence{reader: r, at: at, ends: map[string][]string{}}
	text = translate.Replace(text, s.rule)
	if strings.Contains(text, unseenStart) {
		text = unseenText.ReplaceAllString(text, "")
	}
	return text
}

// These enclose what a tag hides. No decoded text has a NUL.
const unseenStart, unseenEnd = "\x00(", "\x00)"

var (
	unseenText = regexp.MustCompile(`(?s)\x00\(.*?(?:\x00\)|$)|\x00\)`)
	ticks      = regexp.MustCompile("^`+")
	// A shortcode or a variable in an address may hold spaces.
	destination  = regexp.MustCompile(`(?s)^\]\(\s*((?:\{\{.*?\}\}|\{%.*?%\}|[^\s()<>]|\([^\s()]*\))+)`)
	escapedCode  = regexp.MustCompile(`^\{\{[<%]/\*.*?\*/[>%]\}\}`)
	variable     = regexp.MustCompile(`^\{\{-?\s*((?:page|\$frontmatter)\.[\w.]+)[^{}]*\}\}`)
	onlyForSites = regexp.MustCompile(`^(?:\[\[(?i:toc)\]\]|\{:[^{}\n]*\})`) // a table of contents, or kramdown's attributes
)

func (s *sentence) rule(scanner *translate.Scanner) (string, int) {
	switch rest := scanner.Rest(); rest[0] {
	case '\\':
		return rest[:min(len(rest), 2)], min(len(rest), 2)
	case '`':
		mark := ticks.FindString(rest)
		_, length := scanner.Between(mark, mark)
		length = max(length, len(mark))
		return shownAsIs.Replace(rest[:length]), length
	case '[':
		if parts := scanner.Match(onlyForSites); parts != nil {
			return "", len(parts[0])
		}
		if parts := scanner.Match(apiReference); parts != nil && s.isAPIReference(scanner, parts[2]) {
			return parts[1], len(parts[0])
		}
		s.pictures = append(s.pictures, scanner.Follows("!"))
	case ']':
		return s.address(scanner)
	case '<', '{':
		if t, length := s.readTag(rest); length > 0 && s.isMarkup(t) {
			return s.tag(t), length
		} else if rest[0] == '{' {
			return s.braces(scanner)
		}
	}
	return "", 0
}

// address reads the end of a link's label, and its destination.
func (s *sentence) address(scanner *translate.Scanner) (string, int) {
	isPicture := false
	if last := len(s.pictures) - 1; last >= 0 {
		isPicture, s.pictures = s.pictures[last], s.pictures[:last]
	}
	parts := scanner.Match(destination)
	switch {
	case parts == nil:
		return "", 0
	case isPicture:
		return "](" + s.site.Picture(parts[1]), len(parts[0])
	}
	return "](" + s.site.Link(parts[1]), len(parts[0])
}

func (s *sentence) braces(scanner *translate.Scanner) (string, int) {
	if parts := scanner.Match(escapedCode); parts != nil {
		return translate.Escape(shownAsIs.Replace(parts[0])), len(parts[0])
	}
	if parts := scanner.Match(variable); parts != nil {
		value, _ := s.value(parts[1])
		return translate.Escape(value), len(parts[0])
	}
	if parts := scanner.Match(onlyForSites); parts != nil {
		return "", len(parts[0])
	}
	if parts := scanner.Match(liquidCode); parts != nil && s.runsLiquid() {
		if value := s.site.withSettings(parts[0]); value != parts[0] {
			return translate.Escape(value), len(parts[0])
		}
		return "", len(parts[0])
	}
	if !s.isMDX {
		return "", 0
	}
	rest := scanner.Rest()
	length := balanced(rest[:min(len(rest), 1000)])
	if length == 0 {
		return "", 0
	}
	return s.expression(s.at, rest[:length]), length
}

// tag returns what stands for a tag in a sentence.
func (s *sentence) tag(t tag) string {
	switch ends := s.ends[t.name]; {
	case t.isKept():
		return s.asHTML(t)
	case t.closes && len(ends) == 0:
		return ""
	case t.closes:
		s.ends[t.name] = ends[:len(ends)-1]
		return ends[len(ends)-1]
	case t.isEmpty || !s.closed[t.name] || t.kind == "iframe":
		return strings.ReplaceAll(s.alone(t), "\n", " ")
	}
	start, end := s.marks(t)
	s.ends[t.name] = append(s.ends[t.name], end)
	return start
}

// marks returns the Markdown that goes around the text of a tag.
func (s *sentence) marks(t tag) (start, end string) {
	switch address := s.site.Link(t.prop("href", "to", "link", "url")); {
	case t.isUnseen():
		return unseenStart, unseenEnd
	case address != "":
		return "[", strings.TrimPrefix(translate.Link("", address), "[")
	case t.holdsCode() || t.kind == "code":
		return "<code>", "</code>"
	case t.alert() != "":
		return "**" + translate.Escape(cmp.Or(t.prop("title"), t.alert())) + ":** ", ""
	case t.prop("title", "label") != "" && !t.isInline():
		return "**" + translate.Escape(t.prop("title", "label")) + ":** ", ""
	}
	return "", ""
}

var definition = regexp.MustCompile(`^( *\[[^\]^][^\]]*\]: +)((?:\{\{.*?\}\}|\S)+)(.*)$`)

// isDefinition is also true of a line of Liquid, whose loops write definitions.
func isDefinition(l line) bool {
	return definition.MatchString(l.Text) || strings.HasPrefix(l.Bare(), "{%")
}

// definitions joins lines, and resolves the addresses of those that define links.
func (r *reader) definitions(lines []line) string {
	for i, l := range lines {
		parts := definition.FindStringSubmatch(l.Text)
		if parts == nil {
			continue
		}
		address := r.site.Link(parts[2])
		if pictureName.MatchString(parts[2]) {
			address = r.site.Picture(parts[2])
		}
		if address != parts[2] && (i == 0 || isDefinition(lines[i-1])) {
			lines[i].Text = parts[1] + cmp.Or(address, "#") + parts[3]
		}
	}
	return translate.Join(lines)
}
