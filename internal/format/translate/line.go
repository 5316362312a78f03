package translate

import (
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/text/markdown"
)

// Line is a line of a markup or of its translation. It has no tab and no trailing space.
type Line struct {
	Text string
	At   changelog.Origin
}

// With returns another text for the same place.
func (l Line) With(text string) Line { return Line{Text: text, At: l.At} }

// IsBlank reports whether the line is empty.
func (l Line) IsBlank() bool { return l.Text == "" }

// Bare returns the text without its indentation.
func (l Line) Bare() string { return strings.TrimLeft(l.Text, " ") }

// Indent returns the number of spaces that the line starts with.
func (l Line) Indent() int { return len(l.Text) - len(l.Bare()) }

// IsRule reports whether the line is one punctuation mark, at least length times over.
func (l Line) IsRule(length int) bool {
	text := l.Bare()
	return len(text) >= length && isPunctuation(text[0]) && strings.Trim(text, text[:1]) == ""
}

func (t *Translation) split(file *changelog.File, text string) []Line {
	if t.lines += strings.Count(text, "\n"); t.lines > maxLines {
		t.refuse(changelog.Origin{File: t.Doc.File, Line: 1}, "Split it into several files.",
			"the file, with what it includes, is over the limit of %d lines", maxLines)
		return nil
	}
	return Split(changelog.Origin{File: file, Line: 1}, text)
}

// Split returns the lines of a text that starts at the given place.
func Split(at changelog.Origin, text string) []Line {
	var lines []Line
	for line := range strings.Lines(markdown.DropColorCodes(text)) {
		lines = append(lines, Line{Text: expandTabs(strings.TrimRight(line, " \t\f\n")), At: at})
		at.Line++
	}
	return lines
}

func expandTabs(line string) string {
	if !strings.Contains(line, "\t") {
		return line
	}
	const stop = 8
	var b strings.Builder
	for i, part := range strings.Split(line, "\t") {
		if i > 0 {
			b.WriteString(strings.Repeat(" ", stop-b.Len()%stop))
		}
		b.WriteString(part)
	}
	return b.String()
}

// Join returns the lines as one text.
func Join(lines []Line) string {
	var b strings.Builder
	for i, l := range lines {
		if i > 0 {
			b.WriteByte('\n')
		}
		b.WriteString(l.Text)
	}
	return b.String()
}

// Unwrap returns the words of lines, with one space between each two.
func Unwrap(lines []Line) string { return squeeze(Join(lines)) }

func squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }

// SkipBlank returns lines from the first that has text.
func SkipBlank(lines []Line) []Line {
	for len(lines) > 0 && lines[0].IsBlank() {
		lines = lines[1:]
	}
	return lines
}

// Trim returns lines without the blank ones at either end.
func Trim(lines []Line) []Line {
	for len(lines) > 0 && lines[len(lines)-1].IsBlank() {
		lines = lines[:len(lines)-1]
	}
	return SkipBlank(lines)
}

// Cut splits lines before the first one that ends selects.
func Cut(lines []Line, ends func(Line) bool) (block, rest []Line) {
	if i := slices.IndexFunc(lines, ends); i >= 0 {
		return lines[:i:i], lines[i:]
	}
	return slices.Clip(lines), nil
}

// CutIndented splits off the leading lines that are blank or indented past margin.
func CutIndented(lines []Line, margin int) (block, rest []Line) {
	return Cut(lines, func(l Line) bool { return !l.IsBlank() && l.Indent() <= margin })
}

// Dedent returns lines without the indentation that they share.
func Dedent(lines []Line) []Line {
	margin := -1
	for _, l := range lines {
		if !l.IsBlank() && (margin < 0 || l.Indent() < margin) {
			margin = l.Indent()
		}
	}
	return Outdent(lines, margin)
}

// Outdent returns lines with up to width spaces less before each.
func Outdent(lines []Line, width int) []Line {
	if width <= 0 {
		return lines
	}
	moved := make([]Line, len(lines))
	for i, l := range lines {
		moved[i] = l.With(l.Text[min(width, l.Indent()):])
	}
	return moved
}

// Hang returns the body of a list item whose text starts at the given column of first.
// The lines under it lose the same indentation.
func Hang(first Line, column int, under []Line) []Line {
	text := strings.TrimLeft(first.Text[column:], " ")
	if text == "" {
		return Dedent(under)
	}
	return append([]Line{first.With(text)}, Outdent(under, len(first.Text)-len(text))...)
}

// CutFenced splits off a code block between lines of backticks, which people
// write in any markup. The block is nil unless lines start with one that is closed.
func CutFenced(lines []Line) (block, rest []Line) {
	language, opens := strings.CutPrefix(lines[0].Bare(), "```")
	if !opens || strings.ContainsAny(language, "` ") {
		return nil, lines
	}
	code, rest := Cut(lines[1:], func(l Line) bool { return strings.HasPrefix(l.Bare(), "```") })
	if len(rest) == 0 || rest[0].Bare() != "```" {
		return nil, lines
	}
	return Fence(language, code), rest[1:]
}

// WithoutComments returns lines of Markdown without the text that their author hid.
func (t *Translation) WithoutComments(lines []Line) []Line {
	texts := make([]string, len(lines))
	for i, l := range lines {
		texts[i] = l.Text
	}
	texts, numbers, problems := markdown.WithoutComments(t.Doc.File.Name, texts)
	for _, p := range problems {
		t.Warn(lines[p.Line-1].At, p.Hint, "%s", p.Message)
	}
	kept := make([]Line, len(texts))
	for i, text := range texts {
		kept[i] = lines[numbers[i]-1].With(text)
	}
	return kept
}
