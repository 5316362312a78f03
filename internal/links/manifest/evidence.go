package manifest

// A scope names the part of the site that a note is in. Notes are matched only
// within one part, and none is matched in the part "".
type scope struct {
	ofOld func(*oldNote) string
	ofNew func(*newNote) string
}

var (
	samePage = scope{
		func(old *oldNote) string { return old.page.now.url() },
		func(note *newNote) string { return note.page.URL },
	}
	// settledPage is samePage for published releases, whose notes seldom come or go.
	settledPage = scope{
		func(old *oldNote) string {
			if !old.page.now.isSettled() {
				return ""
			}
			return old.page.now.URL
		},
		samePage.ofNew,
	}
	sameProduct = scope{
		func(old *oldNote) string { return old.page.Product },
		func(note *newNote) string { return note.page.Product },
	}
	wholeSite = scope{func(*oldNote) string { return "site" }, func(*newNote) string { return "site" }}
)

// url returns the URL of a page that may be nil.
func (p *newPage) url() string {
	if p == nil {
		return ""
	}
	return p.URL
}

// isSettled reports whether a page, which may be nil, is that of a published release.
func (p *newPage) isSettled() bool { return p != nil && !p.Changing }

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
	// earlyPR is the PR of a note from an early manifest, which has no other evidence for it.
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
