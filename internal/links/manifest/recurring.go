package manifest

import (
	"slices"

	"changesite/internal/collect"
)

// A recurring line may be edited as it is released, so that only the new line in Unreleased
// has the old text. That looks just like a note that stayed, while a release gained one like
// it. The edit is therefore always a guess, and needs evidence beside its likeness.

// minCompanions is how many other notes must have gone into a release to show that a line went along.
const minCompanions = 2

// ownRelease has each old note with the published release that it was in, or else with the new ones.
var ownRelease = scope{
	func(old *oldNote) string {
		if old.page.now.isSettled() {
			return old.page.now.URL
		}
		return "new in " + old.page.Product
	},
	func(note *newNote) string {
		if note.page.hadNotes {
			return note.page.URL
		}
		return "new in " + note.page.Product
	},
}

// editsOfRecurringLines returns the edited note in a release, for each lost note whose words are on an unpublished page.
func (c *carrier) editsOfRecurringLines() map[*oldNote]candidate {
	unpublished := slices.DeleteFunc(slices.Clone(c.fresh), func(note *newNote) bool { return note.page.isSettled() })
	byText, byWords := index(c.lost, unpublished, sameProduct, exactText), index(c.lost, unpublished, sameProduct, sameWords)
	lines := slices.DeleteFunc(slices.Clone(c.lost), func(old *oldNote) bool {
		return byText[key{old.page.Product, old.digest}] == nil && byWords[key{old.page.Product, sameWords.ofOld(old)}] == nil
	})
	if len(lines) == 0 {
		return nil
	}
	all, edits := c.editsInReleases(), map[*oldNote]candidate{}
	listed := index(lines, c.listed, sameProduct, exactText)
	wentWhole := collect.Memo(func(r route) bool { return r.wentWhole(all) })
	for _, old := range lines {
		edit, ok := all[old]
		if !ok || old.Sketch.lacksNumberOf(edit.note.Text) {
			continue
		}
		hasRecurred := len(listed[key{old.page.Product, old.digest}]) > 1
		isSameNote := old.sharesPR(edit.note) || sameWords.ofOld(old) == edit.note.getTextAnchor()
		if old.page.now.isSettled() {
			ok = hasRecurred && !isSameNote // later steps are sure of the same PR or words there
		} else {
			ok = hasRecurred || isSameNote || edit.isClear() && wentWhole(route{old.page, edit.note.page})
		}
		if ok {
			edits[old] = edit
		}
	}
	return edits
}

// isClear reports whether two notes share most of their words, and more than one.
func (pair candidate) isClear() bool {
	return pair.likeness >= clearlyAlike && min(len(pair.old.Sketch), len(pair.note.getSketch())) > hashDigits
}

// editsInReleases returns the note of its own release that each lost one is most like.
// It leaves out the notes of both sides that have their exact text on the other.
func (c *carrier) editsInReleases() map[*oldNote]candidate {
	fresh := slices.DeleteFunc(slices.Clone(c.fresh), func(note *newNote) bool { return !note.page.isSettled() })
	byText := index(c.lost, fresh, sameProduct, exactText)
	lost := slices.DeleteFunc(slices.Clone(c.lost), func(old *oldNote) bool { return byText[key{old.page.Product, old.digest}] != nil })
	pairs := candidates(lost, slices.DeleteFunc(fresh, c.hasLostText()), ownRelease)
	sortBestFirst(pairs)
	edits, taken := map[*oldNote]candidate{}, map[*newNote]bool{}
	for _, pair := range pairs {
		if _, has := edits[pair.old]; !has && !taken[pair.note] && pair.likeness >= fairlyAlike {
			edits[pair.old], taken[pair.note] = pair, true
		}
	}
	return edits
}

// wentWhole reports whether a release has several of an unpublished page's notes word for word, and none stayed behind.
// A removed page does not count, since a text that is now in Unreleased may have been held back from its release.
func (r route) wentWhole(edits map[*oldNote]candidate) bool {
	if r.from.now == nil {
		return false
	}
	here, there, went := contentsOf(r.from.now), contentsOf(r.to), map[string]bool{}
	for i := range r.from.notes {
		old := &r.from.notes[i]
		_, isEdited := edits[old]
		if here[old.credit()] || here.has(old) && !there.has(old) && !isEdited {
			return false
		}
		if there[old.digest] {
			went[old.digest] = true
		}
	}
	return len(went) >= minCompanions
}
