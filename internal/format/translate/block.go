package translate

import (
	"regexp"
	"strings"

	"changesite/internal/text/markdown"
)

// Blocks gathers blocks of Markdown, with blank lines where they are needed.
type Blocks struct {
	Lines  []Line
	inList bool
}

// Add adds a block, or several.
func (b *Blocks) Add(block []Line) {
	if len(block) == 0 {
		return
	}
	if len(b.Lines) > 0 {
		b.Lines = append(b.Lines, block[0].With(""))
	}
	b.Lines, b.inList = append(b.Lines, block...), false
}

// AddItem adds a list item with a marker such as "-" or "2.".
func (b *Blocks) AddItem(marker string, body []Line) {
	if len(body) == 0 {
		return
	}
	item := prefix(body, marker+" ", strings.Repeat(" ", len(marker)+1))
	if b.inList {
		b.Lines = append(b.Lines, item...)
	} else {
		b.Add(item)
	}
	b.inList = true
}

// Stack returns blocks one below the other.
func Stack(blocks ...[]Line) []Line {
	var b Blocks
	for _, block := range blocks {
		b.Add(block)
	}
	return b.Lines
}

func prefix(lines []Line, first, later string) []Line {
	prefixed := make([]Line, len(lines))
	for i, l := range lines {
		prefixed[i] = l.With(strings.TrimRight(first+l.Text, " "))
		first = later
	}
	return prefixed
}

// Heading returns a heading whose text is Markdown.
func Heading(at Line, level int, text string) []Line {
	const deepest = 6
	return []Line{at.With(strings.Repeat("#", min(level, deepest)) + " " + squeeze(text))}
}

// Caption returns a line of Markdown in bold, or nothing if it is empty.
func Caption(at Line, text string) []Line {
	if text = squeeze(text); text == "" {
		return nil
	}
	if strings.Contains(text, "*") {
		return []Line{at.With(escapeStart(text))} // it has emphasis of its own
	}
	return []Line{at.With(Emphasis("**", text))}
}

// Paragraph translates running text. A line that Markdown would take for the
// start of another block is joined to the one above.
func Paragraph(lines []Line, inline func(string) string) []Line {
	bare := make([]string, len(lines))
	for i, l := range lines {
		bare[i] = l.Bare()
	}
	var translated []Line
	var current strings.Builder
	for i, text := range strings.Split(inline(strings.Join(bare, "\n")), "\n") {
		switch text = strings.TrimSpace(text); {
		case text == "":
			continue
		case len(translated) > 0 && startsBlock(text):
			current.WriteString(" " + text)
		default:
			translated = append(translated, lines[min(i, len(lines)-1)])
			current.Reset()
			current.WriteString(escapeStart(text))
		}
		translated[len(translated)-1].Text = current.String()
	}
	return translated
}

var blockStart = regexp.MustCompile(`^(?:#+(?: |$|#|\[?v?\d+\.\d)|>|[-=^|: +]+$|\[[^\[\]]*\]:|[–—] )`)

func startsBlock(text string) bool {
	return markdown.MarkerWidth(text) > 0 || !isAlphanumeric(text[0]) && blockStart.MatchString(text)
}

func escapeStart(text string) string {
	mark := max(markdown.MarkerWidth(text)-1, 0)
	if !startsBlock(text) || !isPunctuation(text[mark]) {
		return text
	}
	return text[:mark] + `\` + text[mark:]
}

// Broken joins paragraphs into one, with line breaks between them.
func Broken(paragraphs [][]Line) []Line {
	var lines []Line
	for _, paragraph := range paragraphs {
		if len(lines) > 0 && len(paragraph) > 0 {
			lines[len(lines)-1].Text += `\`
		}
		lines = append(lines, paragraph...)
	}
	return lines
}

var languageName = regexp.MustCompile(`^[\w+#.-]*`)

// Fence returns a code block.
func Fence(language string, code []Line) []Line {
	if code = Dedent(Trim(code)); len(code) == 0 {
		return nil
	}
	fence := strings.Repeat("`", max(3, longestTicks(Join(code))+1))
	lines := append([]Line{code[0].With(fence + languageName.FindString(language))}, code...)
	return append(lines, code[len(code)-1].With(fence))
}

// Quote returns Markdown as a block quote.
func Quote(body []Line) []Line { return prefix(body, "> ", "> ") }

// Alert returns Markdown under one of the titles Note, Tip, Important, Warning and Caution.
func Alert(title string, body []Line) []Line {
	if len(body) == 0 {
		return nil
	}
	return Quote(append([]Line{body[0].With("[!" + strings.ToUpper(title) + "]"), body[0].With("")}, body...))
}

// Row is a row of a table, whose cells are Markdown.
type Row struct {
	Line
	Cells []string
}

// Table returns a table whose first row is its head.
func Table(rows []Row) []Line {
	columns := 0
	for _, row := range rows {
		columns = max(columns, len(row.Cells))
	}
	var lines []Line
	for i, row := range rows {
		var b strings.Builder
		for _, cell := range row.Cells {
			b.WriteString("| " + strings.ReplaceAll(squeeze(cell), "|", `\|`) + " ")
		}
		if i > 0 {
			lines = append(lines, row.With(b.String()+"|"))
			continue
		}
		b.WriteString(strings.Repeat("| ", columns-len(row.Cells)))
		lines = append(lines, row.With(b.String()+"|"), row.With(strings.Repeat("|-", columns)+"|"))
	}
	return lines
}
