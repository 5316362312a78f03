package markdown

import (
	"strings"

	"changesite/internal/diag"
)

// Some shapes of input take goldmark quadratic time, and a parse cannot be
// cancelled. These limits are far above any real changelog.
const (
	maxLines     = 300_000
	maxLine      = 64 << 10
	maxParagraph = 256 << 10
	maxDepth     = 50
	maxUnclosed  = 200
	maxMarks     = 5000
)

// MaxNoteSize is the largest note in bytes, with all its paragraphs.
const MaxNoteSize = 256 << 10

// CheckLimits returns a problem if text, which starts at the given
// position, is too large or too deeply nested to parse in good time.
func CheckLimits(start diag.Position, text string) *diag.Problem {
	at := start
	var current paragraph
	for line := range strings.Lines(text) {
		depth, isItem := nesting(line)
		if isItem || strings.TrimSpace(line) == "" {
			current = paragraph{}
		}
		current.add(line)
		switch {
		case at.Line-start.Line >= maxLines:
			return new(diag.Errorf(at, "the file passes the limit of %d lines", maxLines).WithHint("Split it into several files."))
		case depth > maxDepth:
			return new(diag.Errorf(at, "lists or quotes are nested more than %d deep", maxDepth).WithHint("Flatten them."))
		case len(line) > maxLine:
			return new(diag.Errorf(at, "the line passes the limit of %d KiB", maxLine>>10).WithHint("Shorten it, or move its data to a file of its own."))
		case current.size > maxParagraph:
			return new(diag.Errorf(at, "the paragraph passes the limit of %d KiB", maxParagraph>>10).WithHint("Break it up with blank lines."))
		case current.unclosed > maxUnclosed:
			return new(diag.Errorf(at, "the paragraph has more than %d unclosed brackets", maxUnclosed).WithHint("Close them, or break it up with blank lines."))
		case current.marks > maxMarks:
			return new(diag.Errorf(at, "the paragraph has more than %d marks of emphasis, code or HTML", maxMarks).WithHint("Break it up with blank lines."))
		}
		at.Line++
	}
	return nil
}

// paragraph measures a run of lines.
type paragraph struct {
	size     int
	open     [2]int // square and round brackets open now
	unclosed int    // the most that were open at once
	marks    int
}

func (p *paragraph) add(line string) {
	p.size += len(line)
	for i := range len(line) {
		if c := line[i]; !marks[c] && c != '(' && c != ')' {
			continue
		}
		switch line[i] {
		case '[':
			p.open[0]++
			p.unclosed = max(p.unclosed, p.open[0])
		case '(':
			p.open[1]++
			p.unclosed = max(p.unclosed, p.open[1])
		case ']':
			p.open[0] = max(p.open[0]-1, 0)
		case ')':
			p.open[1] = max(p.open[1]-1, 0)
		case '*', '_', '`', '~', '<':
			if !isInWord(line, i) && (i == 0 || line[i-1] != line[i]) {
				p.marks++
			}
		}
	}
}

// nesting bounds the depth of lists and quotes on a line, by its markers and
// their indentation.
func nesting(line string) (depth int, isItem bool) {
	rest := line
	for depth <= maxDepth {
		trimmed := strings.TrimLeft(rest, " \t")
		width := MarkerWidth(trimmed)
		isItem = isItem || width > 0
		if strings.HasPrefix(trimmed, ">") {
			width = 1
		}
		if width == 0 {
			break
		}
		indent := rest[:len(rest)-len(trimmed)]
		depth += 1 + (len(indent)+3*strings.Count(indent, "\t"))/4
		rest = trimmed[width:]
	}
	if strings.Trim(line, "-* \t\n") == "" && len(line) < 4*maxDepth {
		return 0, isItem // a rule such as "- - - -"
	}
	return depth, isItem
}
