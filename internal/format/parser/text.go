package parser

import (
	"strings"

	"changesite/internal/text/markdown"
)

// noteText returns a bullet's Markdown as if it stood alone: without its
// marker, its indentation and the credits that were cut from its lines.
func noteText(lines []line) string {
	first := strings.TrimLeft(lines[0].bare, " ")
	if lines[0].Kind == markdown.Item {
		first = strings.TrimLeft(first[markdown.MarkerWidth(first):], " ")
	}
	margin := len(lines[0].bare) - len(first)
	rest := make([]string, 0, len(lines)-1)
	measured := false
	for _, l := range lines[1:] {
		indent := indentOf(l.bare)
		if !measured && l.bare != "" && indent >= margin {
			// Up to three more spaces mean nothing; four would make code.
			measured = true
			if indent < margin+4 {
				margin = indent
			}
		}
		rest = append(rest, l.bare[min(indent, margin):])
	}
	if len(rest) == 0 {
		return first
	}
	mendSubBullets(rest)
	return strings.Trim(first+"\n"+strings.Join(rest, "\n"), "\n")
}

// mendSubBullets moves left a sub-list that is indented so far that CommonMark
// would show it as code or as dashes in a sentence.
func mendSubBullets(lines []string) {
	shift, previous, fenced := 0, 0, false
	for i, text := range lines {
		if text == "" {
			continue
		}
		indent := indentOf(text)
		content := text[indent:]
		if indent < shift {
			shift = 0
		}
		isBullet := markdown.MarkerWidth(content) > 0
		if shift == 0 && !fenced && isBullet && indent >= 4 && previous == 0 {
			shift = indent
		}
		lines[i] = text[shift:]
		fenced = fenced != strings.HasPrefix(content, "```")
		if previous = indent; isBullet {
			previous++ // what follows a bullet may be indented under it
		}
	}
}

// proseText joins lines into Markdown again. Rules at either end only set
// releases apart, so they go.
func proseText(lines []markdown.Line) string {
	isMargin := func(l markdown.Line) bool { return l.IsBlank() || l.Kind == markdown.Rule }
	for len(lines) > 0 && isMargin(lines[0]) {
		lines = lines[1:]
	}
	for len(lines) > 0 && isMargin(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1]
	}
	margin := 0
	if len(lines) > 0 && lines[0].Kind == markdown.Item {
		margin = lines[0].Indent()
	}
	size := 0
	for _, l := range lines {
		size += len(l.Text) + 1
	}
	var b strings.Builder
	b.Grow(size)
	for i, l := range lines {
		if i > 0 {
			b.WriteByte('\n')
		}
		if l.Kind == markdown.Heading {
			b.WriteString("# ")
		}
		b.WriteString(l.Text[min(l.Indent(), margin):])
	}
	return b.String()
}

func indentOf(text string) int { return len(text) - len(strings.TrimLeft(text, " ")) }
