package manifest

import (
	"cmp"
	"slices"

	"changesite/internal/collect"
)

// A line such as "Update dependencies." recurs. When Unreleased becomes a release, the
// line may be on both pages by the next build. Its link belongs to the released one.

// maxRecurring is how many notes a page may have for all of them to count as lines that recur.
const maxRecurring = 2

// findReleased marks each unpublished or removed page whose notes went into new releases.
func (c *carrier) findReleased() {
	for _, page := range c.formers {
		if page.now != nil && len(page.notes) > 0 {
			page.now.hadNotes = true
		}
	}
	added := map[string]contents{} // of the new pages, by product
	for _, page := range c.formers {
		if len(page.notes) == 0 || page.now.isSettled() {
			continue
		}
		if added[page.Product] == nil {
			added[page.Product] = contents{}
			for _, note := range c.listed {
				if !note.page.hadNotes && note.page.Product == page.Product {
					added[page.Product].add(note)
				}
			}
		}
		page.released = page.wentInto(added[page.Product])
	}
}

// wentInto tells a release from a backport or a pre-release, which copy notes and leave them all in place.
func (p *oldPage) wentInto(newPages contents) bool {
	here := contentsOf(p.now)
	left, stayed := 0, 0
	for i := range p.notes {
		switch old := &p.notes[i]; {
		case !here.has(old):
			left++
		case !newPages.has(old):
			stayed++
		}
	}
	return left >= stayed && (left > 0 || len(p.notes) <= maxRecurring)
}

// pairReleased matches the notes of released pages with their text in a new release.
// Of several it takes the one that most of their neighbours went to, and then the oldest.
func (c *carrier) pairReleased() {
	type route struct {
		from *oldPage
		to   *newPage
	}
	lost := slices.DeleteFunc(slices.Clone(c.lost), func(old *oldNote) bool { return !old.page.released })
	byText := index(lost, c.fresh, sameProduct, exactText)
	shared := collect.Memo(func(r route) int { return contentsOf(r.to).count(r.from.notes) })
	for _, old := range lost {
		var copies []*newNote
		for _, note := range byText[key{old.page.Product, old.digest}] {
			if !note.matched && !note.page.hadNotes && len(copies) < maxCandidates {
				copies = append(copies, note)
			}
		}
		neighbours := func(note *newNote) int { return shared(route{old.page, note.page}) }
		if len(copies) > 0 {
			old.become(slices.MaxFunc(copies, func(a, b *newNote) int {
				return cmp.Or(cmp.Compare(neighbours(a), neighbours(b)), cmp.Compare(a.page.index, b.page.index))
			}), sure)
		}
	}
	c.sweep()
}

// contents is the digests and the PRs of some new notes.
type contents map[string]bool

// contentsOf takes a page that may be nil.
func contentsOf(page *newPage) contents {
	all := contents{}
	if page != nil {
		for i := range page.notes {
			all.add(&page.notes[i])
		}
	}
	return all
}

func (c contents) add(note *newNote) {
	c[note.digest] = true
	for _, credit := range note.Credits {
		c[credit] = true
	}
}

func (c contents) has(old *oldNote) bool { return c[old.digest] || c[old.credit()] }

func (c contents) count(notes []oldNote) (n int) {
	for i := range notes {
		if c.has(&notes[i]) {
			n++
		}
	}
	return n
}
