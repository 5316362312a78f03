package rst

import (
	"regexp"
	"strings"

	"changesite/internal/format/sphinx"
	"changesite/internal/format/translate"
)

var (
	tableBorder = regexp.MustCompile(`^(?:\+(?:[-=]+\+)+|=+(?: +=+)+)$`)
	columnRule  = regexp.MustCompile(`[-=]+`)
)

// table translates a grid table or a simple one. Markdown has no cells that
// span others, so a table with such is shown as it was drawn.
func (t *translator) table(lines []line) (block, rest []line) {
	grid := lines[0].Text[0] == '+'
	block, rest = translate.Cut(lines, line.IsBlank)
	// A simple table may have blank lines between its rows.
	for !grid && !tableBorder.MatchString(block[len(block)-1].Text) {
		row, after := translate.Cut(translate.SkipBlank(rest), line.IsBlank)
		if len(row) == 0 || titleLength(row) > 0 {
			break
		}
		block, rest = lines[:len(lines)-len(after)], after
	}
	rows := rowsOf(block, grid)
	if rows == nil {
		return translate.Fence("", block), rest
	}
	for _, row := range rows {
		for i, cell := range row.Cells {
			row.Cells[i] = sphinx.Cell(row.Line, cell, t)
		}
	}
	return translate.Table(rows), rest
}

// rowsOf cuts a table at the columns of its top border. It returns nil if some text crosses them.
func rowsOf(lines []line, grid bool) []translate.Row {
	const maxColumns, maxHeight = 50, 50 // of a row, in lines
	columns := columnRule.FindAllStringIndex(lines[0].Text, -1)
	var rows []translate.Row
	height := 0
	for _, l := range lines {
		if l.IsBlank() || tableBorder.MatchString(l.Text) {
			height = 0
			continue
		}
		if len(columns) > maxColumns || height > maxHeight {
			return nil
		}
		cells := cellsOf([]rune(l.Text), columns, grid)
		switch {
		case cells == nil:
			return nil
		case height == 0 || !grid && cells[0] != "":
			rows, height = append(rows, translate.Row{Line: l, Cells: cells}), 1
		default:
			height++
			for i, cell := range cells {
				rows[len(rows)-1].Cells[i] += "\n " + cell // indented, so that it goes on a comment above it
			}
		}
	}
	return rows
}

func cellsOf(text []rune, columns [][]int, grid bool) []string {
	between := func(start, end int) string {
		return strings.TrimSpace(string(text[min(start, len(text)):min(end, len(text))]))
	}
	wall := ""
	if grid {
		wall = "|"
	}
	var cells []string
	done := 0
	for i, column := range columns {
		if between(done, column[0]) != wall {
			return nil
		}
		if done = column[1]; !grid && i == len(columns)-1 {
			done = len(text) // the last column has no right edge
		}
		cells = append(cells, between(column[0], max(done, column[0])))
	}
	if between(done, len(text)) != wall {
		return nil
	}
	return cells
}
