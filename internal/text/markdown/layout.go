package markdown

import (
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"golang.org/x/net/html"
)

// HTML that lays out blocks, such as a table or a <details>, may hold Markdown with blank
// lines. So its tags are paired across paragraphs before anything is written.

var layoutTags = strings.Fields(`table caption thead tbody tfoot tr th td ul ol li dl dt dd p div center figure figcaption
	blockquote pre details summary h1 h2 h3 h4 h5 h6`)

// parentsOf has the elements that mean something only inside certain others. Elsewhere
// a browser would let them close an element of the page.
var parentsOf = map[string][]string{
	"caption": {"table"}, "thead": {"table"}, "tbody": {"table"}, "tfoot": {"table"}, "tr": {"table", "thead", "tbody", "tfoot"},
	"th": {"tr", "thead"}, "td": {"tr"}, "li": {"ul", "ol"}, "dt": {"dl"}, "dd": {"dl"}, "summary": {"details"}, "figcaption": {"figure"},
}

// element is a pair of layout tags.
type element struct {
	html.Token
	opener, closer ast.Node // the closer is nil if there is none
	parent         *element
	index          int // its place in the text, among all elements

	name    string // as it is written out
	closing string
	ended   bool // its closer was met
}

// findLayout fills w.layout with the tags that are real, and not just spoken of.
func (w *writer) findLayout(root ast.Node) {
	f := layoutFinder{writer: w}
	f.container(root)
	for _, e := range f.all {
		for e.parent != nil && w.layout[e.parent.opener] == nil {
			e.parent = e.parent.parent
		}
		if w.isReal(e) {
			w.layout[e.opener] = e
			if e.closer != nil {
				w.layout[e.closer] = e
			}
		}
	}
}

type layoutFinder struct {
	*writer
	all, unclosed []*element
}

func holdsText(node ast.Node) bool {
	return node.Kind() == ast.KindParagraph || node.Kind() == ast.KindTextBlock
}

// container pairs the tags in a document, list item, quote or cell. A closing tag straight
// after a list is in its last item, so one may also close what an outer container has opened.
func (f *layoutFinder) container(parent ast.Node) {
	first := len(f.all)
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch {
		case holdsText(node):
			for child := node.FirstChild(); child != nil; child = child.NextSibling() {
				f.add(child)
			}
		case parent.Kind() == extast.KindTableCell:
			f.add(node)
		case node.Type() == ast.TypeBlock:
			f.container(node)
		}
	}
	f.unclosed = slices.DeleteFunc(f.unclosed, func(e *element) bool { return e.index >= first })
}

func (f *layoutFinder) add(node ast.Node) {
	switch tag := f.tagOf(node); {
	case !slices.Contains(layoutTags, tag.Data):
	case tag.Type == html.StartTagToken && len(f.unclosed) < maxDepth:
		e := &element{Token: tag, opener: node, index: len(f.all)}
		if len(f.unclosed) > 0 {
			e.parent = f.unclosed[len(f.unclosed)-1]
		}
		f.all, f.unclosed = append(f.all, e), append(f.unclosed, e)
	case tag.Type == html.EndTagToken:
		for i, e := range slices.Backward(f.unclosed) {
			if e.Data == tag.Data {
				e.closer, f.unclosed = node, f.unclosed[:i]
				break
			}
		}
	}
}

// isReal tells a real element from tags that a sentence speaks of, as in "Allow <div> and </div> in titles".
func (w *writer) isReal(e *element) bool {
	next := e.opener.NextSibling()
	switch {
	case e.Data == "details" && (w.tagOf(w.pastSpace(next)).Data == "summary" || w.startsLine(e.opener) && w.endsLine(e.opener)):
		return true
	case e.closer == nil, e.Data == "pre" && e.closer.Parent() != e.opener.Parent():
		return false
	case e.parent != nil:
		return true
	case e.Data == "blockquote" || e.Data == "pre":
		if words, ok := next.(*ast.Text); !ok || !strings.HasPrefix(string(words.Value(w.source)), " ") {
			return true
		}
	}
	return w.startsLine(e.opener) && w.endsLine(e.closer)
}

// pastSpace returns the first of node and its later siblings that is not blank.
func (w *writer) pastSpace(node ast.Node) ast.Node {
	for node != nil && w.isBlank(node) {
		node = node.NextSibling()
	}
	return node
}

func (w *writer) isBlank(node ast.Node) bool {
	text, ok := node.(*ast.Text)
	return ok && strings.TrimSpace(string(text.Value(w.source))) == ""
}

func breaksLine(node ast.Node) bool {
	text, ok := node.(*ast.Text)
	return ok && (text.SoftLineBreak() || text.HardLineBreak())
}

func (w *writer) isWords(node ast.Node) bool {
	return node.Kind() != ast.KindRawHTML && !w.isBlank(node)
}

// startsLine reports whether only tags stand before a node on its line.
func (w *writer) startsLine(node ast.Node) bool {
	for node = node.PreviousSibling(); node != nil && !breaksLine(node); node = node.PreviousSibling() {
		if w.isWords(node) {
			return false
		}
	}
	return true
}

// endsLine reports whether only tags stand after a node on its line.
func (w *writer) endsLine(node ast.Node) bool {
	for node = node.NextSibling(); node != nil && !w.isWords(node); node = node.NextSibling() {
		if breaksLine(node) {
			return true
		}
	}
	return node == nil
}

// hasLayout reports whether a paragraph has layout tags, which no <p> may hold.
func (w *writer) hasLayout(paragraph ast.Node) bool {
	if len(w.layout) == 0 || paragraph == nil || !holdsText(paragraph) {
		return false
	}
	for node := paragraph.FirstChild(); node != nil; node = node.NextSibling() {
		if w.layout[node] != nil {
			return true
		}
	}
	return false
}

func (w *writer) inSummary() bool {
	return slices.ContainsFunc(w.open, func(e *element) bool { return e.name == "summary" })
}

// layoutTag writes one of an element's tags, and returns the last node that it used.
func (w *writer) layoutTag(node ast.Node, e *element) ast.Node {
	switch {
	case node == e.closer:
		e.ended = true
		w.closeEnded()
	case e.Data == "pre":
		w.preformatted(w.source[segmentOf(e.opener).Stop:segmentOf(e.closer).Start])
		return e.closer
	default:
		if e.name = e.Data; parentsOf[e.name] != nil && !w.isOpenInScope(parentsOf[e.name]) {
			e.name = "div"
		}
		var opening string
		opening, e.closing = w.tagsFor(e)
		w.html.WriteString(opening)
		w.open = append(w.open, e)
	}
	return node
}

// isOpenInScope reports whether the innermost element of the output is one of these.
func (w *writer) isOpenInScope(names []string) bool {
	return len(w.open) > w.floor && slices.Contains(names, w.open[len(w.open)-1].name)
}

func (w *writer) tagsFor(e *element) (opening, closing string) {
	attrs := ""
	switch e.name {
	case "table":
		return openTable, closeTable
	case "p", "center": // a <p> may not nest freely
		return "<div class=paragraph>", "</div>"
	case "h1", "h2", "h3", "h4", "h5", "h6":
		return w.headingTags(e)
	case "td", "th":
		attrs = number(e.Token, "colspan") + number(e.Token, "rowspan")
	case "ol":
		attrs = number(e.Token, "start")
	case "details":
		if slices.ContainsFunc(e.Attr, func(a html.Attribute) bool { return a.Key == "open" }) {
			attrs = " open"
		}
	}
	return "<" + e.name + attrs + ">", "</" + e.name + ">"
}

func (w *writer) headingTags(e *element) (opening, closing string) {
	switch {
	case w.inSummary():
		return "<strong>", "</strong>"
	case !w.page:
		return "<div class=paragraph><strong>", "</strong></div>"
	}
	var title []byte
	for node := e.opener; node != nil && node != e.closer; node = node.NextSibling() {
		title = append(title, w.wordsOf(node)...)
	}
	name := max(e.name, "h2") // the page has its own <h1>
	return "<" + name + attr("id", w.anchors.Add(strings.TrimSpace(string(title)))) + ">", "</" + name + ">"
}

// number returns a tag's attribute for the output, if it is a whole number.
func number(tag html.Token, key string) string {
	n, err := strconv.ParseUint(strings.TrimSpace(attribute(tag, key)), 10, 16)
	if err != nil {
		return ""
	}
	return " " + key + "=" + strconv.FormatUint(n, 10)
}

// scoped writes the content of an element of the output. Layout that opens in it is
// closed with it, and a closing tag for earlier layout waits until after it.
func (w *writer) scoped(content func()) {
	outer := w.floor
	w.floor = len(w.open)
	content()
	w.closeDownTo(w.floor)
	w.floor = outer
}

func (w *writer) closeEnded() {
	if i := slices.IndexFunc(w.open[w.floor:], func(e *element) bool { return e.ended }); i >= 0 {
		w.closeDownTo(w.floor + i)
	}
}

func (w *writer) closeDownTo(depth int) {
	for _, e := range slices.Backward(w.open[depth:]) {
		w.html.WriteString(e.closing)
		if e.name == "td" || e.name == "th" {
			w.plain.WriteByte(' ')
		} else {
			w.endPlainLine()
		}
	}
	w.open = w.open[:depth]
}
