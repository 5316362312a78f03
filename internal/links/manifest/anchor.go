package manifest

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
	"strconv"
	"strings"

	"changesite/internal/changelog"
)

const (
	textPrefix = "note-"
	textLength = len(textPrefix) + 8
)

func isTextAnchor(anchor string) bool { return strings.HasPrefix(anchor, textPrefix) }

// withoutCount returns "note-1a2b3c4d" for "note-1a2b3c4d-1", which is the
// second note with those words, and "" for the anchor of a PR.
func withoutCount(anchor string) string {
	if !isTextAnchor(anchor) {
		return ""
	}
	return anchor[:min(len(anchor), textLength)]
}

// textAnchor returns the anchor that is made from a note's words.
func textAnchor(text string) string {
	sum := sha256.Sum256([]byte(changelog.Words(text)))
	return textPrefix + hex.EncodeToString(sum[:])[:textLength-len(textPrefix)]
}

func (n *newNote) getTextAnchor() string {
	if n.textAnchor == "" {
		n.textAnchor = textAnchor(n.Text)
	}
	return n.textAnchor
}

// assignAnchors gives a PR's anchor to the first note that credits it, and an
// anchor made from its text to each note that has none of those. An anchor that
// was published stays with the note that it was for.
func (p *newPage) assignAnchors() {
	a := assigner{page: p, given: make(map[string]bool, len(p.notes)), counts: map[string]int{}, inherited: map[*newNote][]string{}}
	for _, anchor := range slices.Sorted(maps.Keys(p.links)) {
		if l := p.links[anchor]; p.has(l) {
			a.inherited[l.to] = append(a.inherited[l.to], anchor)
		}
	}
	for _, alone := range []bool{true, false} {
		for i := range p.notes {
			if note := &p.notes[i]; alone == (len(note.Credits) == 1) {
				a.giveCredits(note)
			}
		}
	}
	for i := range p.notes {
		if note := &p.notes[i]; note.anchors == nil {
			a.give(note, a.textAnchorFor(note))
		}
	}
	for note, anchors := range a.inherited {
		for _, anchor := range anchors {
			if withoutCount(anchor) != "" && withoutCount(anchor) == note.getTextAnchor() {
				p.links[anchor] = link{to: note} // the note has these words again
			}
			a.give(note, anchor)
		}
	}
}

type assigner struct {
	page      *newPage
	given     map[string]bool
	counts    map[string]int // the next number to try after each text anchor
	inherited map[*newNote][]string
}

func (a assigner) give(note *newNote, anchor string) {
	if !a.given[anchor] {
		a.given[anchor], note.anchors = true, append(note.anchors, anchor)
	}
}

func (a assigner) giveCredits(note *newNote) {
	for _, credit := range note.Credits {
		if l, published := a.page.links[credit]; !published || l.to == note && l.doubt == sure {
			a.give(note, credit)
		}
	}
}

// textAnchorFor returns the anchor from its words that the note has had, or else the first that is free.
func (a assigner) textAnchorFor(note *newNote) string {
	base := note.getTextAnchor()
	for _, anchor := range a.inherited[note] {
		if withoutCount(anchor) == base && !a.given[anchor] {
			return anchor
		}
	}
	for {
		anchor := base
		if n := a.counts[base]; n > 0 {
			anchor += "-" + strconv.Itoa(n)
		}
		a.counts[base]++
		if l, published := a.page.links[anchor]; !a.given[anchor] && (!published || a.yields(l, base)) {
			delete(a.page.links, anchor)
			return anchor
		}
	}
}

// yields reports whether a published link gives its anchor up to a note with the words
// of base. Only a guess does, unless it leads to such a note already. Nor does a guess
// at a note that was released from this page: the same words here are a line that recurs.
func (a assigner) yields(l link, base string) bool {
	wasReleased := a.page.Changing && l.to != nil && l.to.page != a.page
	hasWords := a.page.has(l) && l.to.getTextAnchor() == base
	return l.doubt != sure && !wasReleased && !hasWords
}
