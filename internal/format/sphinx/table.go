package sphinx

import (
	"encoding/csv"
	"regexp"
	"strings"

	"changesite/internal/format/translate"
)

// table translates a list-table or a csv-table. One that cannot be read is shown as it was written.
func table(d Directive, m Markup) []translate.Line {
	read := listRows
	if d.Name == "csv-table" {
		read = csvRows
	}
	rows := read(d)
	if rows == nil {
		return translate.Fence("", d.Content)
	}
	for _, row := range rows {
		for i, cell := range row.Cells {
			row.Cells[i] = Cell(row.Line, cell, m)
		}
	}
	return translate.Table(rows)
}

// explicitLine matches a line of a cell that opens a comment or a directive.
var explicitLine = regexp.MustCompile(`(?m)^ *\.\.(?: +\S|\n +\S)`)

// Cell returns the Markdown for the text of a table's cell, which may have several lines.
func Cell(row translate.Line, text string, m Markup) string {
	if explicitLine.MatchString(text) {
		return translate.Unwrap(m.Blocks(translate.Split(row.At, text)))
	}
	return m.Inline(strings.Join(strings.Fields(text), " "))
}

func listRows(d Directive) []translate.Row {
	var rows []translate.Row
	for _, item := range listItems(d.Content) {
		cells := listItems(item)
		if cells == nil {
			return nil
		}
		row := translate.Row{Line: item[0]}
		for _, cell := range cells {
			row.Cells = append(row.Cells, translate.Join(cell))
		}
		rows = append(rows, row)
	}
	return rows
}

// listItems returns the body of each item, or nil if lines are no bulleted list.
func listItems(lines []translate.Line) [][]translate.Line {
	var items [][]translate.Line
	for lines = translate.SkipBlank(lines); len(lines) > 0; {
		if marker, _, _ := strings.Cut(lines[0].Text, " "); marker != "*" && marker != "-" {
			return nil
		}
		under, rest := translate.CutIndented(lines[1:], 0)
		items, lines = append(items, translate.Hang(lines[0], 1, under)), rest
	}
	return items
}

func csvRows(d Directive) []translate.Row {
	reader := csv.NewReader(strings.NewReader(d.Options["header"] + "\n" + translate.Join(d.Content)))
	reader.FieldsPerRecord, reader.TrimLeadingSpace = -1, true
	records, err := reader.ReadAll()
	if err != nil {
		return nil
	}
	var rows []translate.Row
	for _, record := range records {
		rows = append(rows, translate.Row{Line: d.Line, Cells: record})
	}
	return rows
}
