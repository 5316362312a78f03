package export

import (
	"cmp"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/links/linked"
	"changesite/internal/links/urls"
	"changesite/internal/text/markdown"
)

type pictureJSON struct {
	Source string `json:"source"`
	URL    string `json:"url"`
	Alt    string `json:"alt"`
	Width  int    `json:"width,omitempty"`
	Height int    `json:"height,omitempty"`
	Video  bool   `json:"video,omitempty"`
}

// picturesJSON says where the pictures of a text are, as its Markdown has their addresses as they were written.
func picturesJSON(text *markdown.Text) (list []pictureJSON) {
	for _, p := range text.Pictures() {
		if p.CanBeShown() {
			size := p.Size()
			list = append(list, pictureJSON{p.Written, pictureURL(p.Source), p.Alt, size.Width, size.Height, p.Video})
		}
	}
	return list
}

func pictureURL(source markdown.Source) string {
	if source.File != nil {
		return urls.Picture(source.File.ID)
	}
	return source.Address
}

// withWholePictures gives the pictures in Markdown addresses that work away from its file. The parsed texts are its parts.
func withWholePictures(p *linked.Product, source string, file *changelog.File, parts ...*markdown.Text) string {
	var pairs []string
	for _, part := range parts {
		for _, picture := range part.Sources() {
			address := wholePictureAddress(p, file, picture)
			for _, around := range [][2]string{{"](", ")"}, {"](", " "}, {"](<", ">"}, {`="`, `"`}, {"='", "'"}} {
				pairs = append(pairs, around[0]+picture.Written+around[1], around[0]+address+around[1])
			}
		}
	}
	if pairs == nil {
		return source
	}
	return strings.NewReplacer(pairs...).Replace(source)
}

// wholePictureAddress returns that of the site's copy, or of the forge's if the site's host is not known.
// With neither, the address stays as it is written, which at least names the file.
func wholePictureAddress(p *linked.Product, file *changelog.File, picture markdown.Source) string {
	if picture.File == nil {
		return picture.Address
	}
	name, fragment, _ := strings.Cut(picture.Written, "#") // which may say in which theme to show it
	address := p.Site.Absolute(urls.Picture(picture.File.ID))
	switch {
	case markdown.Scheme(address) != "":
	case markdown.Scheme(name) != "":
		address = name
	default:
		address = cmp.Or(changelog.RawAddress(p.Repository.Relative(file, name)), name)
	}
	return strings.TrimSuffix(address+"#"+fragment, "#")
}

// proseOf returns the parsed prose in and below a section.
func proseOf(section *changelog.Section) (texts []*markdown.Text) {
	for s := range section.All() {
		for _, block := range s.Blocks {
			if block.Prose != nil {
				texts = append(texts, block.Prose.Body)
			}
		}
	}
	return texts
}
