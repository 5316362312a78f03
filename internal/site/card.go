package site

import (
	"net/url"
	"strings"

	"changesite/internal/export"
	"changesite/internal/links/linked"
	"changesite/internal/links/urls"
	"changesite/internal/site/theme"
)

// previewImage returns the picture for shared links: the theme's, or else the site's title on its colour.
func (in *Input) previewImage() linked.File {
	for _, extension := range []string{".png", ".jpg"} {
		if own := in.Theme.Assets["preview"+extension]; own != nil {
			return linked.Bytes(urls.PreviewImage(extension), own)
		}
	}
	card := export.Card{Title: in.title(), Colour: theme.BrandColour(in.Config.Accent)}
	if home, err := url.Parse(in.URLs.Absolute("")); err == nil && home.Host != "" {
		card.Address = strings.TrimSuffix(home.Host+home.Path, "/")
	}
	return linked.File{Path: urls.PreviewImage(".png"), Make: card.WritePNG}
}
