package asciidoc

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"changesite/internal/format/translate"
)

var (
	title       = regexp.MustCompile(`^(={1,6}|#{1,6}) +(.+?)(?: +=+)?$`)
	blockTitle  = regexp.MustCompile(`^\.([^\s.].*)$`)
	blockStyle  = regexp.MustCompile(`^\[(?:\[[^\[\]]*\]|([\w-]*)(?:[#.%=][^,\[\]]*)?(?:, *([\w+#-]*)[^\[\]]*)?)\]$`)
	delimiter   = regexp.MustCompile(`^(?:--|-{4,}|\.{4,}|={4,}|\*{4,}|_{4,}|\+{4,}|\|={3,})$`)
	listMarker  = regexp.MustCompile(`^ *(\*{1,5}|-|\.{1,5}|\d{1,3}\.) +\S`)
	term        = regexp.MustCompile(`^ *(\S.*?)(?::{2,4}|;;)(?: +(.*))?$`)
	admonition  = regexp.MustCompile(`^(NOTE|TIP|IMPORTANT|WARNING|CAUTION)(?:$|: +)`)
	unseenBlock = regexp.MustCompile(`^(?:'{3,}|<{3,}|-{3}|\*{3}|\+|toc::\[.*\])$`)
)

func (t translator) blocks(lines []line) []line {
	if lines = translate.SkipBlank(lines); len(lines) == 0 || !t.Enter(lines[0].At) {
		return nil
	}
	defer t.Leave()
	var out translate.Blocks
	for ; len(lines) > 0; lines = translate.SkipBlank(lines) {
		var block []line
		block, lines = t.block(lines, nil)
		out.Add(block)
	}
	return out.Lines
}

// block translates the first block of lines. markers are those of the lists that it is in.
func (t translator) block(lines []line, markers []string) (block, rest []line) {
	var style, language string
	var caption []line
	for ; len(lines) > 0; lines = lines[1:] {
		if parts := blockStyle.FindStringSubmatch(lines[0].Text); parts != nil && len(lines) > 1 {
			if parts[1] == "comment" {
				return nil, t.skipBlock(translate.SkipBlank(lines[1:]), markers)
			}
			style, language = style+parts[1], language+parts[2]
		} else if parts := blockTitle.FindStringSubmatch(lines[0].Text); parts != nil && caption == nil {
			caption = translate.Caption(lines[0], inline(parts[1]))
		} else {
			break
		}
	}
	if len(lines) == 0 || lines[0].IsBlank() {
		return caption, lines
	}
	block, rest = t.styled(lines, markers, style, language)
	if admonition.MatchString(style) {
		return translate.Alert(style, translate.Stack(caption, block)), rest
	}
	return translate.Stack(caption, block), rest
}

// skipBlock returns the lines after the block, list or section that "[comment]" hides.
func (t translator) skipBlock(lines []line, markers []string) (rest []line) {
	_, lines = translate.Cut(lines, func(l line) bool { return !blockStyle.MatchString(l.Text) && !blockTitle.MatchString(l.Text) })
	if len(lines) == 0 {
		return nil
	}
	switch first, level := lines[0], titleLevel(lines); {
	case level > 0:
		for rest = lines[1:]; len(rest) > 0 && (titleLevel(rest) == 0 || titleLevel(rest) > level); {
			rest = rest[1:]
		}
	case delimiter.MatchString(first.Text):
		if _, rest = translate.Cut(lines[1:], func(l line) bool { return l.Text == first.Text }); len(rest) > 0 {
			return rest[1:]
		}
		t.warnOfOpenComment(first)
	case markerOf(first) != "":
		_, rest = t.list(lines, markers)
	default:
		_, rest = translate.Cut(lines, func(l line) bool { return l.IsBlank() || slices.Contains(markers, markerOf(l)) })
	}
	return rest
}

// titleLevel returns the level of the title that lines start with, or 0.
func titleLevel(lines []line) int {
	if parts := title.FindStringSubmatch(lines[0].Text); parts != nil {
		return len(parts[1])
	}
	return underlinedLevel(lines)
}

func (t translator) styled(lines []line, markers []string, style, language string) (block, rest []line) {
	first := lines[0]
	if parts := title.FindStringSubmatch(first.Text); parts != nil {
		return translate.Heading(first, len(parts[1]), inline(parts[2])), lines[1:]
	}
	if level := underlinedLevel(lines); level > 0 {
		return translate.Heading(first, level, inline(first.Text)), lines[2:]
	}
	if block, rest = translate.CutFenced(lines); block != nil {
		return block, rest
	}
	switch {
	case unseenBlock.MatchString(first.Text):
		return nil, lines[1:]
	case delimiter.MatchString(first.Text):
		return t.delimited(lines, style, language)
	case markerOf(first) != "":
		return t.list(lines, markers)
	case first.Indent() > 0 || style == "source" || style == "literal" || style == "listing":
		block, rest = translate.Cut(lines, line.IsBlank)
		return translate.Fence(language, block), rest
	}
	text, rest := cutText(lines)
	if parts := admonition.FindStringSubmatch(first.Text); parts != nil {
		text[0].Text = first.Text[len(parts[0]):]
		return translate.Alert(parts[1], translate.Paragraph(text, inline)), rest
	}
	if parts := term.FindStringSubmatch(first.Text); parts != nil && strings.Count(parts[1], "`")%2 == 0 {
		text[0].Text = parts[2]
		return translate.Stack(translate.Caption(first, inline(parts[1])), translate.Paragraph(text, inline)), rest
	}
	return translate.Paragraph(text, inline), rest
}

// underlinedLevel returns the level of a title in the old style, or 0. Its underline is about as long as it is.
func underlinedLevel(lines []line) int {
	const slack = 2
	if len(lines) < 2 || lines[0].IsBlank() || lines[0].Indent() > 0 || !lines[1].IsRule(3) {
		return 0
	}
	if gap := len(lines[1].Text) - utf8.RuneCountInString(lines[0].Text); gap < -slack || gap > slack {
		return 0
	}
	if strings.ContainsAny(lines[0].Text[:1], ".[+-=*/") {
		return 0
	}
	return strings.IndexByte("=-~^+", lines[1].Text[0]) + 1
}

// cutText splits off a copy of the lines of one paragraph.
func cutText(lines []line) (text, rest []line) {
	more, rest := translate.Cut(lines[1:], func(l line) bool {
		return l.IsBlank() || l.Text == "+" || markerOf(l) != "" || delimiter.MatchString(l.Text) || blockStyle.MatchString(l.Text) ||
			title.MatchString(l.Text) || strings.HasPrefix(l.Text, "```") || strings.HasSuffix(l.Text, "::")
	})
	return slices.Clone(lines[:1+len(more)]), rest
}

func (t translator) delimited(lines []line, style, language string) (block, rest []line) {
	mark := lines[0].Text
	content, rest := translate.Cut(lines[1:], func(l line) bool { return l.Text == mark })
	if len(rest) == 0 {
		t.Warn(lines[0].At, "End it with a line of "+mark+".", "this block is never closed, so it is read as text")
		return nil, lines[1:]
	}
	switch rest = rest[1:]; {
	case mark[0] == '|':
		return table(content), rest
	case mark[0] == '+':
		return translate.Trim(content), rest
	case mark[0] == '.' || mark[0] == '-' && (mark != "--" || style == "source"):
		return translate.Fence(language, content), rest
	case mark[0] == '_':
		return translate.Quote(t.blocks(content)), rest
	}
	return t.blocks(content), rest
}

// markerOf returns the mark that tells a list item's depth, or "".
func markerOf(l line) string {
	parts := listMarker.FindStringSubmatch(l.Text)
	if parts == nil {
		return ""
	}
	if parts[1][0] >= '0' {
		return "1."
	}
	return parts[1]
}

// list translates the items that have the first line's marker. A marker that no outer list has begins an inner one.
func (t translator) list(lines []line, outer []string) (block, rest []line) {
	if !t.Enter(lines[0].At) {
		return nil, nil
	}
	defer t.Leave()
	marker := markerOf(lines[0])
	markers := append(slices.Clip(outer), marker)
	var out translate.Blocks
	for len(lines) > 0 && markerOf(lines[0]) == marker {
		var text []line
		text, lines = cutText(lines)
		_, text[0].Text, _ = strings.Cut(text[0].Bare(), " ")
		var body translate.Blocks
		body.Add(translate.Paragraph(text, inline))
		for lines = translate.SkipBlank(lines); len(lines) > 0; lines = translate.SkipBlank(lines) {
			if inner := markerOf(lines[0]); lines[0].Text == "+" {
				block, lines = t.block(lines[1:], markers)
			} else if inner != "" && !slices.Contains(markers, inner) || inner == "" && lines[0].Indent() > 0 {
				block, lines = t.block(lines, markers)
			} else {
				break
			}
			body.Add(block)
		}
		if strings.HasSuffix(marker, ".") {
			out.AddItem("1.", body.Lines)
		} else {
			out.AddItem("-", body.Lines)
		}
	}
	return out.Lines, lines
}
