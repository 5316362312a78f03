package markdown

import (
	"cmp"
	"fmt"
	"html"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
)

// A changelog defines its footnotes far from the notes that cite them, often under its
// oldest release. A note is shown on many pages, so each takes its footnotes along.

// Footnotes are the definitions of a document. The zero value has none.
type Footnotes struct {
	byLabel map[string][]footnote // in the order of the document
	growth  int
}

type footnote struct {
	line       int // its number
	start, end int // its place among the lines
	text       string
}

var (
	footnoteStart = regexp.MustCompile(`^ *\[\^([^\[\]\s]+)\]:`)
	footnoteMark  = regexp.MustCompile("`[^`]*`" + `|\[\^([^\[\]\s]+)\]`)
)

// TakeFootnotes blanks the definitions that the lines cite, and returns them. Any other stays where it is.
func TakeFootnotes(lines []Line) *Footnotes {
	f := &Footnotes{byLabel: map[string][]footnote{}}
	var citing []Line
	for i, l := range lines {
		if l.Code || !strings.Contains(l.Text, "[^") {
			continue
		}
		if parts := footnoteStart.FindStringSubmatch(l.Text); parts != nil {
			f.byLabel[parts[1]] = append(f.byLabel[parts[1]], readFootnote(lines, i))
			l.Text = l.Text[len(parts[0]):]
		}
		if !mayBeTitle(lines, i) {
			citing = append(citing, l)
		}
	}
	for _, l := range citing {
		for _, note := range f.citedBy(l.Text, l.Number) {
			blank(lines, note.start, note.end)
		}
	}
	return f
}

// blank empties some lines. A definition straight after them then begins a paragraph.
func blank(lines []Line, start, end int) {
	if end < len(lines) && strings.HasPrefix(lines[end].Text, "[^") {
		lines[end].Kind = BlockStart
	}
	for i := start; i < end; i++ {
		lines[i] = Line{Number: lines[i].Number}
	}
}

// mayBeTitle reports whether line i could head other notes, and so has no room for a footnote.
func mayBeTitle(lines []Line, i int) bool {
	text := strings.TrimSpace(footnoteMark.ReplaceAllString(lines[i].Text, ""))
	return lines[i].Kind == Heading || lines[i].Kind == BlockStart && (strings.HasPrefix(text, "**") && strings.HasSuffix(text, "**") ||
		strings.HasSuffix(text, ":") && strings.Count(text, " ") < maxLabelWords)
}

const maxLabelWords = 6

// readFootnote reads the definition on line start: its paragraph, and what is indented below it.
func readFootnote(lines []Line, start int) footnote {
	margin := lines[start].Indent()
	texts := []string{lines[start].Text[margin:]}
	for i, l := range lines[start+1:] {
		wraps := !lines[start+i].IsBlank() && l.Kind == Continuation && !footnoteStart.MatchString(l.Text)
		if !l.IsBlank() && !wraps && l.Indent() < margin+4 {
			break
		}
		texts = append(texts, l.Text[min(margin, l.Indent()):])
	}
	return footnote{lines[start].Number, start, start + len(texts), strings.TrimSpace(strings.Join(texts, "\n"))}
}

// citedBy prefers the next definition after line: releases reuse labels such as [^1].
func (f *Footnotes) citedBy(text string, line int) (cited []footnote) {
	if len(f.byLabel) == 0 || !strings.Contains(text, "[^") {
		return nil
	}
	for _, parts := range footnoteMark.FindAllStringSubmatch(text, -1) {
		if all := f.byLabel[parts[1]]; len(all) > 0 {
			next, _ := slices.BinarySearchFunc(all, line, func(note footnote, line int) int { return note.line - line })
			cited = append(cited, all[min(next, len(all)-1)])
		}
	}
	return cited
}

// AddTo returns a text that starts on a line, followed by the footnotes that it and they cite.
func (f *Footnotes) AddTo(text string, line int) string {
	added := map[int]bool{}
	for waiting := f.citedBy(text, line); len(waiting) > 0 && f.growth <= maxGrowth; waiting = waiting[1:] {
		if note := waiting[0]; !added[note.start] {
			added[note.start], f.growth = true, f.growth+len(note.text)
			text += "\n\n" + note.text
			waiting = append(waiting, f.citedBy(note.text, note.line)...)
		}
	}
	return text
}

// takeFootnotes takes the definitions out of the tree, to be written last. goldmark's own
// transformer would drop one that nothing cites.
func (w *writer) takeFootnotes(root ast.Node) {
	var list ast.Node
	_ = ast.Walk(root, func(node ast.Node, _ bool) (ast.WalkStatus, error) {
		if node.Kind() == extast.KindFootnoteList {
			list = node
			return ast.WalkStop, nil
		}
		return ast.WalkContinue, nil
	})
	if list == nil {
		return
	}
	list.Parent().RemoveChild(list.Parent(), list)
	for node := list.FirstChild(); node != nil; node = node.NextSibling() {
		if note, ok := node.(*extast.Footnote); ok {
			w.footnotes = append(w.footnotes, note)
		}
	}
	place := func(note *extast.Footnote) int {
		if note.Index < 0 { // nothing cites it
			return math.MaxInt
		}
		return note.Index
	}
	slices.SortStableFunc(w.footnotes, func(a, b *extast.Footnote) int { return cmp.Compare(place(a), place(b)) })
}

// markOf returns a footnote's label if that is a number, as it may be the fifth of its changelog.
func (w *writer) markOf(note *extast.Footnote) string {
	if label := string(note.Ref); note.Index < 0 || !w.page && countDigits(label) == len(label) {
		return label
	}
	return strconv.Itoa(note.Index)
}

// footnoteLink links a mark only on a page. In a note the footnote is right below it, and an id would be repeated.
func (w *writer) footnoteLink(link *extast.FootnoteLink) {
	i := slices.IndexFunc(w.footnotes, func(note *extast.Footnote) bool { return note.Index == link.Index })
	if i < 0 {
		return
	}
	note := w.footnotes[i]
	mark, plain := w.markOf(note), "[^"+string(note.Ref)+"]"
	if w.page && w.quiet == 0 {
		id := ""
		if !w.cited[note] {
			id = " id=fnref-" + mark
		}
		w.cited[note], mark = true, "<a href=#fn-"+mark+id+">"+mark+"</a>"
	}
	w.html.WriteString("<sup>" + mark + "</sup>")
	w.unsaid = append(w.unsaid, unsaid{w.plain.Len(), plain})
}

func (w *writer) footnoteList() {
	if len(w.footnotes) == 0 {
		return
	}
	w.endPlainLine()
	w.ownText = w.plain.Len()
	w.html.WriteString("<div class=footnotes>")
	for _, note := range w.footnotes {
		mark := html.EscapeString(w.markOf(note))
		opening := "<div><sup>" + mark + "</sup>"
		if w.cited[note] {
			opening = fmt.Sprintf(`<div id=fn-%[1]s><sup><a href=#fnref-%[1]s aria-label="Back to mark %[1]s">%[1]s</a></sup>`, mark)
		}
		w.wrap(opening+"<div>", w.blocks, note, "</div></div>")
	}
	w.html.WriteString("</div>")
}
