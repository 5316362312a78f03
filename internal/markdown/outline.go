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
	Level  int  // a heading's level, or an item's depth, from 1
	Code   bool // in a code block, or one of its fences
}

// IsBlank reports whether the line is empty.
func (l Line) IsBlank() bool { return l.Text == "" }

// Indent returns the number of spaces that the line starts with.
func (l Line) Indent() int { return indentOf(l.Text) }

var blockParser = parser.NewParser(parser.WithBlockParsers(blockParsers()...))

// outline has goldmark say what each of the tidy lines is. Working on lines
// rather than on the tree lets a reader regroup what CommonMark misreads, and
// shows that it has used every line.
func outline(texts []string) []Line {
	o := outliner{lines: make([]Line, len(texts)), starts: make([]int, len(texts))}
	var source []byte
	for i, t := range texts {
		o.lines[i], o.starts[i] = Line{Text: t, Number: i + 1}, len(source)
		// Only the start of a line shapes blocks, but for a heading's end and a fence's backticks.
		if len(t) > 256 && !strings.HasPrefix(strings.TrimLeft(t, " "), "#") && !strings.Contains(t, "```") {
			t = t[:256]
		}
		source = append(append(source, t...), '\n')
	}
	o.source = source
	o.visit(blockParser.Parse(text.NewReader(source)), 0)
	return o.lines
}

type outliner struct {
	source []byte
	lines  []Line
	starts []int // the offset of each line
}

func (o *outliner) lineAt(offset int) *Line {
	i, exact := slices.BinarySearch(o.starts, offset)
	if !exact {
		i--
	}
	return &o.lines[max(i, 0)]
}

func (o *outliner) visit(parent ast.Node, depth int) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if node.Kind() == ast.KindList {
			o.visit(node, depth+1)
			continue
		}
		if node.IsRaw() {
			o.lineAt(node.Pos()).Code = true
			for i := range node.Lines().Len() {
				o.lineAt(node.Lines().At(i).Start).Code = true
			}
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
	digits := len(text) - len(strings.TrimLeft(text, "0123456789"))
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

func indentOf(text string) int { return len(text) - len(strings.TrimLeft(text, " ")) }
