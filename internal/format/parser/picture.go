package parser

import (
	"strings"

	"changesite/internal/text/markdown"
)

// pastPictures returns the index of the next bullet if only pictures stand between start
// and it, and else start. Such pictures show what the bullet above them tells.
func pastPictures(lines []line, start int) int {
	end := start
	for end < len(lines) && isParagraph(lines[end]) && mayOpenPicture(lines[end].Text) {
		end = nextBlock(lines, end)
	}
	if end == start || end == len(lines) || !isItem(lines[end].Line) {
		return start
	}
	texts := make([]string, 0, end-start)
	for _, l := range lines[start:end] {
		texts = append(texts, l.Text)
	}
	if !markdown.Parse(strings.Join(texts, "\n")).IsOnlyPictures() {
		return start
	}
	return end
}

func mayOpenPicture(text string) bool {
	text = strings.TrimLeft(text, " [")
	return strings.HasPrefix(text, "![") || strings.HasPrefix(text, "<") || strings.HasPrefix(text, "https://")
}
