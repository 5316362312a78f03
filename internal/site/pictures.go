package site

import (
	"changesite/internal/links/linked"
	"changesite/internal/links/urls"
	"changesite/internal/text/picture"
)

// addPictures publishes the files that the products' texts show, and the others, once each.
// Going by the texts leaves out the picture of a note that the config hides.
func (p *plan) addPictures(products []*linked.Product, files []*picture.File) {
	for _, product := range products {
		for text := range product.Texts() {
			for _, source := range (*text).Sources() {
				if source.File != nil {
					files = append(files, source.File)
				}
			}
		}
	}
	added := map[string]bool{}
	for _, file := range files {
		if url := urls.Picture(file.ID); !added[url] {
			added[url] = true
			p.files = append(p.files, linked.Bytes(url, file.Data))
		}
	}
}
