// Package rdoc reads RDoc, the markup of older Ruby projects.
package rdoc

import (
	"regexp"
	"strings"

	"changesite/internal/format"
	"changesite/internal/format/translate"
)

// Format is that of .rdoc files, and of text files that head their releases with equals signs.
var Format = format.Format{Claims: claims, Read: translate.Reader(func(t *translate.Translation, lines []line) []line {
	return translator{t}.blocks(withoutHidden(t, lines))
})}

type line = translate.Line

var (
	releaseTitle = regexp.MustCompile(`(?m)^={1,4} [^=\n]{0,40}\d\.\d[^=\n]*$`)
	title        = regexp.MustCompile(`^(={1,6}) *([^= ].*?)(?: +=+)?$`)
	listMarker   = regexp.MustCompile(`^(?:([-*])|(\d{1,3}\.)|\[([^\[\]]+)\] {2}|([^ :][^:]*)::)(?: |$)`)
	// Hoe gathers notes under a bullet such as "2 bug fixes:".
	countedLabel = regexp.MustCompile(`^\* \d+ ([A-Za-z][\pL ]+):$`)
	unseen       = regexp.MustCompile(`^(?:#? ?:\w+:(?: .*)?|-{3,})$`)
)

func claims(path, text string) bool {
	if format.HasExtension(".rdoc")(path, text) {
		return !translate.IsMarkdown(text)
	}
	return translate.IsUnmarked(path, text) && releaseTitle.MatchString(text)
}

// hidingMarks gives, for each line that starts hidden text, the line that ends it.
var hidingMarks = map[string]string{"--": "++", "#--": "#++", ":stopdoc:": ":startdoc:", "# :stopdoc:": "# :startdoc:"}

// withoutHidden removes the text that RDoc leaves out.
func withoutHidden(t *translate.Translation, lines []line) (kept []line) {
	lines, _ = translate.Cut(lines, func(l line) bool { return strings.TrimPrefix(l.Text, "# ") == ":enddoc:" })
	for {
		shown, rest := translate.Cut(lines, func(l line) bool { return hidingMarks[l.Text] != "" })
		if kept = append(kept, shown...); len(rest) == 0 {
			return kept
		}
		opener, closer := rest[0], hidingMarks[rest[0].Text]
		if _, rest = translate.Cut(rest, func(l line) bool { return l.Text == closer }); len(rest) == 0 {
			t.Warn(opener.At, "End it with a line of "+closer+", or remove this line.", "%s hides the rest of the file", opener.Text)
			return kept
		}
		lines = rest[1:]
	}
}

type translator struct{ *translate.Translation }

func (t translator) blocks(lines []line) []line {
	if lines = translate.SkipBlank(lines); len(lines) == 0 || !t.Enter(lines[0].At) {
		return nil
	}
	defer t.Leave()
	var out translate.Blocks
	for ; len(lines) > 0; lines = translate.SkipBlank(lines) {
		first := lines[0]
		var block []line
		marker := listMarker.FindStringSubmatch(first.Bare())
		if marker == nil || countedLabel.MatchString(first.Text) {
			block, lines = t.block(lines)
			out.Add(block)
			continue
		}
		block, lines = t.item(lines, first.Indent()+len(marker[0]))
		switch label := marker[3] + marker[4]; {
		case label != "":
			out.Add(translate.Stack(translate.Caption(first, inline(label)), block))
		case marker[2] != "":
			out.AddItem(marker[2], block)
		default:
			out.AddItem("-", block)
		}
	}
	return out.Lines
}

func (t translator) block(lines []line) (block, rest []line) {
	first := lines[0]
	if parts := title.FindStringSubmatch(first.Text); parts != nil {
		return translate.Heading(first, len(parts[1]), inline(parts[2])), lines[1:]
	}
	if parts := countedLabel.FindStringSubmatch(first.Text); parts != nil {
		const deepest = 6
		block, rest = translate.CutIndented(lines[1:], 0)
		heading := translate.Heading(first, deepest, strings.ToUpper(parts[1][:1])+parts[1][1:])
		return translate.Stack(heading, t.blocks(translate.Dedent(block))), rest
	}
	if block, rest = translate.CutFenced(lines); block != nil {
		return block, rest
	}
	switch {
	case unseen.MatchString(first.Text):
		return nil, lines[1:]
	case first.Indent() > 1:
		block, rest = translate.CutIndented(lines, 1)
		return translate.Fence("", block), rest
	}
	more, rest := translate.Cut(lines[1:], func(l line) bool { return l.IsBlank() || startsBlock(l) })
	return translate.Paragraph(lines[:1+len(more)], inline), rest
}

func startsBlock(l line) bool {
	return listMarker.MatchString(l.Bare()) || title.MatchString(l.Text) || strings.HasPrefix(l.Bare(), "```")
}

func (t translator) item(lines []line, column int) (body, rest []line) {
	first, end := lines[0], 1
	for ; end < len(lines); end++ {
		if l := lines[end]; !l.IsBlank() && l.Indent() <= first.Indent() && (lines[end-1].IsBlank() || startsBlock(l)) {
			break
		}
	}
	return t.blocks(translate.Hang(first, column, lines[1:end])), lines[end:]
}
