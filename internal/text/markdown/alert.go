package markdown

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/ast"
)

var alertTitles = map[string]string{
	"[!note]": "Note", "[!tip]": "Tip", "[!important]": "Important", "[!warning]": "Warning", "[!caution]": "Caution",
}

// quote writes a block quote. One that opens with a line such as "[!NOTE]" is
// an alert, and gets a title in place of that line.
func (w *writer) quote(node *ast.Blockquote) {
	first, _ := node.FirstChild().(*ast.Paragraph)
	title := ""
	if first != nil && first.Lines().Len() > 0 {
		marker := first.Lines().At(0)
		title = alertTitles[string(bytes.ToLower(bytes.TrimSpace(marker.Value(w.source))))]
	}
	if title == "" {
		w.wrap("<blockquote>", w.blocks, node, "</blockquote>")
		return
	}
	for ended := false; !ended && first.HasChildren(); {
		text, ok := first.FirstChild().(*ast.Text)
		ended = ok && (text.SoftLineBreak() || text.HardLineBreak())
		first.RemoveChild(first, first.FirstChild())
	}
	if !first.HasChildren() {
		node.RemoveChild(node, first)
	}
	w.plain.WriteString(title + ": ")
	w.wrap("<blockquote class=alert-"+strings.ToLower(title)+"><p><strong>"+title+"</strong></p>", w.blocks, node, "</blockquote>")
}
