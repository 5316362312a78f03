package markdown

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// LineKind is the part that a line plays in a document's block structure.
type LineKind uint8

// The kinds of line.
const (
	Continuation LineKind = iota // blank, or inside a block that began earlier
	BlockStart                   // begins a paragraph, quote or code block at the top level
	Heading                      // a heading at the top level
	Item                         // begins a list item, at any depth outside quotes
	Rule                         // a thematic break at the top level
)

// Line is one line of a document.
type Line struct {
	Text   string // for a heading, without its # marks
	Number int    // from 1
	Kind   LineKind
	fold   foldEnd
	Level  int  // a heading's level, or an item's depth, from 1
	Code   bool // in a code block, or one of its fences
}

// IsBlank reports whether the line is empty.
func (l Line) IsBlank() bool { return l.Text == "" }

// Indent returns the number of spaces that the line starts with.
func (l Line) Indent() int { return indentOf(l.Text) }

var blockParser = parser.NewParser(parser.WithBlockParsers(blockParsers()...))

// Outline has goldmark say what each of the tidy lines is. Working on lines
// rather than on the tree lets a reader regroup what CommonMark misreads, and
// shows that it has used every line.
func Outline(texts []string) []Line {
	o := outliner{lines: make([]Line, len(texts)), starts: make([]int, 0, len(texts)), indexes: make([]int, 0, len(texts))}
	var repeats []int
	previous := ""
	for i, t := range texts {
		o.lines[i] = Line{Text: t, Number: i + 1}
		margin, plain := marginOf(t)
		switch {
		case t == "" && i > 1 && texts[i-1] == "" && texts[i-2] == "":
			repeats = append(repeats, i)
		case !plain:
			o.add(i, t, "\n")
			previous = "\n"
		case i > 0 && margin == previous:
			repeats = append(repeats, i)
		default:
			o.add(i, margin, "a\n")
			previous = margin
		}
	}
	o.visit(blockParser.Parse(text.NewReader(o.source)), 0)
	// Most lines are a further bullet, table row or blank, and like the line above.
	for _, i := range repeats {
		line, above := &o.lines[i], o.lines[i-1]
		line.Code = above.Code
		if above.Kind == Item {
			line.Kind, line.Level = Item, above.Level
		}
	}
	return o.lines
}

// marginOf returns the spaces and bullets before a line's first word. If the
// line is plain, nothing after them can shape a block.
func marginOf(line string) (margin string, plain bool) {
	i := 0
	for i < len(line) && (line[i] == ' ' || line[i] == '-') {
		i++
	}
	return line[:i], startsOnlyText(line[i:]) && !strings.HasSuffix(line, closePre)
}

// startsOnlyText reports whether line cannot open any block but a paragraph.
func startsOnlyText(line string) bool {
	return line != "" && (isLetter(line[0]) || line[0] == '[' || line[0] == '`' && !strings.HasPrefix(line, "``"))
}

// outliner shows goldmark only as much of a document as decides its blocks.
type outliner struct {
	lines   []Line
	source  []byte
	starts  []int // the offset of each line of source
	indexes []int // its index in lines
}

func (o *outliner) add(index int, text, end string) {
	o.starts, o.indexes = append(o.starts, len(o.source)), append(o.indexes, index)
	o.source = append(append(o.source, text...), end...)
}

func (o *outliner) lineAt(offset int) *Line {
	i, exact := slices.BinarySearch(o.starts, offset)
	if !exact {
		i--
	}
	return &o.lines[o.indexes[max(i, 0)]]
}

func (o *outliner) visit(parent ast.Node, depth int) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if node.Kind() == ast.KindList {
			o.visit(node, depth+1)
			continue
		}
		if node.IsRaw() {
			o.markCode(node)
		}
		if node.Kind() == ast.KindListItem {
			if line := o.lineAt(node.Pos()); line.Kind != Item {
				line.Kind, line.Level = Item, depth
			}
			o.visit(node, depth)
		} else if depth == 0 {
			o.markTopLevel(node)
		}
	}
}

func (o *outliner) markCode(node ast.Node) {
	o.lineAt(node.Pos()).Code = true
	for i := range node.Lines().Len() {
		o.lineAt(node.Lines().At(i).Start).Code = true
	}
	if pre, ok := node.(*ast.HTMLBlock); ok && pre.HasClosure() {
		o.lineAt(pre.ClosureLine.Start).Code = true
	}
}

func (o *outliner) markTopLevel(node ast.Node) {
	line := o.lineAt(node.Pos())
	switch n := node.(type) {
	case *ast.Heading:
		line.Kind, line.Level, line.Text = Heading, n.Level, string(n.Lines().Value(o.source))
	case *ast.ThematicBreak:
		line.Kind = Rule
	default:
		line.Kind = BlockStart
	}
}

// MarkerWidth returns the length of the list marker that text starts with,
// such as "-" or "12.", or 0.
func MarkerWidth(text string) int {
	digits := countDigits(text)
	markers := "-*+"
	if digits > 0 {
		markers = ".)"
	}
	if digits > 9 || digits == len(text) || strings.IndexByte(markers, text[digits]) < 0 {
		return 0
	}
	if rest := text[digits+1:]; rest != "" && rest[0] != ' ' && rest[0] != '\t' && rest[0] != '\n' {
		return 0
	}
	return digits + 1
}
