package site

import (
	"cmp"
	"fmt"
	"image/color"
	"net/url"
	"strings"

	"changesite/internal/export"
	"changesite/internal/links/linked"
	"changesite/internal/links/urls"
)

// defaultAccent is --brand in assets/css/tokens.css.
const defaultAccent = "#4f55d8"

// brandColour returns the config's accent, dark enough to stand behind white text.
func brandColour(accent string) color.RGBA {
	digits := strings.TrimPrefix(cmp.Or(accent, defaultAccent), "#")
	if len(digits) < len("rrggbb") {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	var r, g, b int
	_, _ = fmt.Sscanf(digits, "%02x%02x%02x", &r, &g, &b) // the config has checked it
	// White has a contrast of 4.5 on a grey of 118. Squares are near enough to sRGB's curve.
	const brightest = 115
	for 21*r*r+72*g*g+7*b*b > 100*brightest*brightest {
		r, g, b = r*19/20, g*19/20, b*19/20
	}
	return color.RGBA{uint8(r), uint8(g), uint8(b), 255}
}

// previewImage returns the picture for shared links: the theme's, or else the site's title on its colour.
func (in *Input) previewImage() linked.File {
	for _, extension := range []string{".png", ".jpg"} {
		if own := in.Theme.Assets["preview"+extension]; own != nil {
			return linked.Bytes(urls.PreviewImage(extension), own)
		}
	}
	card := export.Card{Title: in.title(), Colour: brandColour(in.Config.Accent)}
	if home, err := url.Parse(in.URLs.Absolute("")); err == nil && home.Host != "" {
		card.Address = strings.TrimSuffix(home.Host+home.Path, "/")
	}
	return linked.File{Path: urls.PreviewImage(".png"), Make: card.WritePNG}
}
