package markdown

import (
	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// taskParser reads the "[x]" of a task list. goldmark's own would take the link "[x](url)"
// for one, and would miss that of a note, which is a list item without its bullet.
type taskParser struct{}

func (taskParser) Trigger() []byte { return []byte{'['} }

func (taskParser) Parse(parent ast.Node, block text.Reader, _ parser.Context) ast.Node {
	if parent.HasChildren() || parent.PreviousSibling() != nil || !holdsText(parent) {
		return nil
	}
	if item := parent.Parent().Kind(); item != ast.KindListItem && item != ast.KindDocument {
		return nil
	}
	line, _ := block.PeekLine()
	switch mark := string(line[:min(len(line), len("[x] "))]); mark {
	case "[ ] ", "[x] ", "[X] ":
		block.Advance(len("[x]"))
		return extast.NewTaskCheckBox(mark != "[ ] ")
	}
	return nil
}

// task keeps the mark in the plain text, where nothing else says that the work is not done.
func (w *writer) task(node *extast.TaskCheckBox) {
	if node.IsChecked {
		w.html.WriteString("<input type=checkbox disabled checked aria-label=Done>")
		w.plain.WriteString("[x]")
	} else {
		w.html.WriteString(`<input type=checkbox disabled aria-label="Not done">`)
		w.plain.WriteString("[ ]")
	}
}
