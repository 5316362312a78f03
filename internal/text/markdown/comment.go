package markdown

import "strings"

const commentOpen = "<!--"

// dropComments removes the HTML comments that start on line i. One that is in a
// code span, or that starts mid-line and does not end there, is text.
func (t *tidier) dropComments(i int) {
	rest := t.lines[i]
	if !strings.Contains(rest, commentOpen) {
		return
	}
	var kept strings.Builder
	inCode := false
	for {
		before, comment, opened := strings.Cut(rest, commentOpen)
		kept.WriteString(before)
		if inCode = inCode != (strings.Count(before, "`")%2 == 1); opened && inCode {
			kept.WriteString(commentOpen)
			rest = comment
			continue
		}
		_, after, closed := strings.Cut(comment, "-->")
		if !closed {
			t.lines[i] = strings.TrimRight(kept.String()+rest[len(before):], " ")
			if opened && strings.TrimSpace(kept.String()) == "" {
				t.dropLongComment(i)
			}
			return
		}
		if rest = after; kept.Len() == 0 || strings.HasSuffix(kept.String(), " ") {
			rest = strings.TrimLeft(after, " ")
		}
	}
}

func (t *tidier) dropLongComment(start int) {
	for i := start + 1; i < len(t.lines) && !t.noCloser; i++ {
		if _, after, closed := strings.Cut(t.lines[i], "-->"); closed {
			clear(t.lines[start:i])
			t.lines[i] = strings.TrimSpace(after)
			return
		}
	}
	t.noCloser = true
	t.warn(start, "this comment is never closed, so it is shown as text", "End it with -->.")
}
