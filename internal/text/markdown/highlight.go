package markdown

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/alecthomas/chroma/v2"
)

// A lexer's patterns may read the same stretch of code many times over, so
// code that is larger than examples are, or has a long unbroken run, stays plain.
const maxHighlighted = 8 << 10

var longRun = regexp.MustCompile(`\s{100}|\S{250}`)

// highlight writes code with chroma's short class names, such as "k" for a keyword.
func highlight(b *bytes.Buffer, language, code string) {
	for _, token := range tokenize(language, code) {
		class := chroma.StandardTypes[token.Type]
		if class == "" || token.Type == chroma.Error || token.Type == chroma.TextWhitespace {
			escape(b, token.Value)
			continue
		}
		b.WriteString("<span class=" + class + ">")
		escape(b, token.Value)
		b.WriteString("</span>")
	}
}

// tokenize falls back on one plain token, also if a lexer would alter the code.
func tokenize(language, code string) []chroma.Token {
	plain := []chroma.Token{{Type: chroma.Text, Value: code}}
	if language == "" || len(code) > maxHighlighted || longRun.MatchString(code) {
		return plain
	}
	lexer := lexersByName()[strings.ToLower(language)]
	if lexer == nil {
		return plain
	}
	tokens, ok := lex(lexer, code+"\n")
	if !ok || chroma.Stringify(tokens...) != code+"\n" {
		return plain
	}
	last := &tokens[len(tokens)-1]
	last.Value = strings.TrimSuffix(last.Value, "\n")
	return tokens
}
