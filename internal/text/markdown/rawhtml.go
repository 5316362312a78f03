package markdown

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
	"golang.org/x/net/html"
)

// Changelogs mix real HTML with placeholders such as <name>. A tag counts as
// real only if it is listed here, is closed, and has only harmless attributes.
var (
	inlineTags    = strings.Fields("a b code del em i ins kbd s samp small span strong sub sup tt u var")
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
	// Pictures and tables come with all sorts of attributes, of which only a few are read.
	lenient := isPictureTag(token.Data) || token.Data == "source" || slices.Contains(layoutTags, token.Data)
	for _, a := range token.Attr {
		harmless := slices.Contains(harmlessAttrs, a.Key) || lenient && !strings.HasPrefix(a.Key, "on")
		if !harmless || a.Key == "href" && !IsSafeURL(a.Val) {
			return html.Token{}
		}
	}
	return token
}

// tagOf is like tag, for any node or nil.
func (w *writer) tagOf(node ast.Node) html.Token {
	if raw, ok := node.(*ast.RawHTML); ok {
		return w.tag(raw)
	}
	return html.Token{}
}

// segmentOf returns where a tag stands in the source.
func segmentOf(node ast.Node) text.Segment {
	raw, _ := node.(*ast.RawHTML)
	return text.NewSegment(raw.Segments.At(0).Start, raw.Segments.At(raw.Segments.Len()-1).Stop)
}

func attribute(token html.Token, key string) string {
	for _, a := range token.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}

// pairTags maps each real opening tag of inline HTML among parent's children to its closer.
func (w *writer) pairTags(parent ast.Node) map[ast.Node]ast.Node {
	type opener struct {
		node ast.Node
		name string
	}
	var open []opener
	var closers map[ast.Node]ast.Node
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		raw, ok := node.(*ast.RawHTML)
		if !ok {
			continue
		}
		token := w.tag(raw)
		if e := w.layout[node]; e != nil && e.Data == "pre" {
			node = e.closer // it is written whole, so no pair may end inside it
		}
		known := slices.Contains(inlineTags, token.Data) || token.Data == "picture" || token.Data == "video"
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
	case w.layout[node] != nil:
		return w.layoutTag(node, w.layout[node])
	case isPictureTag(token.Data):
		if w.pictureTag(node, closer) {
			return cmp.Or(closer, ast.Node(node))
		}
	case closer != nil && (node.NextSibling() != closer || len(token.Attr) > 0):
		w.element(token, func() { w.scoped(func() { w.siblings(node.NextSibling(), closer, closers) }) })
		w.closeEnded()
		return closer
	}
	if !w.loneTag(node, token) {
		w.literal(string(node.Segments.Value(w.source)))
	}
	return node
}

// loneTag writes a tag that needs no closer, and reports whether it is one.
func (w *writer) loneTag(node *ast.RawHTML, token html.Token) bool {
	switch {
	case token.Type == html.CommentToken:
		return bytes.HasPrefix(node.Segments.Value(w.source), []byte("<!--"))
	case token.Data == "br" && w.isBreak(node):
		w.lineBreak()
		return true
	case token.Data == "p" || token.Data == "div" || token.Data == "center":
		return w.wrapsPicture(node) // its other tag had a line to itself, which [Lines] has blanked
	}
	return false
}

// wrapsPicture reports whether only tags stand between a tag and a picture.
func (w *writer) wrapsPicture(tag ast.Node) bool {
	step := ast.Node.NextSibling
	if w.tagOf(tag).Type == html.EndTagToken {
		step = ast.Node.PreviousSibling
	}
	for node := step(tag); node != nil; node = step(node) {
		if node.Kind() == ast.KindImage || isPictureTag(w.tagOf(node).Data) {
			return true
		} else if w.isWords(node) {
			break
		}
	}
	return false
}

// isBreak tells a real <br> from one that a sentence speaks of.
func (w *writer) isBreak(node *ast.RawHTML) bool {
	end := segmentOf(node).Stop
	return node.Parent().Kind() == extast.KindTableCell || end >= len(w.source) || w.source[end] != ' ' || len(w.open) > 0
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
	default:
		w.html.WriteString("<" + name + ">")
		content()
		w.html.WriteString("</" + name + ">")
	}
}
