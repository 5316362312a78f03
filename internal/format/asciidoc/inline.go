package asciidoc

import (
	"cmp"
	"html"
	"regexp"
	"strings"

	"changesite/internal/format/credit"
	"changesite/internal/format/translate"
	"changesite/internal/text/markdown"
)

var (
	macro = regexp.MustCompile(`^(https?|link|mailto|xref|image|video|icon|kbd|btn|menu|footnote|pass|anchor):` +
		`([^\s\[\]]*)\[((?:[^\[\]\\]|\\.)*)\]`)
	// An attribute that the site's build sets is unknown here, but the link's text is not.
	unknownLink    = regexp.MustCompile(`^\{[\w-]+\}[^\s\[\]]*\[([^\[\]]+)\]`)
	crossReference = regexp.MustCompile(`^<<([\w#./:-][^<>,]*)(?:, *([^<>]+))?>>`)
	anchorOrRole   = regexp.MustCompile(`^(?:\[\[[\w:.-]+(?:,[^\[\]]*)?\]\]|\[\.?[\w.-]+\]#([^#]+)#)`)
	entity         = regexp.MustCompile(`^&#?\w{1,16};`)
	linkOptions    = regexp.MustCompile(`(?:\^|, *\w+=[^,]*)+$`)
)

func inline(text string) string {
	return translate.Inline(strings.ReplaceAll(text, " +\n", "\n"), markup)
}

func markup(s *translate.Scanner) (markdown string, length int) {
	switch rest := s.Rest(); rest[0] {
	case '\\':
		if len(rest) > 1 && strings.ContainsAny(rest[1:2], "*_`+#<[.-(&") {
			return translate.Escape(rest[1:2]), 2
		}
	case '`':
		return monospace(s)
	case '+':
		return passthrough(s)
	case '*':
		return emphasis(s, "*", "**")
	case '_':
		return emphasis(s, "_", "*")
	case '<':
		if parts := s.Match(crossReference); parts != nil {
			return inline(cmp.Or(parts[2], parts[1])), len(parts[0])
		}
	case '[':
		return labelOf(s, anchorOrRole)
	case '{':
		return labelOf(s, unknownLink)
	case '&':
		if parts := s.Match(entity); parts != nil {
			return translate.Escape(html.UnescapeString(parts[0])), len(parts[0])
		}
	default:
		if parts := s.Match(macro); parts != nil {
			return expand(parts[1], strings.TrimPrefix(parts[2], ":"), strings.ReplaceAll(parts[3], `\]`, "]")), len(parts[0])
		}
		address := s.Address()
		return translate.Escape(address), len(address)
	}
	return "", 0
}

func labelOf(s *translate.Scanner, pattern *regexp.Regexp) (markdown string, length int) {
	if parts := s.Match(pattern); parts != nil {
		return inline(parts[1]), len(parts[0])
	}
	return "", 0
}

var passedCode = regexp.MustCompile(`(?s)^(?:\+{1,3}(.+?)\+{1,3}|pass:\w*\[(.*)\])$`)

func monospace(s *translate.Scanner) (markdown string, length int) {
	code, length := s.Between("``", "``")
	if length == 0 {
		code, length = s.Between("`", "`")
	}
	if parts := passedCode.FindStringSubmatch(code); parts != nil {
		code = parts[1] + parts[2]
	}
	return translate.Code(code), length
}

func passthrough(s *translate.Scanner) (markdown string, length int) {
	for _, mark := range [...]string{"+++", "++", "+"} {
		if text, length := s.Around(mark, mark); length > 0 && !s.Follows("+") {
			if mark == "+++" { // it holds HTML
				return rawHTML(text), length
			}
			return translate.Escape(text), length
		}
	}
	return "", 0
}

// rawHTML shows HTML as text, without its comments.
func rawHTML(text string) string { return translate.Escape(markdown.StripComments(text)) }

func emphasis(s *translate.Scanner, mark, inMarkdown string) (markdown string, length int) {
	inner, length := s.Between(mark+mark, mark+mark)
	if length == 0 {
		inner, length = s.Around(mark, mark)
	}
	if length == 0 || credit.IsHandle(inner) { // the reader takes a name for a credit only if it is bare
		return translate.Escape(inner), length
	}
	return translate.Emphasis(inMarkdown, inline(inner)), length
}

func expand(name, target, text string) string {
	label := strings.Trim(linkOptions.ReplaceAllString(text, ""), `"`)
	target = strings.Trim(strings.ReplaceAll(target, `\`, ""), "+")
	switch name {
	case "http", "https", "mailto":
		target = name + ":" + target
	case "xref":
		return inline(cmp.Or(label, target))
	case "image":
		return image(target, text)
	case "video":
		return video(target, text)
	case "icon", "anchor":
		return ""
	case "kbd", "btn":
		return translate.Code(text)
	case "menu":
		return translate.Escape(strings.TrimSuffix(target+" > "+text, " > "))
	case "footnote":
		return " (" + inline(text) + ")"
	case "pass":
		return rawHTML(text)
	}
	return translate.Link(cmp.Or(inline(label), translate.Escape(target)), target)
}
