package markdown

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"golang.org/x/net/html"
)

// Changelogs mix real HTML with placeholders such as <name>. A tag counts as
// real only if it is listed here, is closed, and has only harmless attributes.
var (
	inlineTags = strings.Fields("a b code del em i ins kbd s samp small span strong sub sup tt u var")
	// layoutTags count only in a paragraph that starts with one.
	layoutTags    = strings.Fields("table thead tbody tr th td ul ol li p div details summary")
	harmlessAttrs = strings.Fields("href name id title target rel class align valign src alt width height open")
)

// tag reads a raw HTML node. The token has no name if the tag is not harmless.
func (w *writer) tag(node *ast.RawHTML) html.Token {
	raw := string(node.Segments.Value(w.source))
	token, known := w.tags[raw]
	if !known {
		token = readTag(raw)
		w.tags[raw] = token
	}
	return token
}

func readTag(raw string) html.Token {
	tokenizer := html.NewTokenizer(strings.NewReader(raw))
	tokenizer.Next()
	token := tokenizer.Token()
	for _, a := range token.Attr {
		if !slices.Contains(harmlessAttrs, a.Key) || a.Key == "href" && !IsSafeURL(a.Val) {
			return html.Token{}
		}
	}
	return token
}

func attribute(token html.Token, key string) string {
	for _, a := range token.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}

// isHTMLLayout reports whether a paragraph is a table or list written in HTML.
func (w *writer) isHTMLLayout(paragraph ast.Node) bool {
	first, starts := paragraph.FirstChild().(*ast.RawHTML)
	_, ends := paragraph.LastChild().(*ast.RawHTML)
	return starts && ends && slices.Contains(layoutTags, w.tag(first).Data)
}

// pairTags maps each real opening tag among parent's children to its closer.
func (w *writer) pairTags(parent ast.Node) map[ast.Node]ast.Node {
	type opener struct {
		node ast.Node
		name string
	}
	var open []opener
	var closers map[ast.Node]ast.Node
	layout, folds := w.isHTMLLayout(parent), w.openDetails > 0
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		raw, ok := node.(*ast.RawHTML)
		if !ok {
			continue
		}
		token := w.tag(raw)
		known := slices.Contains(inlineTags, token.Data) || layout && slices.Contains(layoutTags, token.Data)
		if folds = folds || w.opensDetails(node); folds && token.Data == "summary" {
			known = true
		}
		if known && token.Type == html.StartTagToken && len(open) < maxDepth {
			open = append(open, opener{node, token.Data})
		}
		if token.Type != html.EndTagToken {
			continue
		}
		for i, o := range slices.Backward(open) {
			if o.name == token.Data {
				if closers == nil {
					closers = map[ast.Node]ast.Node{}
				}
				closers[o.node], open = node, open[:i]
				break
			}
		}
	}
	return closers
}

// rawHTML writes a tag with all that it encloses, and returns the last node used.
func (w *writer) rawHTML(node *ast.RawHTML, closers map[ast.Node]ast.Node) ast.Node {
	w.flush()
	token, closer := w.tag(node), closers[node]
	switch {
	case closer == nil && w.opensDetails(node):
		w.openDetails++ // in the middle of a paragraph, where nothing can fold
	case w.openDetails > 0 && w.isTag(node, html.EndTagToken, "details"):
		w.openDetails--
	case closer != nil && (node.NextSibling() != closer || len(token.Attr) > 0 || slices.Contains(layoutTags, token.Data)):
		w.element(token, func() { w.siblings(node.NextSibling(), closer, closers) })
		return closer
	case !w.loneTag(node, token):
		w.literal(string(node.Segments.Value(w.source)))
	}
	return node
}

// loneTag writes a comment, a line break or an image, and reports whether the tag is one of those.
func (w *writer) loneTag(node *ast.RawHTML, token html.Token) bool {
	switch {
	case token.Type == html.CommentToken:
		return bytes.HasPrefix(node.Segments.Value(w.source), []byte("<!--"))
	case token.Data == "br" && w.isBreak(node):
		w.lineBreak()
		return true
	case token.Data != "img":
		return false
	}
	source, alt := attribute(token, "src"), attribute(token, "alt")
	if w.image(source, alt, attribute(token, "width"), attribute(token, "height")) {
		return true
	}
	isRemote := strings.HasPrefix(Scheme(source), "http")
	if isRemote {
		w.link(source, func() { w.literal(cmp.Or(alt, "image")) })
	}
	return isRemote
}

// isBreak tells a real <br> from one that a sentence speaks of.
func (w *writer) isBreak(node *ast.RawHTML) bool {
	end := node.Segments.At(node.Segments.Len() - 1).Stop
	return node.Parent().Kind() == extast.KindTableCell || end >= len(w.source) || w.source[end] != ' '
}

func (w *writer) element(token html.Token, content func()) {
	name := token.Data
	switch name {
	case "a":
		if href := attribute(token, "href"); href != "" {
			w.link(href, content)
		} else {
			content()
		}
	case "code", "tt", "samp":
		w.asCode(content)
	case "table":
		w.html.WriteString(openTable)
		content()
		w.html.WriteString(closeTable)
	case "summary":
		w.html.WriteString("<b>")
		content()
		w.html.WriteString("</b> ")
	case "p", "details":
		name = "div" // these may not nest freely
		fallthrough
	default:
		w.html.WriteString("<" + name + ">")
		content()
		w.html.WriteString("</" + name + ">")
	}
	if slices.Contains(layoutTags, token.Data) {
		w.plain.WriteByte(' ')
	}
}
