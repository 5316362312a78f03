package parser

import (
	"slices"
	"strings"

	"changesite/internal/format/credit"
	"changesite/internal/text/english"
	"changesite/internal/text/markdown"
)

// noteColumns are the headings of a table that lists commits, one note a row.
var noteColumns = [][]string{{"commit", "type", "description"}, {"commit", "description"}}

func isNoteTable(block []line) bool {
	if len(block) < 3 || block[0].Code || !strings.Contains(block[0].Text, "|") || strings.Trim(block[1].Text, "|:- ") != "" {
		return false
	}
	header := english.Words(block[0].Text)
	return slices.ContainsFunc(noteColumns, func(columns []string) bool { return slices.Equal(columns, header) })
}

// readNoteTable reads each row as the bullet "[type] description (commit)".
func (b *blockReader) readNoteTable(block []line) {
	columns := len(english.Words(block[0].Text))
	for _, row := range block[2:] {
		cells := strings.SplitN(strings.Trim(row.Text, "| "), "|", columns)
		if len(cells) < columns {
			b.addProse([]line{row})
			continue
		}
		text := "- "
		if columns == 3 {
			text += "[" + strings.TrimSpace(cells[1]) + "] "
		}
		text += strings.TrimSpace(cells[columns-1]) + " (" + strings.TrimSpace(cells[0]) + ")"
		bullet := line{Line: markdown.Line{Text: text, Number: row.Number, Kind: markdown.Item, Level: 1}}
		bullet.bare, bullet.credit = credit.Cut(text, b.Repository)
		b.addNote([]line{bullet})
	}
}
