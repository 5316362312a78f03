package markdown

import (
	"cmp"
	"strings"
)

// unsaid is markup that the plain text leaves out at an offset, though it tells one note from another.
type unsaid struct {
	offset int
	text   string
}

// Spelled returns the text that anchors are made from. It is [Text.Plain] with emoji as their
// codes, as on GitHub, and with the address of a picture that has no description. It has
// the marks of footnotes, and not their text.
func (t *Text) Spelled() string { return cmp.Or(t.spelled, t.Plain) }

// spelled returns "" if the plain text will do.
func (w *writer) spelled() string {
	if w.emojiCodes == nil && w.unsaid == nil {
		return ""
	}
	plain := w.plain.String()[:cmp.Or(w.ownText, w.plain.Len())]
	var b strings.Builder
	done := 0
	for _, u := range w.unsaid {
		if u.offset <= len(plain) {
			b.WriteString(plain[done:u.offset] + u.text)
			done = u.offset
		}
	}
	return strings.NewReplacer(w.emojiCodes...).Replace(strings.TrimSpace(b.String() + plain[done:]))
}
