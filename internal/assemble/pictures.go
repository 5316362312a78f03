package assemble

import (
	"changesite/internal/changelog"
	"changesite/internal/diag"
	"changesite/internal/format"
	"changesite/internal/format/pictures"
)

// documentsByFile returns the document that each file was read for, as its own or as one
// that it includes. Once releases are merged, that can no longer be told.
func (b *bundle) documentsByFile() map[*changelog.File]*format.Document {
	documents := map[*changelog.File]*format.Document{}
	for _, in := range b.inputs {
		documents[in.File] = &in.Document
		for _, listing := range in.Listings {
			for section := range listing.Sections() {
				documents[section.File] = &in.Document
			}
			for _, note := range listing.Notes {
				documents[note.File] = &in.Document
			}
		}
	}
	return documents
}

// findPictures gives the product's texts the files of their pictures.
func (b *bundle) findPictures(documents map[*changelog.File]*format.Document) diag.List {
	finder := pictures.Finder{Product: b.product}
	for text, at := range b.product.Texts() {
		if len((*text).Pictures()) > 0 && documents[at.File] != nil {
			*text = finder.Complete(*text, documents[at.File], at)
		}
	}
	return finder.Problems
}
