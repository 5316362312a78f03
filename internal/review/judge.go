package review

import (
	"sync"

	"changesite/internal/changelog"
	"changesite/internal/links/linked"
)

// judge applies every rule to what is new in a product.
func (r reviewer) judge(product *linked.Product) {
	oldProduct, _ := r.inBase(product, product.Releases[0])
	spellings := sync.OnceValue(func() *spellings { return spellingsOf(oldProduct) })
	for _, release := range product.Releases {
		_, old := r.inBase(product, release)
		if old == nil && r.wasTagged(release) || product.IsStopgap(release) {
			continue // old history that the change only brings in
		}
		r.judgeNotes(product, release, spellings)
		if old == nil || !old.Date.Equal(release.Date) {
			r.checkDate(product, release)
		}
		if old == nil && oldProduct != nil {
			r.checkVersion(product, release)
		}
	}
}

func (r reviewer) judgeNotes(product *linked.Product, release *changelog.Release, spellings func() *spellings) {
	var arrived []*changelog.Note // new to this release, be they new to the project or moved
	for _, note := range release.Notes {
		before, existed := r.before[note]
		if !existed || moved(before.Note, note) {
			arrived = append(arrived, note)
		}
		if !existed || before.Text != note.Text || !haveSameLabels(before.Note, note) {
			r.checkPlaceholder(note)
			r.checkSpelling(note, spellings())
		}
		if !existed {
			r.checkRepeat(product, note)
		}
		r.checkBreaking(product, note)
	}
	r.checkAdditions(product, release, arrived)
}
