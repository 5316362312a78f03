package markdown

import (
	"strings"

	emoji "github.com/yuin/goldmark-emoji/definition"
)

// withEmoji replaces GitHub's emoji codes, such as :tada:, in running text. A
// code that touches a word, as in a:b:c or 10:100:5, is none.
func (w *writer) withEmoji(text string) string {
	var b strings.Builder
	done := 0
	for start := strings.IndexByte(text, ':'); start >= 0; {
		length := strings.IndexByte(text[start+1:], ':')
		if length < 0 {
			break
		}
		end := start + length + len("::")
		apart := (start == done || !joinsName(text[start-1])) && (end == len(text) || !isAlphanumeric(text[end]))
		if start >= done && apart {
			if found, ok := emoji.Github().Get(text[start+1 : end-1]); ok && found.IsUnicode() {
				b.WriteString(text[done:start] + string(found.Unicode))
				w.emojiCodes = append(w.emojiCodes, string(found.Unicode), text[start:end])
				done = end
			}
		}
		start = end - 1
	}
	if done == 0 {
		return text
	}
	return b.String() + text[done:]
}

func joinsName(c byte) bool { return isAlphanumeric(c) || c == ':' || c == '/' }
