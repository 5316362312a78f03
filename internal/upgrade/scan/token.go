package scan

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// token is a word, a string or a mark of source code.
type token struct {
	text   string // a string's has its quotes
	kind   tokenKind
	line   int
	first  bool // it starts a line that does not continue another
	indent int  // of its line
}

type tokenKind int

const (
	mark tokenKind = iota
	identifier
	quoted
	unread // a comment, a docstring or a regular expression
)

var longMarks = []string{"...", "..", "::", ":=", "==", "=>", "!=", "<=", ">="}

func inIdentifier(c byte) bool {
	return c == '$' || c >= utf8.RuneSelf || inWord(c) && c != '-' && c != '.' && c != '/'
}

// tokens splits source code. It also returns the code with only its strings and marks left, line for line.
func (s *syntax) tokens(text string) (tokens []token, literals string) {
	var kept strings.Builder
	var last token
	line, indent, first := 1, 0, true
	for text != "" {
		piece, kind := s.next(text, last, first)
		text = text[len(piece):]
		breaks := strings.Count(piece, "\n")
		switch {
		case kind == unread:
			kept.WriteString(" " + strings.Repeat("\n", breaks))
		case kind == identifier && piece != "true" && piece != "false" && !namesGates(piece):
			kept.WriteByte(' ')
		default:
			kept.WriteString(piece)
		}
		if kind != unread && piece[0] > ' ' && piece[0] != '\\' {
			last = token{piece, kind, line, first, indent}
			tokens, first = append(tokens, last), false
		}
		if line += breaks; piece == "\n" {
			indent, first = 0, true
		} else if first {
			indent++
		}
	}
	return tokens, kept.String()
}

// next returns the piece that text starts with. last is the token before it, and first says that it starts a line.
func (s *syntax) next(text string, last token, first bool) (string, tokenKind) {
	end := 0
	for end < len(text) && inIdentifier(text[end]) {
		end++
	}
	if end > 0 {
		return text[:end], identifier
	}
	if strings.IndexByte("#/\"'`", text[0]) >= 0 {
		if piece, kind := s.literal(text, last, first); piece != "" {
			return piece, kind
		}
	}
	if i := slices.IndexFunc(longMarks, func(m string) bool { return strings.HasPrefix(text, m) }); i >= 0 {
		return longMarks[i], mark
	}
	if strings.HasPrefix(text, "\\\n") {
		return text[:2], mark
	}
	return text[:1], mark
}

// literal returns the comment, string or regular expression that text starts with, or "".
func (s *syntax) literal(text string, last token, first bool) (string, tokenKind) {
	if comment := s.comment.FindString(text); comment != "" {
		return comment, unread
	}
	if text[0] == '/' && isAny(last.text, "(", ",", "=", ":", "[", "!", "&", "|", "?", "=>", "return") {
		return s.pattern.FindString(text), unread
	}
	piece := s.quoted.FindString(text)
	isDocstring := first && (strings.HasPrefix(piece, `"""`) || strings.HasPrefix(piece, "'''")) && !isAny(last.text, "(", ",", "[")
	if isDocstring {
		return piece, unread
	}
	return piece, quoted
}

func isAny(text string, choices ...string) bool { return slices.Contains(choices, text) }

func unquoted(t token) string { return strings.Trim(t.text, "\"'`") }
