package markdown

import (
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
	kept, unsafe := findHazards([]byte(source))
	var b strings.Builder
	for i := 0; i < len(source); i++ {
		for len(kept) > 0 && kept[0].Stop <= i {
			kept = kept[1:]
		}
		switch {
		case len(kept) > 0 && kept[0].Start <= i:
		case source[i] == '\\' && i+1 < len(source):
			b.WriteByte('\\')
			i++
		case source[i] == '<' || (source[i] == '[' || source[i] == '!') && unsafe[i]:
			b.WriteByte('\\')
		}
		b.WriteByte(source[i])
	}
	return b.String()
}

// findHazards returns the parts of source to keep as they are, such as code, and
// the offsets at which an image or an unsafe link starts.
func findHazards(source []byte) (kept []text.Segment, unsafe map[int]bool) {
	unsafe = map[int]bool{}
	check := func(destination []byte, offset int) {
		if !IsSafeURL(string(unescape(destination))) {
			unsafe[offset] = true
		}
	}
	_ = ast.Walk(fullParser.Parse(text.NewReader(source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch n := node.(type) {
		case *ast.Text:
			if n.Parent().Kind() == ast.KindCodeSpan {
				kept = append(kept, n.Segment)
			}
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			if lines := n.Lines(); lines.Len() > 0 {
				kept = append(kept, text.NewSegment(lines.At(0).Start, lines.At(lines.Len()-1).Stop))
			}
		case *ast.AutoLink:
			if strings.HasPrefix(Scheme(string(n.Label(source))), "http") {
				kept = append(kept, text.NewSegment(n.Pos(), n.Pos()+1))
			}
		case *ast.Link:
			check(n.Destination, n.Pos())
		case *ast.Image:
			unsafe[n.Pos()] = true // a link fetches nothing
			check(n.Destination, n.Pos()+1)
		case *ast.LinkReferenceDefinition:
			check(n.Destination, n.Lines().At(0).Start)
		}
		return ast.WalkContinue, nil
	})
	return kept, unsafe
}

// mayHaveUnsafeLink spares most notes a second parse.
func mayHaveUnsafeLink(source string) bool {
	hasOtherLinks := strings.Count(source, "](") > strings.Count(source, "](https://")
	return hasOtherLinks || strings.Contains(source, "]:") || strings.Contains(source, "![")
}

var escaper = strings.NewReplacer(`\`, `\\`, "<", `\<`, "[", `\[`, "*", `\*`, "_", `\_`, "`", "\\`", "&", `\&`)

// Escape returns Markdown that shows a plain text as it is.
func Escape(plain string) string { return escaper.Replace(plain) }
