package review

import (
	"slices"

	"changesite/internal/changelog"
	"changesite/internal/links/linked"
	"changesite/internal/text/english"
)

// matchNotes finds what became of each note. The link history has settled that already:
// a note of the base is now the one that its link leads to.
func (r reviewer) matchNotes() {
	for _, product := range r.Head.Products {
		for _, note := range writtenNotes(product) {
			page := product.URLs.Release(note.Release)
			r.pages[page] = append(r.pages[page], note)
		}
	}
	for _, product := range r.Base.Products {
		for _, note := range writtenNotes(product) {
			if after := r.follow(note); after.Note != nil {
				r.match(note, after)
			} else {
				r.Removed = append(r.Removed, note)
			}
		}
	}
	for _, product := range r.Head.Products {
		for _, note := range writtenNotes(product) {
			before, existed := r.before[note.Note]
			if edit := (Edit{before, note}); !existed {
				r.Added = append(r.Added, edit.After)
			} else if edit.Moved() || edit.Reworded() || !haveSameLabels(before.Note, note.Note) {
				r.Changed = append(r.Changed, edit)
			}
		}
	}
}

// match records that before became after. Where the links of two notes now lead to one, as when a
// repeat or a pre-release's copy is deleted, the note that stood in that release counts as kept.
func (r reviewer) match(before, after Note) {
	if rival, taken := r.before[after.Note]; taken {
		if !moved(rival.Note, after.Note) {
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

// writtenNotes returns a product's notes, without those that only fill a gap in its changelog.
func writtenNotes(product *linked.Product) (notes []Note) {
	for _, release := range product.Releases {
		if product.IsStopgap(release) {
			continue
		}
		for _, note := range release.Notes {
			notes = append(notes, Note{note, product})
		}
	}
	return notes
}

// follow returns what a note of the base has become, or the zero Note.
func (r reviewer) follow(before Note) Note {
	page, i, _ := r.Head.Manifest.Follow(before.Product.URLs.Note(before.Note))
	if i < 0 || i >= len(r.pages[page]) || isReplaced(before.Note, r.pages[page][i].Note) {
		return Note{}
	}
	return r.pages[page][i]
}

// isReplaced reports whether a note has only its place in common with the one before it.
// A link may follow such a guess, but a review must not.
func isReplaced(before, after *changelog.Note) bool {
	if before.Text == after.Text || slices.ContainsFunc(before.PRs, func(pr changelog.Reference) bool { return after.Credits(pr.Number) }) {
		return false
	}
	old, now := english.Words(before.Body.Plain), english.Words(after.Body.Plain)
	shared := len(slices.DeleteFunc(slices.Clone(old), func(word string) bool { return !slices.Contains(now, word) }))
	return 3*shared < min(len(old), len(now))
}

// leadsOn reports whether a removed note is still there in another place.
func (r reviewer) leadsOn(removed Note) bool { return r.follow(removed).Note != nil }
