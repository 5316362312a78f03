package manifest

import "slices"

// match finds what each old note has become. The surest evidence goes first, and
// exact text on any page goes before all likeness.
func (c *carrier) match() {
	c.findNewReleases()
	c.pairUnchangedPages()
	c.pair(samePage, textAndPR)
	c.pair(sameProduct, textAndPR)
	c.indexArrivals()
	c.pairDisputed()
	c.pair(settledPage, exactText)
	c.pairReleased()
	c.pair(samePage, exactText)
	c.withoutMovedNotes(func() {
		c.pair(settledPage, sameWords)
		c.pair(samePage, earlyPR)
		c.pairAlike(settledPage, sharesPR) // a new note with its old text is then a backport
	})
	c.pair(sameProduct, exactText)
	c.pair(wholeSite, exactText)
	for _, within := range []scope{samePage, sameProduct, wholeSite} {
		c.pair(within, sameWords)
	}
	c.restore(samePage, sure, exactText, sameWords)
	c.restore(sameProduct, likely, exactText, sameWords)
	c.pairAlike(settledPage, fairlyAlike)
	c.pairAlike(sameProduct, sharesPR)
	c.pairWithCopies(sure, textAndPR)
	c.pairAlike(sameProduct, nearlySame) // a new note goes before an old one with the same text
	c.pairAlike(ownRelease, clearlyAlike)
	c.pairWithCopies(likely, exactText)
	c.pairAlike(sameProduct, fairlyAlike)
	c.pairAlike(sameProduct, sharesPR) // those that lost to a rival, which then went elsewhere
	c.pairWithCopies(possible, samePR)
	c.pairByPlace()
	c.restore(sameProduct, likely, samePR)
	c.pairLeftovers()
}

// pairUnchangedPages matches by position, which also tells apart notes with one text.
func (c *carrier) pairUnchangedPages() {
	for _, page := range c.formers {
		isEdited := func(old oldNote) bool {
			note := &page.now.notes[old.index]
			return note.matched || old.digest != note.digest || old.credit() != "" && !old.sharesPR(note)
		}
		isInPlace := page.now != nil && !c.mayBeReleased(page)
		if isInPlace && len(page.notes) == len(page.now.notes) && !slices.ContainsFunc(page.notes, isEdited) {
			for i := range page.notes {
				page.notes[i].become(&page.now.notes[i], sure)
			}
		}
	}
	c.sweep()
}

// withoutMovedNotes runs steps that must leave alone each fresh note with the exact text
// of a lost one, as that note may have moved here from another page.
func (c *carrier) withoutMovedNotes(steps func()) {
	all := slices.Clone(c.fresh)
	c.fresh = slices.DeleteFunc(c.fresh, c.hasLostText())
	steps()
	c.fresh = all
	c.sweep()
}

// hasLostText returns a test for notes that have the exact text of a lost note.
func (c *carrier) hasLostText() func(*newNote) bool {
	texts := make(map[string]bool, len(c.lost))
	for _, old := range c.lost {
		texts[old.digest] = true
	}
	return func(note *newNote) bool { return texts[note.digest] }
}

// indexArrivals indexes the fresh notes by text and PR. One of them may be the note that a guessed link was made for.
func (c *carrier) indexArrivals() {
	if !slices.ContainsFunc(c.formers, func(page *oldPage) bool { return len(page.Guessed) > 0 }) {
		return
	}
	c.arrived = map[key][]*newNote{}
	for _, note := range c.fresh {
		for _, piece := range textAndPR.ofNew(note) {
			k := key{note.page.Product, piece}
			c.arrived[k] = append(c.arrived[k], note)
		}
	}
}

// pair matches lost and fresh notes that share evidence, one to one and in order.
func (c *carrier) pair(within scope, e evidence) {
	found := index(c.lost, c.fresh, within, e)
	for _, old := range c.lost {
		k := key{within.ofOld(old), e.ofOld(old)}
		notes := found[k]
		for len(notes) > 0 && old.to == nil {
			if !notes[0].matched {
				old.become(notes[0], sure)
			}
			notes = notes[1:]
			found[k] = notes
		}
	}
	c.sweep()
}

// restore leads the links to dropped notes to fresh ones with the same evidence.
func (c *carrier) restore(within scope, d doubt, kinds ...evidence) {
	for _, e := range kinds {
		found := index(c.dropped, c.fresh, within, e)
		for _, old := range c.dropped {
			if notes := found[key{within.ofOld(old), e.ofOld(old)}]; len(notes) > 0 && old.to == nil {
				// Of notes with one text, that of the link's own PR is meant.
				old.become(notes[max(0, slices.IndexFunc(notes[:min(len(notes), maxCandidates)], old.sharesPR))], d)
			}
		}
	}
	c.sweep()
}

// pairWithCopies leads lost notes to notes that were there before, as when a
// release repeats its pre-release, which is then removed. It takes the newest.
func (c *carrier) pairWithCopies(d doubt, e evidence) {
	found := index(c.lost, c.listed, sameProduct, e)
	for _, old := range c.lost {
		if notes := found[key{old.page.Product, e.ofOld(old)}]; len(notes) > 0 {
			old.become(notes[0], d)
		}
	}
	c.sweep()
}

func (n *oldNote) become(note *newNote, d doubt) { n.to, n.doubt, note.matched = note, d, true }

func (n *oldNote) sharesPR(note *newNote) bool { return slices.Contains(note.Credits, n.credit()) }

// sweep leaves only the notes that are still to be matched.
func (c *carrier) sweep() {
	isFound := func(old *oldNote) bool { return old.to != nil }
	c.lost, c.dropped = slices.DeleteFunc(c.lost, isFound), slices.DeleteFunc(c.dropped, isFound)
	c.fresh = slices.DeleteFunc(c.fresh, func(note *newNote) bool { return note.matched })
}
