package manifest

import (
	"cmp"
	"slices"

	"changesite/internal/collect"
)

// A line such as "Update dependencies." recurs. When Unreleased becomes a release, the
// line may be on both pages by the next build. Its link belongs to the released one.

// maxRecurring is how many notes a page may have for all of them to count surely as lines that recur.
const maxRecurring = 2

// A fate is what became of an unpublished or removed page.
type fate int

const (
	notReleased   fate = iota // a new release has at most copies of its notes, as a backport does
	maybeReleased             // a note that is on both pages may have been released or copied
	released
)

// route is the way from a page to a release that its notes may have gone into.
type route struct {
	from *oldPage
	to   *newPage
}

// findNewReleases marks the pages that had notes in the last build, and collects the contents of the others.
func (c *carrier) findNewReleases() {
	for _, page := range c.formers {
		if page.now != nil && len(page.notes) > 0 {
			page.now.hadNotes = true
		}
	}
	c.added = map[string]contents{}
	for _, note := range c.listed {
		if product := note.page.Product; !note.page.hadNotes && len(c.formers) > 0 {
			if c.added[product] == nil {
				c.added[product] = contents{}
			}
			c.added[product].add(note)
		}
	}
}

// mayBeReleased reports whether a page is unpublished or removed, and its product has a new page.
func (c *carrier) mayBeReleased(page *oldPage) bool {
	return !page.now.isSettled() && c.added[page.Product] != nil
}

// pairReleased matches the notes of unpublished pages with those of the new releases that they went into.
func (c *carrier) pairReleased() {
	edits := c.editsOfRecurringLines()
	for _, page := range c.formers {
		if c.mayBeReleased(page) {
			page.fate = page.fateAmong(c.added[page.Product], edits)
		}
		for i := range page.notes {
			if edit, ok := edits[&page.notes[i]]; ok && (page.fate != notReleased || page.now.isSettled()) {
				edit.old.become(edit.note, max(edit.doubt, likely))
			}
		}
	}
	c.sweep()
	c.pairReleasedTexts()
}

// fateAmong tells a release from a backport or a pre-release, which copy notes and leave them all in place.
func (p *oldPage) fateAmong(newPages contents, edits map[*oldNote]candidate) fate {
	here := contentsOf(p.now)
	var left, stayed int
	var someMoved, someCopied bool
	for i := range p.notes {
		old := &p.notes[i]
		_, isEdited := edits[old]
		switch isInNew := isEdited || newPages.has(old); {
		case !here.has(old):
			left, someMoved = left+1, someMoved || isInNew
		case !isInNew:
			stayed++
		case here[old.credit()]:
			someCopied = true // a PR does not recur
		}
	}
	switch {
	case left >= stayed && (left > 0 || len(p.notes) <= maxRecurring):
		return released
	case someMoved, stayed == 0 && !someCopied:
		return maybeReleased
	}
	return notReleased
}

// pairReleasedTexts matches the notes of released pages with their text in a new release.
// Of several it takes the one that most of their neighbours went to, and then the oldest.
func (c *carrier) pairReleasedTexts() {
	lost := slices.DeleteFunc(slices.Clone(c.lost), func(old *oldNote) bool { return old.page.fate == notReleased })
	byText, contentsAt := index(lost, c.fresh, sameProduct, exactText), collect.Memo(contentsOf)
	shared := collect.Memo(func(r route) int { return contentsAt(r.to).count(r.from.notes) })
	for _, old := range lost {
		var copies []*newNote
		for _, note := range byText[key{old.page.Product, old.digest}] {
			if !note.matched && !note.page.hadNotes && len(copies) < maxCandidates {
				copies = append(copies, note)
			}
		}
		if len(copies) == 0 {
			continue
		}
		neighbours := func(note *newNote) int { return shared(route{old.page, note.page}) }
		old.become(slices.MaxFunc(copies, func(a, b *newNote) int {
			return cmp.Or(cmp.Compare(neighbours(a), neighbours(b)), cmp.Compare(a.page.index, b.page.index))
		}), sure)
		if old.page.fate == maybeReleased && contentsAt(old.page.now)[old.digest] {
			old.doubt = likely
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
