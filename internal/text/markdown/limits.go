package markdown

import (
	"strings"

	"changesite/internal/diag"
)

// Some shapes of input take goldmark quadratic time, and a parse cannot be
// cancelled. These limits are far above any real changelog.
const (
	maxLines     = 100_000
	maxLine      = 64 << 10
	maxParagraph = 256 << 10
	maxDepth     = 50
	maxUnclosed  = 200     // brackets in a paragraph
	maxMarks     = 5000    // in a paragraph
	maxMarkup    = 300_000 // marks, opening brackets and table cells in a file
	// maxEffort bounds the sum, over a file's paragraphs, of markup times size:
	// the bytes that goldmark reads if each piece sends it to the paragraph's end.
	maxEffort = 400_000_000
)

// MaxNoteSize is the largest note in bytes, with all its paragraphs.
const MaxNoteSize = 256 << 10

// CheckLimits returns a problem if text, which starts at the given
// position, is too large or too deeply nested to parse in good time.
func CheckLimits(start diag.Position, text string) *diag.Problem {
	text = strings.TrimSuffix(text, "\n")
	lines := strings.SplitN(text, "\n", min(strings.Count(text, "\n"), maxLines)+1) // it allocates for all that it may return
	problem := checkLines(start, lines, func(int) bool { return false })
	// Code has no markup. Finding it takes a parse of the blocks, so the other limits must hold first.
	if problem == nil || checkLines(start, lines, func(int) bool { return true }) != nil {
		return problem
	}
	fenced := fencedLines(lines)
	return checkLines(start, lines, func(i int) bool { return fenced[i] })
}

// fencedLines says of each line whether both the tidier and goldmark take it for fenced code.
func fencedLines(lines []string) []bool {
	t := newTidier("", lines)
	t.lines, t.numbers, _ = WithoutComments("", lines)
	for i := 0; i < len(t.lines); i++ {
		if end, ok := t.fencedBlock(i); ok {
			i = end
		}
	}
	fenced := make([]bool, len(lines))
	for i, line := range Outline(t.lines) {
		fenced[t.numbers[i]-1] = line.Code && t.code[i]
	}
	return fenced
}

func checkLines(start diag.Position, lines []string, isCode func(i int) bool) *diag.Problem {
	at := start
	refuse := func(hint, format string, limit int) *diag.Problem {
		return new(diag.Errorf(at, format, limit).WithHint("%s", hint))
	}
	var current paragraph
	markup, effort, lastDepth := 0, 0, 0
	definitionEnd := 0
	for i, line := range lines {
		if _, _, length := readDefinition(lines[i:]); length > 0 {
			definitionEnd = i + length
		}
		depth, startsItem := nesting(line)
		blank := strings.TrimSpace(line) == ""
		if startsItem || blank {
			effort += current.effort()
			current = paragraph{}
		}
		if !blank {
			lastDepth = depth // a blank line costs as much as the lists it is in
		}
		if i >= definitionEnd { // link definitions are taken out before paragraphs are parsed
			markup += lastDepth + current.add(line, isCode(i))
		}
		switch {
		case at.Line-start.Line >= maxLines:
			return refuse("Split it into several files.", "the file is over the limit of %d lines", maxLines)
		case depth > maxDepth:
			return refuse("Flatten them.", "lists or quotes are nested more than %d deep", maxDepth)
		case len(line) > maxLine:
			return refuse("Shorten it, or move its data to a file of its own.", "the line is over the limit of %d KiB", maxLine>>10)
		case current.size > maxParagraph:
			return refuse("Break it up with blank lines.", "the paragraph is over the limit of %d KiB", maxParagraph>>10)
		case current.unclosed > maxUnclosed:
			return refuse("Close them, or break it up with blank lines.", "the paragraph has more than %d unclosed brackets", maxUnclosed)
		case current.marks > maxMarks:
			return refuse("Break it up with blank lines.", "the paragraph has more than %d marks of emphasis, code or HTML", maxMarks)
		case effort+current.effort() > maxEffort:
			return new(diag.Errorf(at, "the paragraphs up to here are too long for so much markup").
				WithHint("Break them up with blank lines."))
		case markup > maxMarkup:
			return refuse("Split it into several files.", "the file is over the limit of %d pieces of markup", maxMarkup)
		}
		at.Line++
	}
	return nil
}

// paragraph measures a run of lines.
type paragraph struct {
	size          int
	square, round int // brackets open now
	unclosed      int // the most that were open at once
	marks         int
	markup        int // marks and opening brackets
	columns       int // of its table; goldmark fills every short row with cells
}

// tagWeight is how many more pieces of markup an HTML tag costs to read.
const tagWeight = 4

var isMarkup = [256]bool{'[': true, ']': true, '(': true, ')': true, '*': true, '_': true, '`': true, '~': true, '<': true}

// add takes in a line, and returns how many pieces of markup it has.
func (p *paragraph) add(line string, isCode bool) (markup int) {
	if p.size += len(line) + len("\n"); isCode {
		return 0
	}
	if strings.Trim(line, "|:-> \t\n") == "" {
		p.columns = max(p.columns, strings.Count(line, "|"))
	}
	for i := range len(line) {
		if !isMarkup[line[i]] || isInWord(line, i) {
			continue
		}
		switch line[i] {
		case '[':
			p.square++
			markup++
		case '(':
			p.round++
			markup++
		case ']':
			p.square = max(p.square-1, 0)
		case ')':
			p.round = max(p.round-1, 0)
		default:
			p.marks++
			markup++
		}
		p.unclosed = max(p.unclosed, p.square, p.round)
	}
	p.markup += markup
	return markup + p.columns + tagWeight*strings.Count(line, "<")
}

// isInWord reports whether text[i] is the underscore of a name like max_size.
func isInWord(text string, i int) bool {
	return text[i] == '_' && i > 0 && i+1 < len(text) && isAlphanumeric(text[i-1]) && isAlphanumeric(text[i+1])
}

func (p *paragraph) effort() int { return p.markup * p.size }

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
