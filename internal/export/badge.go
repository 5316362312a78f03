package export

import (
	"fmt"
	"html"
	"image/color"
	"unicode/utf8"
)

// Badge is a label and a value, as a picture for a README.
type Badge struct {
	Label, Value string
	Colour       color.RGBA // behind the value, which is white
}

// SVG draws the badge. Its font is monospaced, so a text's width is known without measuring.
func (b Badge) SVG() []byte {
	const letter, padding = 7, 6
	left := letter*utf8.RuneCountInString(b.Label) + 2*padding
	right := letter*utf8.RuneCountInString(b.Value) + 2*padding
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="20" role="img" aria-label="%[2]s: %[3]s">`+
		`<title>%[2]s: %[3]s</title><clipPath id="shape"><rect width="%[1]d" height="20" rx="4"/></clipPath>`+
		`<g clip-path="url(#shape)"><rect width="%[1]d" height="20" fill="#3f4350"/>`+
		`<rect x="%[4]d" width="100%%" height="20" fill="#%02[5]x%02[6]x%02[7]x"/></g>`+
		`<g fill="#fff" font-family="ui-monospace,Menlo,Consolas,monospace" font-size="11.5" text-anchor="middle">`+
		`<text x="%[8]d" y="14">%[2]s</text><text x="%[9]d" y="14">%[3]s</text></g></svg>`+"\n",
		left+right, html.EscapeString(b.Label), html.EscapeString(b.Value), left, b.Colour.R, b.Colour.G, b.Colour.B, left/2, left+right/2)
}
