package manifest

import "slices"

// match finds what each old note has become. The surest evidence goes first, and
// exact text on any page goes before all likeness.
func (c *carrier) match() {
	c.pairUnchangedPages()
	c.pair(samePage, textAndPR)
	c.pair(sameProduct, textAndPR)
	c.pairDisputed()
	c.pair(samePage, exactText)
	c.pair(settledPage, sameWords)
	c.pair(samePage, earlyPR)
	c.pairAlike(settledPage, sharesPR) // a new note with its old text is then a backport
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
	c.pairWithCopies(likely, exactText)
	c.pairAlike(sameProduct, fairlyAlike)
	c.pairWithCopies(possible, samePR)
	c.pairByPlace()
	c.restore(sameProduct, likely, samePR)
}

// pairUnchangedPages matches by position, which also tells apart notes with one text.
func (c *carrier) pairUnchangedPages() {
	for _, page := range c.formers {
		isEdited := func(old oldNote) bool {
			note := &page.now.notes[old.index]
			return note.matched || old.digest != note.digest || old.credit() != "" && !old.sharesPR(note)
		}
		if page.now != nil && len(page.notes) == len(page.now.notes) && !slices.ContainsFunc(page.notes, isEdited) {
			for i := range page.notes {
				page.notes[i].become(&page.now.notes[i], sure)
			}
		}
	}
	c.sweep()
}

// A scope names the part of the site that a page is in. Notes are matched only
// within one part, and none is matched in the part "".
type scope func(page *newPage, product string) string

func samePage(page *newPage, _ string) string {
	if page == nil {
		return ""
	}
	return page.URL
}

func settledPage(page *newPage, product string) string {
	if page != nil && page.Changing {
		return ""
	}
	return samePage(page, product)
}

func sameProduct(_ *newPage, product string) string { return product }

func wholeSite(*newPage, string) string { return "site" }

func (s scope) ofOld(note *oldNote) string { return s(note.page.now, note.page.Product) }

func (s scope) ofNew(note *newNote) string { return s(note.page, note.page.Product) }

// evidence is something that an old and a new note have in common if they are one.
type evidence struct {
	ofOld func(*oldNote) string // "" if it has none
	ofNew func(*newNote) []string
}

var (
	exactText = evidence{
		func(old *oldNote) string { return old.digest },
		func(note *newNote) []string { return []string{note.digest} },
	}
	// sameWords overlooks punctuation and letter case.
	sameWords = evidence{
		func(old *oldNote) string { return withoutCount(old.Anchors[0]) },
		func(note *newNote) []string { return []string{note.getTextAnchor()} },
	}
	samePR = evidence{(*oldNote).credit, func(note *newNote) []string { return note.Credits }}
	// earlyPR is all that an early manifest tells of a note with a PR.
	earlyPR = evidence{
		func(old *oldNote) string {
			if old.digest != "" {
				return ""
			}
			return old.credit()
		},
		samePR.ofNew,
	}
	textAndPR = evidence{
		func(old *oldNote) string {
			if old.digest == "" || old.credit() == "" {
				return ""
			}
			return old.digest + old.credit()
		},
		func(note *newNote) (both []string) {
			for _, credit := range note.Credits {
				both = append(both, note.digest+credit)
			}
			return both
		},
	}
)

// credit returns the note's own anchor if that is a PR's, or else "".
func (n *oldNote) credit() string {
	if isTextAnchor(n.Anchors[0]) {
		return ""
	}
	return n.Anchors[0]
}

// key is a piece of evidence in a part of the site.
type key struct{ part, evidence string }

// index returns the notes that have each piece of evidence, in those parts of the site where an old note has any.
func index(olds []*oldNote, notes []*newNote, within scope, e evidence) map[key][]*newNote {
	wanted := map[string]bool{}
	for _, old := range olds {
		if part := within.ofOld(old); part != "" && e.ofOld(old) != "" {
			wanted[part] = true
		}
	}
	found := map[key][]*newNote{}
	for _, note := range notes {
		if part := within.ofNew(note); wanted[part] {
			for _, piece := range e.ofNew(note) {
				found[key{part, piece}] = append(found[key{part, piece}], note)
			}
		}
	}
	return found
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
