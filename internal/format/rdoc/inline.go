package rdoc

import (
	"regexp"
	"strings"

	"changesite/internal/format/translate"
)

var (
	link = regexp.MustCompile(`^(?:\{([^{}]+)\}|([\w.-]+))` +
		`\[(?:link:([^\s\[\]]+)|(https?://[^\s\[\]]+|mailto:[^\s\[\]]+)|rdoc-\w+:[^\s\[\]]+)\]`)
	markedWord = regexp.MustCompile(`^(?:\+([#\\:@$-]*[\w:./\[\]#-]+?\S?)\+|\*([\pL\d][\w:.-]*)\*|_([\pL\d]+)_)(?:$|\W)`)
	tagMarks   = [...][2]string{{"tt", ""}, {"code", ""}, {"b", "**"}, {"em", "*"}, {"i", "*"}}
)

func inline(text string) string { return translate.Inline(text, markup) }

func markup(s *translate.Scanner) (markdown string, length int) {
	switch rest := s.Rest(); rest[0] {
	case '\\':
		if len(rest) > 1 && strings.ContainsAny(rest[1:2], "+*_<{#") {
			return translate.Escape(rest[1:2]), 2
		}
	case '`': // as on GitHub
		code, length := s.Between("`", "`")
		return translate.Code(code), length
	case '<':
		return tagged(s)
	case '+', '*', '_':
		return marked(s)
	default:
		if markdown, length := image(s); length > 0 {
			return markdown, length
		}
		if address := s.Address(); address != "" {
			return translate.Escape(address), len(address)
		}
		if parts := s.Match(link); parts != nil {
			return translate.Link(inline(parts[1]+parts[2]), parts[3]+parts[4]), len(parts[0])
		}
	}
	return "", 0
}

func tagged(s *translate.Scanner) (markdown string, length int) {
	for _, tag := range tagMarks {
		switch inner, length := s.Between("<"+tag[0]+">", "</"+tag[0]+">"); {
		case length == 0:
		case tag[1] == "":
			return translate.Code(inner), length
		default:
			return translate.Emphasis(tag[1], inline(inner)), length
		}
	}
	return "", 0
}

// marked reads +code+, *bold* and _italic_, which hold one word each.
func marked(s *translate.Scanner) (markdown string, length int) {
	parts := s.Match(markedWord)
	if parts == nil || !s.StartsWord() || s.Follows(s.Rest()[:1]) {
		return "", 0
	}
	length = len(parts[1]+parts[2]+parts[3]) + len("++")
	return translate.Code(parts[1]) + translate.Emphasis("**", translate.Escape(parts[2])) + translate.Emphasis("*", parts[3]), length
}
