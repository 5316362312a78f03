package markdown

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/util"
)

func (w *writer) inlines(parent ast.Node) {
	w.scoped(func() { w.siblings(parent.FirstChild(), nil, w.pairTags(parent)) })
}

// siblings writes the nodes from first up to, but not including, stop.
func (w *writer) siblings(first, stop ast.Node, closers map[ast.Node]ast.Node) {
	for node := first; node != stop; node = node.NextSibling() {
		switch n := node.(type) {
		case *ast.Text:
			w.pending = append(w.pending, unescape(n.Value(w.source))...)
			if n.HardLineBreak() {
				w.lineBreak()
			} else if n.SoftLineBreak() {
				w.pending = append(w.pending, ' ')
			}
		case *ast.RawHTML:
			node = w.rawHTML(n, closers)
		default:
			w.flush()
			w.span(n)
		}
	}
	w.flush()
}

func (w *writer) span(node ast.Node) {
	switch n := node.(type) {
	case *ast.CodeSpan:
		w.codeSpan(w.codeOf(n))
	case *ast.Emphasis:
		if n.Level == 2 {
			w.wrap("<strong>", w.inlines, n, "</strong>")
		} else {
			w.wrap("<em>", w.inlines, n, "</em>")
		}
	case *extast.Strikethrough:
		w.wrap("<del>", w.inlines, n, "</del>")
	case *ast.Link:
		w.link(string(unescape(n.Destination)), func() { w.inlines(n) })
	case *ast.Image:
		w.image(n)
	case *extast.TaskCheckBox:
		w.task(n)
	case *extast.FootnoteLink:
		w.footnoteLink(n)
	case *ast.AutoLink:
		label := string(n.Label(w.source))
		if strings.HasPrefix(Scheme(label), "http") {
			w.link(label, func() { w.literal(label) })
		} else {
			w.literal("<" + label + ">") // a placeholder such as <host:port>
		}
	}
}

// link writes a label that leads to destination. An empty label would hide the
// link, so the destination stands in.
func (w *writer) link(destination string, label func()) {
	start, plainStart := w.html.Len(), w.plain.Len()
	w.quiet++
	label()
	w.quiet--
	if len(bytes.TrimSpace(w.plain.Bytes()[plainStart:])) == 0 && !bytes.Contains(w.html.Bytes()[start:], []byte(pictureMark)) {
		w.literal(destination)
	}
	kind := RefLink
	if number, ok := bytes.CutPrefix(w.plain.Bytes()[plainStart:], []byte("#")); ok && strings.HasSuffix(destination, "/"+string(number)) {
		kind = RefNumberLink
	}
	w.refer(kind, start, escapeURL(destination))
}

func escapeURL(address string) string {
	if IsPlainURL(address, ":/#") {
		return address
	}
	return string(util.URLEscape([]byte(strings.TrimSpace(address)), false))
}

// refer marks the HTML from start to here as a reference.
func (w *writer) refer(kind RefKind, start int, target string) {
	if w.quiet == 0 {
		w.refs = append(w.refs, ref{kind: kind, start: start, end: w.html.Len(), target: target})
	}
}

func (w *writer) codeOf(node *ast.CodeSpan) string {
	var raw []byte
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		if t, ok := child.(*ast.Text); ok {
			raw = append(raw, t.Value(w.source)...)
		}
	}
	return strings.ReplaceAll(string(raw), "\n", " ")
}

func (w *writer) codeSpan(code string) {
	start := w.html.Len()
	w.asCode(func() { w.literal(code) })
	w.refer(RefCode, start, code)
}

func (w *writer) asCode(content func()) {
	w.html.WriteString("<code>")
	w.plain.WriteByte('`')
	w.quiet++
	content()
	w.quiet--
	w.plain.WriteByte('`')
	w.html.WriteString("</code>")
}

func (w *writer) lineBreak() {
	w.flush()
	w.html.WriteString("<br>")
	w.plain.WriteByte('\n')
}

func (w *writer) literal(text string) {
	escape(&w.html, text)
	w.plain.WriteString(text)
}

func (w *writer) flush() {
	w.running(string(w.pending))
	w.pending = w.pending[:0]
}

// running writes running text, and marks what it mentions.
func (w *writer) running(text string) {
	if w.quiet > 0 {
		w.literal(text)
		return
	}
	done := 0
	for m := range mentions(text) {
		w.literal(w.withEmoji(text[done:m.start]))
		if start, found := w.html.Len(), text[m.start:m.end]; m.kind != RefLink || !w.uploadedVideo(found) {
			w.literal(found)
			w.refer(m.kind, start, cmp.Or(m.target, found))
		}
		done = m.end
	}
	w.literal(w.withEmoji(text[done:]))
}

// unescape resolves backslash escapes and character references.
func unescape(raw []byte) []byte {
	if !bytes.ContainsAny(raw, `\&`) {
		return raw
	}
	// An escaped ampersand starts no reference.
	parts := bytes.Split(raw, []byte(`\&`))
	for i, part := range parts {
		parts[i] = util.UnescapePunctuations(util.ResolveEntityNames(util.ResolveNumericReferences(part)))
	}
	return bytes.Join(parts, []byte("&"))
}
