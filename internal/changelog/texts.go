package changelog

import (
	"iter"

	"changesite/internal/text/markdown"
)

// Texts yields the place of every text that the product's pages show, and where it was
// written. For prose that is the heading above it.
func (p *Product) Texts() iter.Seq2[**markdown.Text, Origin] {
	return func(yield func(**markdown.Text, Origin) bool) {
		for i, preface := range p.Prefaces {
			if !yield(&p.Prefaces[i].Body, Origin{File: preface.File, Line: 1}) {
				return
			}
		}
		for _, release := range p.Releases {
			if a := release.Announcement; a != nil && a.Cover != nil && !yield(&a.Cover, a.Origin) {
				return
			}
			for section := range release.Sections() {
				if !section.ownTexts(yield) {
					return
				}
			}
		}
	}
}

func (s *Section) ownTexts(yield func(**markdown.Text, Origin) bool) bool {
	more := s.Title == nil || yield(&s.Title, s.Origin)
	for _, block := range s.Blocks {
		if block.Note != nil {
			more = more && yield(&block.Note.Body, block.Note.Origin)
		} else if block.Prose != nil {
			more = more && yield(&block.Prose.Body, s.Origin)
		}
	}
	return more
}
