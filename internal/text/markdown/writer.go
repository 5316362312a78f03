package markdown

import (
	"bytes"
	"cmp"
	"path"
	"strconv"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"golang.org/x/net/html"
)

// writer walks a syntax tree once and makes both forms of a [Text]. This file
// has the blocks; inline.go has what is inside them.
type writer struct {
	source []byte
	page   bool

	html, plain bytes.Buffer
	refs        []ref
	pictures    []Picture
	pending     []byte // text that goldmark cut into several nodes, to be scanned whole
	quiet       int    // how many links and code spans are open; in them nothing else becomes a link
	anchors     Anchors
	tags        map[string]html.Token // a tokenizer is slow to create, and each tag is looked at several times

	layout map[ast.Node]*element // by each of its tags
	open   []*element
	floor  int // how many of those were opened outside the current scope

	footnotes []*extast.Footnote
	cited     map[*extast.Footnote]bool // those whose mark has an id

	emojiCodes []string // each emoji that stands for a code, and then that code
	unsaid     []unsaid
	ownText    int // the length of the plain text before its footnotes, or 0
}

var writers = sync.Pool{New: func() any {
	return &writer{tags: map[string]html.Token{}, layout: map[ast.Node]*element{}, cited: map[*extast.Footnote]bool{}}
}}

func newWriter() *writer {
	w, _ := writers.Get().(*writer)
	w.html.Reset()
	w.plain.Reset()
	clear(w.tags)
	clear(w.layout)
	clear(w.cited)
	*w = writer{html: w.html, plain: w.plain, refs: w.refs[:0], pending: w.pending, tags: w.tags, layout: w.layout, cited: w.cited}
	return w
}

func (w *writer) release() { writers.Put(w) }

func (w *writer) document(root ast.Node) *Text {
	if bytes.IndexByte(w.source, '<') >= 0 {
		w.findLayout(root)
	}
	if bytes.Contains(w.source, []byte("[^")) {
		w.takeFootnotes(root)
	}
	only := root.FirstChild()
	inline := root.ChildCount() == 1 && only.Kind() == ast.KindParagraph && !w.page && len(w.layout)+len(w.footnotes) == 0
	if inline {
		w.inlines(only)
	} else {
		w.blocks(root)
		w.footnoteList()
	}
	return w.result(inline)
}

// result copies what was written out of the buffers, which are used again.
func (w *writer) result(inline bool) *Text {
	t := &Text{Plain: string(bytes.TrimSpace(w.plain.Bytes())), Inline: inline, pictures: w.pictures, spelled: w.spelled()}
	t.html, t.refs = t.Plain, append(t.refs, w.refs...) // most notes are the same in both forms
	if html := w.html.Bytes(); string(html) != t.Plain {
		t.html = string(html)
	}
	if len(t.pictures) > 0 {
		placePictures(t.pictures, t.html)
		t.Plain = cmp.Or(t.Plain, path.Base(t.pictures[0].Written)) // a title or a search result needs some words
	}
	return t
}

func (w *writer) endPlainLine() {
	if plain := w.plain.Bytes(); len(plain) > 0 && plain[len(plain)-1] != '\n' {
		w.plain.WriteByte('\n')
	}
}

func (w *writer) blocks(parent ast.Node) {
	w.scoped(func() {
		for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
			w.block(node)
			w.closeEnded()
			w.endPlainLine()
		}
	})
}

func (w *writer) block(node ast.Node) {
	switch n := node.(type) {
	case *ast.Paragraph, *ast.TextBlock:
		w.paragraph(n)
	case *ast.Heading:
		w.heading(n)
	case *ast.List:
		w.list(n)
	case *ast.ListItem:
		w.wrap("<li>", w.blocks, n, "</li>")
	case *ast.Blockquote:
		w.quote(n)
	case *ast.FencedCodeBlock:
		w.code(string(n.Language(w.source)), n.Lines().Value(w.source))
	case *ast.CodeBlock:
		w.code("", n.Lines().Value(w.source))
	case *ast.HTMLBlock:
		w.preBlock(n)
	case *ast.ThematicBreak:
		w.html.WriteString("<hr>")
	case *extast.Table:
		w.wrap(openTable, w.blocks, n, closeTable)
	case *extast.TableHeader, *extast.TableRow:
		w.wrap("<tr>", w.blocks, n, "</tr>")
	case *extast.TableCell:
		if n.Parent().Kind() == extast.KindTableHeader && n.HasChildren() {
			w.wrap("<th>", w.inlines, n, "</th>")
		} else {
			w.wrap("<td>", w.inlines, n, "</td>")
		}
	}
}

// What scrolls sideways takes the focus, so that a keyboard can scroll it.
const (
	openTable  = "<div class=table tabindex=0><table>"
	closeTable = "</table></div>"
	openCode   = "<pre tabindex=0><code>"
	closeCode  = "</code></pre>"
)

func (w *writer) wrap(open string, content func(ast.Node), node ast.Node, end string) {
	w.html.WriteString(open)
	content(node)
	w.html.WriteString(end)
}

func (w *writer) paragraph(node ast.Node) {
	switch {
	case w.hasLayout(node):
		w.siblings(node.FirstChild(), nil, w.pairTags(node))
		if next := node.NextSibling(); w.layout[node.LastChild()] == nil && w.hasLayout(next) && w.layout[next.FirstChild()] == nil {
			w.lineBreak() // neither has a <p>, so nothing else keeps their words apart
		}
	case node.Kind() == ast.KindTextBlock, w.inSummary():
		w.inlines(node)
	default:
		w.wrap("<p>", w.inlines, node, "</p>")
	}
}

func (w *writer) heading(node *ast.Heading) {
	if w.inSummary() {
		w.wrap("<strong>", w.inlines, node, "</strong>")
		return
	}
	if !w.page {
		w.wrap("<p><strong>", w.inlines, node, "</strong></p>")
		return
	}
	tag := "h" + strconv.Itoa(node.Level)
	id := w.anchors.Add(Parse(string(node.Lines().Value(w.source))).Spelled())
	w.wrap("<"+tag+` id="`+id+`">`, w.inlines, node, "</"+tag+">")
}

func (w *writer) list(node *ast.List) {
	switch {
	case !node.IsOrdered():
		w.wrap("<ul>", w.blocks, node, "</ul>")
	case node.Start == 1:
		w.wrap("<ol>", w.blocks, node, "</ol>")
	default:
		w.wrap("<ol start="+strconv.Itoa(node.Start)+">", w.blocks, node, "</ol>")
	}
}

func (w *writer) code(language string, lines []byte) {
	code := strings.TrimRight(string(lines), "\n")
	w.plain.WriteString(code)
	w.html.WriteString(openCode)
	highlight(&w.html, language, code)
	w.html.WriteString(closeCode)
}

var entities = [256]string{'<': "&lt;", '>': "&gt;", '&': "&amp;"}

// escape writes text for the inside of an element, where quotes are harmless.
func escape(b *bytes.Buffer, text string) {
	done := 0
	for i := range len(text) {
		if entity := entities[text[i]]; entity != "" {
			b.WriteString(text[done:i])
			b.WriteString(entity)
			done = i + 1
		}
	}
	b.WriteString(text[done:])
}
