package markdown

import "strings"

// This file finds the code in a document, where a comment's marks are only text.

// codeAt returns the last line of the code block that starts on line i, if one does.
func (c *commentCutter) codeAt(i int) (end int, ok bool) {
	line := tidySpace(c.lines[i])
	if line == "" {
		return 0, false
	}
	for len(c.margins) > 0 && indentOf(line) < c.margins[len(c.margins)-1] {
		c.margins = c.margins[:len(c.margins)-1]
	}
	start := contentStart(line)
	if marks := strings.TrimSpace(line[:start]); marks != "" && marks[0] != '>' {
		c.margins = append(c.margins, start)
	}
	fence, _ := fenceOf(line[start:])
	switch {
	case fence == "" && start == indentOf(line):
		return c.indentedCodeEnd(i)
	case fence == "" || c.underlinesTitle(i):
		return 0, false
	case strings.Contains(line[:start], ">"):
		return c.quotedFenceEnd(i, fence), true
	}
	if end, ok = c.fenceEnd(i, fence, start); !ok {
		c.openFences++
	}
	return end, ok
}

// indentedCodeEnd reads code that is marked by its indentation alone. A block with
// a bullet in it is no code, because changelogs often indent their lists that far.
func (c *commentCutter) indentedCodeEnd(start int) (end int, ok bool) {
	column := 4
	if len(c.margins) > 0 {
		column += c.margins[len(c.margins)-1]
	}
	if start < c.textUntil || start > 0 && strings.TrimSpace(c.lines[start-1]) != "" {
		return 0, false
	}
	for i := start; i < len(c.lines); i++ {
		line := tidySpace(c.lines[i])
		if line == "" {
			continue
		}
		if indentOf(line) < column {
			break
		}
		if MarkerWidth(line[indentOf(line):]) > 0 {
			c.textUntil = i
			return 0, false
		}
		end, ok = i, true
	}
	return end, ok
}

func (c *commentCutter) quotedFenceEnd(start int, fence string) int {
	for i := start + 1; i < len(c.lines); i++ {
		line := c.lines[i]
		if !strings.HasPrefix(strings.TrimSpace(line), ">") {
			return i - 1
		}
		if other, info := fenceOf(strings.TrimLeft(line, " \t>")); strings.HasPrefix(other, fence) && info == "" {
			return i
		}
	}
	return len(c.lines) - 1
}

// pastCodeSpan returns the place after the code span that opens at start, or
// after its backticks if the paragraph does not close it.
func (c *commentCutter) pastCodeSpan(start place) place {
	first := c.lines[start.line]
	opened := place{start.line, len(first) - len(strings.TrimLeft(first[start.offset:], "`"))}
	if len(first) > maxLine {
		return opened // the limits refuse such a line
	}
	for at := opened; ; at = (place{line: at.line + 1}) {
		if end := afterTicks(c.lines[at.line][at.offset:], opened.offset-start.offset); end >= 0 {
			return place{at.line, at.offset + end}
		}
		if at.line+1 == min(len(c.lines), start.line+maxWrap) || isATXHeading(first) || !continuesParagraph(c.lines[at.line+1]) {
			return opened
		}
	}
}

// afterTicks returns the offset after the first run of exactly count backticks, or -1.
func afterTicks(text string, count int) int {
	for rest := text; ; {
		i := strings.IndexByte(rest, '`')
		if i < 0 {
			return -1
		}
		run := rest[i:]
		if rest = strings.TrimLeft(run, "`"); len(run)-len(rest) == count {
			return len(text) - len(rest)
		}
	}
}

func continuesParagraph(line string) bool {
	text := strings.TrimLeft(line, " \t>")
	fence, _ := fenceOf(text)
	return text != "" && fence == "" && !startsOuterBlock(text) && text[0] != '|' && !strings.HasPrefix(text, htmlComment.opener)
}
