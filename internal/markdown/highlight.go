package markdown

import (
	"bytes"
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
)

// maxHighlighted bounds the time that a lexer's patterns can take.
const maxHighlighted = 32 << 10

// lexersByName stands in for lexers.Get, which takes 12 ms for an unknown name.
var lexersByName = sync.OnceValue(func() map[string]chroma.Lexer {
	byName := map[string]chroma.Lexer{}
	all := lexers.GlobalLexerRegistry.Lexers
	for _, lexer := range all {
		for _, pattern := range lexer.Config().Filenames {
			if extension, ok := strings.CutPrefix(pattern, "*."); ok && byName[extension] == nil {
				byName[extension] = lexer
			}
		}
	}
	for _, lexer := range all {
		byName[strings.ToLower(lexer.Config().Name)] = lexer
		for _, alias := range lexer.Config().Aliases {
			byName[alias] = lexer
		}
	}
	return byName
})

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
	if language == "" || len(code) > maxHighlighted {
		return plain
	}
	lexer := lexersByName()[strings.ToLower(language)]
	if lexer == nil {
		return plain
	}
	tokens, err := chroma.Tokenise(chroma.Coalesce(lexer), nil, code+"\n")
	if err != nil || chroma.Stringify(tokens...) != code+"\n" {
		return plain
	}
	last := &tokens[len(tokens)-1]
	last.Value = strings.TrimSuffix(last.Value, "\n")
	return tokens
}
