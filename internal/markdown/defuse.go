package markdown

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// Defuse returns Markdown that stays text in a renderer that allows HTML: tags
// are escaped, and so are links whose address could run a script.
func Defuse(source string) string {
	if !strings.Contains(source, "<") && !mayHaveUnsafeLink(source) {
		return source
	}
	// A placeholder that opens a line would open an HTML block there, so every
	// "<" outside code counts, not only those that parse as tags here.
	var code [][2]int
	var escapes []int
	bytes := []byte(source)
	_ = ast.Walk(fullParser.Parse(text.NewReader(bytes)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch n := node.(type) {
		case *ast.Text:
			if n.Parent().Kind() == ast.KindCodeSpan {
				code = append(code, [2]int{n.Segment.Start, n.Segment.Stop})
			}
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			if lines := n.Lines(); lines.Len() > 0 {
				code = append(code, [2]int{lines.At(0).Start, lines.At(lines.Len() - 1).Stop})
			}
		case *ast.AutoLink:
			if strings.HasPrefix(Scheme(string(n.Label(bytes))), "http") {
				code = append(code, [2]int{n.Pos(), n.Pos() + 1})
			}
		case *ast.Link:
			escapes = appendIfUnsafe(escapes, n.Destination, n.Pos())
		case *ast.Image:
			escapes = append(escapes, n.Pos()) // a link fetches nothing
			escapes = appendIfUnsafe(escapes, n.Destination, n.Pos()+1)
		case *ast.LinkReferenceDefinition:
			escapes = appendIfUnsafe(escapes, n.Destination, n.Lines().At(0).Start)
		}
		return ast.WalkContinue, nil
	})
	var b strings.Builder
	for i := 0; i < len(source); i++ {
		for len(code) > 0 && code[0][1] <= i {
			code = code[1:]
		}
		switch inCode := len(code) > 0 && code[0][0] <= i; {
		case inCode:
		case source[i] == '\\' && i+1 < len(source):
			b.WriteByte('\\')
			i++
		case source[i] == '<' || (source[i] == '[' || source[i] == '!') && slices.Contains(escapes, i):
			b.WriteByte('\\')
		}
		b.WriteByte(source[i])
	}
	return b.String()
}

// mayHaveUnsafeLink spares most notes a second parse.
func mayHaveUnsafeLink(source string) bool {
	return strings.Contains(source, "]:") || strings.Contains(source, "![") || strings.Count(source, "](") > strings.Count(source, "](https://")
}

func appendIfUnsafe(offsets []int, destination []byte, offset int) []int {
	if IsSafeURL(string(unescape(destination))) {
		return offsets
	}
	return append(offsets, offset)
}

var escaper = strings.NewReplacer(`\`, `\\`, "<", `\<`, "[", `\[`, "*", `\*`, "_", `\_`, "`", "\\`", "&", `\&`)

// Escape returns Markdown that shows a plain text as it is.
func Escape(plain string) string { return escaper.Replace(plain) }
