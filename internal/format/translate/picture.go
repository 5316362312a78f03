package translate

import (
	"html"
	"strings"
)

// Picture is an image or a video. All but its address may be empty.
type Picture struct {
	Address       string
	Alt           string // plain text
	Width, Height string // such as "300", "300px" or "50%"
	Link          string // where it leads
}

// Markdown returns the picture as GitHub's users would write it: as HTML only if it has a size.
func (p Picture) Markdown() string {
	if p.Address == "" {
		return Escape(p.Alt)
	}
	address := addressEscapes.Replace(p.Address)
	image := "![" + bracketEscapes.Replace(Escape(squeeze(p.Alt))) + "](" + address + ")"
	if p.Width+p.Height != "" {
		image = "<img"
		for _, a := range [][2]string{{"src", address}, {"alt", p.Alt}, {"width", p.Width}, {"height", p.Height}} {
			if a[1] != "" {
				image += " " + a[0] + `="` + strings.ReplaceAll(html.EscapeString(squeeze(a[1])), "|", "&#124;") + `"`
			}
		}
		image += ">"
	}
	return Link(image, p.Link)
}
