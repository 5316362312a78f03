package markdown

import (
	"strings"
)

// Most notes are one line of words, code spans and links, and most tables are
// rows of the same. These are written without a syntax tree, several times
// faster. At any other markup the functions here give up, and goldmark starts
// over. FuzzParse checks that both ways give the same result.

// marks are the characters that may be markup inside a line.
const marks = "\\&<*_~`[]\x00\t\n\v\f\r"

// indexMark returns the offset of the first mark in text, or its length.
func indexMark(text string) int {
	for i := range len(text) {
		if !isAlphanumeric(text[i]) && strings.IndexByte(marks, text[i]) >= 0 && !isInWord(text, i) {
			return i
		}
	}
	return len(text)
}

// isInWord reports whether text[i] is the underscore of a name like max_size.
func isInWord(text string, i int) bool {
	return text[i] == '_' && i > 0 && i+1 < len(text) && isAlphanumeric(text[i-1]) && isAlphanumeric(text[i+1])
}

// isSimpleStart reports whether line cannot open any block but a paragraph.
func isSimpleStart(line string) bool {
	return line != "" && (isLetter(line[0]) || line[0] == '[' || line[0] == '`' && !strings.HasPrefix(line, "``"))
}

func (w *writer) simpleDocument(source string) (*Text, bool) {
	if strings.Contains(source, "\n") {
		if !w.simpleTable(source) {
			return nil, false
		}
		return w.result(false), true
	}
	if !isSimpleStart(source) || strings.HasSuffix(source, " ") || !w.simpleInlines(source) {
		return nil, false
	}
	return w.result(true), true
}

func (w *writer) simpleInlines(line string) bool {
	for {
		i := indexMark(line)
		w.running(line[:i])
		ok := false
		switch {
		case i == len(line):
			return true
		case line[i] == '`':
			line, ok = w.simpleCode(line[i+1:])
		case line[i] == '[' && !strings.HasSuffix(line[:i], "!"):
			line, ok = w.simpleLink(line[i+1:])
		}
		if !ok {
			return false
		}
	}
}

// simpleCode writes the code span that opened just before line.
func (w *writer) simpleCode(line string) (rest string, ok bool) {
	code, rest, closed := strings.Cut(line, "`")
	if !closed || code == "" || code[0] == ' ' || strings.HasPrefix(rest, "`") {
		return "", false
	}
	w.codeSpan(code)
	return rest, true
}

// simpleLink writes the link that opened just before line.
func (w *writer) simpleLink(line string) (rest string, ok bool) {
	label := line[:indexMark(line)]
	target, opened := strings.CutPrefix(line[len(label):], "](")
	address, rest, closed := strings.Cut(target, ")")
	if !opened || !closed || indexMark(address) < len(address) || strings.ContainsAny(address, " (") {
		return "", false
	}
	w.link(address, func() { w.literal(label) })
	return rest, true
}

// simpleTable writes a table that has no outer pipes and no empty cell.
func (w *writer) simpleTable(source string) bool {
	header, rest, _ := strings.Cut(source, "\n")
	rule, rows, _ := strings.Cut(rest, "\n")
	pipes := strings.Count(header, "|")
	if pipes == 0 || strings.Count(rule, "|") != pipes || !strings.HasPrefix(rule, "--") {
		return false
	}
	for cell := range strings.SplitSeq(rule, "|") {
		if cell = strings.Trim(cell, " "); cell == "" || strings.Trim(cell, "-") != "" {
			return false
		}
	}
	w.html.WriteString(openTable)
	if !w.simpleRow(header, "<th>", "</th>") {
		return false
	}
	for row := range strings.SplitSeq(rows, "\n") {
		if strings.Count(row, "|") != pipes || !w.simpleRow(row, "<td>", "</td>") {
			return false
		}
	}
	w.html.WriteString(closeTable)
	return true
}

func (w *writer) simpleRow(row, openCell, closeCell string) bool {
	if !isSimpleStart(row) {
		return false
	}
	w.html.WriteString("<tr>")
	for cell := range strings.SplitSeq(row, "|") {
		w.html.WriteString(openCell)
		if cell = strings.Trim(cell, " "); cell == "" || !w.simpleInlines(cell) {
			return false
		}
		w.html.WriteString(closeCell)
		w.endPlainLine()
	}
	w.html.WriteString("</tr>")
	return true
}
