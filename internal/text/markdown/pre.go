package markdown

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"golang.org/x/net/html"
)

const closePre = "</pre>"

var openPre = regexp.MustCompile(`^<pre(?: [^<>]*)?>`)

// preEnd returns the index of the line that closes the <pre> which lines start with, or -1.
// One that is only spoken of must not swallow the releases down to the end of another.
func preEnd(lines func(yield func(int, string) bool)) int {
	for i, line := range lines {
		line = strings.TrimSpace(line)
		switch {
		case i == 0 && !openPre.MatchString(line), i > 0 && (strings.Contains(line, "<pre") || isReleaseLike(line)):
			return -1
		case strings.HasSuffix(line, closePre):
			return i
		case strings.Contains(line, closePre):
			return -1
		}
	}
	return -1
}

// preBlock marks the <pre> that opens on line start as code, and returns its last line.
func (t *tidier) preBlock(start int) (end int, ok bool) {
	if !strings.HasPrefix(t.lines[start][indentOf(t.lines[start]):], "<pre") {
		return 0, false
	}
	end = start + preEnd(slices.All(t.lines[start:]))
	for i := start; i <= end; i++ {
		t.code[i], t.lines[i] = true, strings.TrimRight(t.lines[i], " \t")
	}
	return end, end >= start
}

// preParser is goldmark's parser of HTML blocks, for nothing but a <pre> that is closed.
type preParser struct{ parser.BlockParser }

func (p preParser) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	if !bytes.HasPrefix(bytes.TrimSpace(line), []byte("<pre")) {
		return nil, parser.NoChildren
	}
	end := preEnd(func(yield func(int, string) bool) {
		i := 0
		for line := range bytes.Lines(reader.Source()[segment.Start:]) {
			if !yield(i, string(line)) {
				return
			}
			i++
		}
	})
	if end < 0 {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, context)
}

func (w *writer) preBlock(node *ast.HTMLBlock) {
	source := node.Lines().Value(w.source)
	if node.HasClosure() {
		source = append(slices.Clip(source), node.ClosureLine.Value(w.source)...)
	}
	w.preformatted(source)
}

// preformatted writes the inside of a <pre> as code. Tags that style it are dropped, and a placeholder stays.
func (w *writer) preformatted(source []byte) {
	var code []byte
	language := ""
	tokenizer := html.NewTokenizer(bytes.NewReader(source))
	for tokenizer.Next() != html.ErrorToken {
		raw := slices.Clone(tokenizer.Raw())
		switch token := tokenizer.Token(); {
		case token.Type == html.TextToken:
			code = append(code, token.Data...)
		case token.Data == "br":
			code = append(code, '\n')
		case token.Data == "pre", token.Data == "code",
			slices.Contains(inlineTags, token.Data) && bytes.Contains(source, []byte("</"+token.Data+">")):
			language = cmp.Or(attribute(token, "lang"), strings.TrimPrefix(attribute(token, "class"), "language-"), language)
		default:
			code = append(code, raw...)
		}
	}
	code = append(code, tokenizer.Raw()...) // a "<" that opens no whole tag
	w.endPlainLine()
	w.code(language, bytes.TrimLeft(code, "\n"))
	w.endPlainLine()
}
