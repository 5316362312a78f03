package markdown

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"golang.org/x/net/html"
)

// A <details> element inside a note folds what it holds, as on GitHub. Outside
// one it may span releases, which have pages of their own, so there it is dropped.

var (
	nestedDetails = regexp.MustCompile(`(?i)^(?: *[-*+] +| {2,})<details\b`)
	detailsTag    = regexp.MustCompile(`(?i)</?details\b[^<>]*>`)
)

// keepsDetails reports whether line i holds tags of a <details> in a note, and
// clears them of tags that only wrap.
func (t *tidier) keepsDetails(i int) bool {
	line := t.lines[i]
	indent := indentOf(line)
	if line != "" && indent < 2 {
		t.inItem, t.inDetails = MarkerWidth(line[indent:]) > 0, false
	}
	if !t.inItem || !strings.Contains(line, "<") {
		return false
	}
	if t.inDetails = t.inDetails || nestedDetails.MatchString(line); !t.inDetails {
		return false
	}
	if wrapperTags.MatchString(line) {
		t.lines[i] = strings.TrimRight(line[:indent]+strings.Join(detailsTag.FindAllString(line, -1), ""), " ")
		return true
	}
	return htmlSummary.MatchString(line)
}

func (w *writer) isTag(node ast.Node, kind html.TokenType, name string) bool {
	raw, ok := node.(*ast.RawHTML)
	return ok && w.tag(raw).Type == kind && w.tag(raw).Data == name
}

// pastSpace returns the first of node and its later siblings that is not blank.
func (w *writer) pastSpace(node ast.Node) ast.Node {
	for ; node != nil; node = node.NextSibling() {
		if text, ok := node.(*ast.Text); !ok || strings.TrimSpace(string(text.Value(w.source))) != "" {
			break
		}
	}
	return node
}

// opensDetails tells a real <details> from one that a sentence speaks of: a
// summary follows it, or it is alone on its line.
func (w *writer) opensDetails(node ast.Node) bool {
	if !w.isTag(node, html.StartTagToken, "details") {
		return false
	}
	next := node.NextSibling()
	text, _ := next.(*ast.Text)
	alone := node.PreviousSibling() == nil && (next == nil || text != nil && text.Segment.IsEmpty())
	return alone || w.isTag(w.pastSpace(next), html.StartTagToken, "summary")
}

// foldedBlock writes a paragraph that opens a <details>, with the blocks up to
// the one that closes it, and returns the last of them.
func (w *writer) foldedBlock(paragraph ast.Node) ast.Node {
	outer := w.openDetails
	w.openDetails++
	w.html.WriteString("<details>")
	rest := w.pastSpace(paragraph.FirstChild().NextSibling())
	if next := paragraph.NextSibling(); rest == nil && next != nil && w.isTag(next.FirstChild(), html.StartTagToken, "summary") {
		paragraph, rest = next, next.FirstChild()
	}
	closers := w.pairTags(paragraph)
	if end := closers[rest]; end != nil && w.isTag(rest, html.StartTagToken, "summary") {
		w.html.WriteString("<summary>")
		w.siblings(rest.NextSibling(), end, closers)
		w.html.WriteString("</summary>")
		w.endPlainLine()
		rest = w.pastSpace(end.NextSibling())
	}
	w.siblings(rest, nil, closers)
	last := paragraph
	for w.openDetails > outer && last.NextSibling() != nil {
		w.endPlainLine()
		last = w.blockOrFold(last.NextSibling())
	}
	w.openDetails = min(w.openDetails, outer)
	w.html.WriteString("</details>")
	return last
}

// blockOrFold writes the block at node, and returns the last sibling that it took.
func (w *writer) blockOrFold(node ast.Node) ast.Node {
	isText := node.Kind() == ast.KindParagraph || node.Kind() == ast.KindTextBlock
	switch first := node.FirstChild(); {
	case isText && w.openDetails < maxDepth && w.opensDetails(first):
		return w.foldedBlock(node)
	case isText && node.ChildCount() == 1 && w.isTag(first, html.EndTagToken, "details"):
		w.openDetails = max(w.openDetails-1, 0)
	default:
		w.block(node)
	}
	return node
}
