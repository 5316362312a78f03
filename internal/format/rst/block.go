package rst

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"changesite/internal/format/translate"
	"changesite/internal/text/markdown"
)

// Blocks translates lines whose blocks start in the first column.
func (t *translator) Blocks(lines []line) []line {
	if lines = translate.SkipBlank(lines); len(lines) == 0 || !t.Enter(lines[0].At) {
		return nil
	}
	defer t.Leave()
	var out translate.Blocks
	for ; len(lines) > 0; lines = translate.SkipBlank(lines) {
		t.at = lines[0].At
		var block []line
		if width := markerWidth(lines[0].Text); width > 0 && titleLength(lines) == 0 {
			marker := markdownMarker(lines[0].Text[:width])
			block, lines = t.item(lines, width)
			out.AddItem(marker, block)
		} else {
			block, lines = t.block(lines)
			out.Add(block)
		}
	}
	return out.Lines
}

// block translates the first block of lines, which is no list item.
func (t *translator) block(lines []line) (block, rest []line) {
	first := lines[0]
	if n := titleLength(lines); n > 0 {
		return t.title(lines[:n]), lines[n:]
	}
	if block, rest = translate.CutFenced(lines); block != nil {
		return block, rest
	}
	switch {
	case first.Indent() > 0:
		// Changelogs indent lists and explanations, and next to never a quotation.
		block, rest = translate.CutIndented(lines, 0)
		return t.Blocks(translate.Dedent(block)), rest
	case isExplicit(first):
		return t.explicit(lines)
	case first.IsRule(4):
		return nil, lines[1:]
	case tableBorder.MatchString(first.Text):
		return t.table(lines)
	case strings.HasPrefix(first.Text, ">>> "):
		block, rest = translate.Cut(lines, line.IsBlank)
		return translate.Fence("pycon", block), rest
	case fieldOrVerse.MatchString(first.Text):
		return t.brokenLines(lines)
	}
	return t.paragraph(lines)
}

type titleStyle struct {
	mark      byte
	overlined bool
}

// titleLength returns how many lines the title has that lines start with, or 0.
func titleLength(lines []line) int {
	switch {
	case isOverlined(lines):
		return 3
	case len(lines) < 2 || !mayBeTitle(lines[0]) || !isUnderline(lines[1]):
		return 0
	case len(lines[1].Text) >= utf8.RuneCountInString(lines[0].Text):
		return 2
	case len(lines[1].Text) >= 3 && markerWidth(lines[0].Text) == 0 && !strings.HasSuffix(lines[0].Text, ".") && lines[1].Text != "...":
		return 2
	}
	return 0
}

func mayBeTitle(l line) bool {
	return !l.IsBlank() && l.Indent() <= 1 && !l.IsRule(3) && !isExplicit(l)
}

func isUnderline(l line) bool {
	return l.IsRule(2) && l.Indent() == 0 && l.Text != "::" && l.Text != ".." && l.Text != "```"
}

func isOverlined(lines []line) bool {
	return len(lines) > 2 && lines[0].IsRule(3) && lines[0].Indent() == 0 && lines[0].Text != "```" &&
		!lines[1].IsBlank() && lines[2].IsRule(3) && lines[2].Text[0] == lines[0].Text[0]
}

func (t *translator) title(lines []line) []line {
	text, style := lines[len(lines)-2], titleStyle{lines[len(lines)-1].Text[0], len(lines) == 3}
	if !slices.Contains(t.styles, style) {
		t.styles = append(t.styles, style)
	}
	return translate.Heading(text, slices.Index(t.styles, style)+1, t.Inline(text.Bare()))
}

var listMarker = regexp.MustCompile(`^([-*+•‣⁃]|(?:\d{1,3}|#)[.)]|\((?:\d{1,3}|#)\))(?: |$)`)

func markerWidth(text string) int {
	if parts := listMarker.FindStringSubmatch(text); parts != nil {
		return len(parts[1])
	}
	return 0
}

func markdownMarker(marker string) string {
	number := strings.ReplaceAll(strings.Trim(marker, "()."), "#", "1") + "."
	if markdown.MarkerWidth(number) > 0 {
		return number
	}
	return "-"
}

// item translates the list item that lines start with. A line that follows its
// text directly belongs to it, even if it is not indented.
func (t *translator) item(lines []line, width int) (body, rest []line) {
	end := 1
	for ; end < len(lines); end++ {
		l := lines[end]
		if !l.IsBlank() && l.Indent() == 0 && (lines[end-1].IsBlank() || markerWidth(l.Text) > 0 || interrupts(lines[end:])) {
			break
		}
	}
	defer func(was bool) { t.inItem = was }(t.inItem)
	t.inItem = true
	return t.Blocks(translate.Hang(lines[0], width, lines[1:end])), lines[end:]
}

// interrupts reports whether lines start a block that needs no blank line before it.
func interrupts(lines []line) bool {
	first := lines[0]
	return titleLength(lines) > 0 || first.IsRule(4) || first.Indent() == 0 && isExplicit(first) || strings.HasPrefix(first.Bare(), "```")
}

func (t *translator) paragraph(lines []line) (block, rest []line) {
	end := 1
	for end < len(lines) && t.continues(lines[end-1], lines[end:]) {
		end++
	}
	text, rest := slices.Clone(lines[:end]), lines[end:]
	last := &text[end-1]
	if before, ok := strings.CutSuffix(last.Text, "::"); ok {
		// "Example::" shows one colon, and "Example ::" none.
		if last.Text = strings.TrimRight(before, " "); last.Text == before && before != "" {
			last.Text += ":"
		}
		code, rest := translate.CutIndented(rest, 0)
		return translate.Stack(translate.Paragraph(text, t.Inline), translate.Fence("", code)), rest
	}
	if isTerm := end == 1 && !t.inItem && len(rest) > 0 && rest[0].Indent() > 0; isTerm {
		return translate.Caption(*last, t.Inline(last.Text)), rest
	}
	return translate.Paragraph(text, t.Inline), rest
}

// continues reports whether the first of lines goes on the paragraph of the line above.
func (t *translator) continues(above line, lines []line) bool {
	l := lines[0]
	switch {
	case l.IsBlank() || interrupts(lines):
		return false
	case l.Indent() > above.Indent():
		return t.inItem && markerWidth(l.Bare()) == 0 && !strings.HasSuffix(above.Text, "::") && !isExplicit(l.With(l.Bare()))
	case markerWidth(l.Text) > 0:
		// In an item, a sentence may happen to wrap before a dash or a number.
		return t.inItem && !strings.HasSuffix(above.Text, ":") && (len(lines) == 1 || markerWidth(lines[1].Text) == 0)
	}
	return true
}

var fieldOrVerse = regexp.MustCompile("^(?::([^:` ][^:`]*):|\\|)(?: +|$)")

// brokenLines translates a field list or a line block: each entry gets a line of its own.
func (t *translator) brokenLines(lines []line) (block, rest []line) {
	var entries [][]line
	for len(lines) > 0 {
		parts := fieldOrVerse.FindStringSubmatch(lines[0].Text)
		if parts == nil {
			break
		}
		var under []line
		first := lines[0].With(lines[0].Text[len(parts[0]):])
		under, lines = translate.Cut(lines[1:], func(l line) bool {
			return l.Indent() == 0 || markerWidth(l.Bare()) > 0 || isExplicit(l.With(l.Bare()))
		})
		switch name := strings.ReplaceAll(parts[1], "-", " "); name {
		case "":
		case "orphan", "tocdepth", "nosearch", "nocomments": // settings for Sphinx, which it does not show
			continue
		default:
			initial, size := utf8.DecodeRuneInString(name)
			first.Text = strings.ToUpper(string(initial)) + name[size:] + ": " + first.Text
		}
		entries = append(entries, translate.Paragraph(append([]line{first}, under...), t.Inline))
	}
	return translate.Broken(entries), lines
}
