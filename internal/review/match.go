package review

import (
	"slices"

	"changesite/internal/changelog"
)

// matchNotes finds what became of each note. The link history has settled that already:
// a note of the base is now the one that its link leads to.
func (r reviewer) matchNotes() {
	pages := map[string][]Note{}
	for _, product := range r.Head.Products {
		for note := range product.Notes() {
			page := product.URLs.Release(note.Release)
			pages[page] = append(pages[page], Note{note, product})
		}
	}
	for _, product := range r.Base.Products {
		for note := range product.Notes() {
			if page, i, _ := r.Head.Manifest.Follow(product.URLs.Note(note)); i >= 0 {
				r.match(Note{note, product}, pages[page][i])
			} else {
				r.Removed = append(r.Removed, Note{note, product})
			}
		}
	}
	for _, product := range r.Head.Products {
		for note := range product.Notes() {
			before, existed := r.before[note]
			if edit := (Edit{before, Note{note, product}}); !existed {
				r.Added = append(r.Added, edit.After)
			} else if edit.Moved() || edit.Reworded() || !haveSameLabels(before.Note, note) {
				r.Changed = append(r.Changed, edit)
			}
		}
	}
}

// match records that before became after. Where the links of two notes now lead to one, as when a
// repeat or a pre-release's copy is deleted, the note that stood in that release counts as kept.
func (r reviewer) match(before, after Note) {
	if rival, taken := r.before[after.Note]; taken {
		if !(Edit{rival, after}).Moved() {
			before, rival = rival, before
		}
		r.Removed = append(r.Removed, rival)
	}
	r.before[after.Note] = before
}

func haveSameLabels(a, b *changelog.Note) bool {
	sameLink := func(x, y changelog.Reference) bool { return x.Number == y.Number && x.URL == y.URL }
	return a.ActionRequired == b.ActionRequired && a.Section.Name() == b.Section.Name() && a.Tag == b.Tag &&
		slices.Equal(a.Authors, b.Authors) && slices.EqualFunc(a.PRs, b.PRs, sameLink)
}

// leadsOn reports whether a removed note's link still leads to a note.
func (r reviewer) leadsOn(removed Note) bool {
	_, i, _ := r.Head.Manifest.Follow(removed.Product.URLs.Note(removed.Note))
	return i >= 0
}
