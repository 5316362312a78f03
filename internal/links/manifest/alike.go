package manifest

import (
	"cmp"
	"slices"
)

// A pair's score is the likeness of the two texts, plus 1 if they credit one PR.
const (
	faintlyAlike = 0.3
	fairlyAlike  = 0.55
	clearlyAlike = 0.7
	nearlySame   = 0.9
	sharesPR     = 1.0
)

// maxCandidates is how many notes each lost one is compared with, so that the
// time grows in line with their number.
const maxCandidates = 64

var sharedWord = evidence{
	func(old *oldNote) string { return string(old.Sketch) },
	func(note *newNote) []string { return note.getSketch().hashes() },
}

type candidate struct {
	old   *oldNote
	note  *newNote
	score float64
	doubt doubt
}

// pairAlike matches lost and fresh notes that score at least bar, the best first.
func (c *carrier) pairAlike(within scope, bar float64) {
	byPR := index(c.lost, c.fresh, within, samePR)
	var byWord map[key][]*newNote
	if bar < sharesPR {
		byWord = index(c.lost, c.fresh, within, sharedWord)
	}
	var candidates []candidate
	for _, old := range c.lost {
		part := within.ofOld(old)
		credited := byPR[key{part, old.credit()}]
		lists := [][]*newNote{credited}
		for _, hash := range old.Sketch.hashes() {
			lists = append(lists, byWord[key{part, hash}])
		}
		for _, note := range fromShortest(lists) {
			if pair := weigh(old, note, len(credited) == 1); pair.score >= bar {
				candidates = append(candidates, pair)
			}
		}
	}
	distance := func(pair candidate) int { return max(pair.old.index-pair.note.index, pair.note.index-pair.old.index) }
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(distance(a), distance(b)))
	})
	for _, pair := range candidates {
		if pair.old.to == nil && !pair.note.matched {
			pair.old.become(pair.note, pair.doubt)
		}
	}
	c.sweep()
}

// pairDisputed settles notes whose text is now another PR's, while their own PR has
// a note much like it. Either may be meant, so the PR's is taken as a guess.
func (c *carrier) pairDisputed() {
	byText, byPR := index(c.lost, c.fresh, sameProduct, exactText), index(c.lost, c.fresh, sameProduct, samePR)
	for _, old := range c.lost {
		rivals := byText[key{old.page.Product, old.digest}]
		if len(rivals) == 0 || len(rivals[0].Credits) == 0 || old.Sketch == "" {
			continue
		}
		own := byPR[key{old.page.Product, old.credit()}]
		for _, note := range own[:min(len(own), maxCandidates)] {
			if old.to == nil && !note.matched && old.Sketch.likeness(note.getSketch()) >= fairlyAlike {
				old.become(note, likely)
			}
		}
	}
	c.sweep()
}

// fromShortest returns notes from the shortest lists, as a rare word says most.
func fromShortest(lists [][]*newNote) []*newNote {
	slices.SortStableFunc(lists, func(a, b []*newNote) int { return cmp.Compare(len(a), len(b)) })
	var notes []*newNote
	for _, list := range lists {
		for _, note := range list {
			if len(notes) == maxCandidates {
				return notes
			}
			if !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
		}
	}
	return notes
}

// weigh scores a pair. alone says that no other fresh note credits the old one's PR.
func weigh(old *oldNote, note *newNote, alone bool) candidate {
	pair := candidate{old: old, note: note, doubt: likely}
	if old.Sketch != "" {
		pair.score = old.Sketch.likeness(note.getSketch())
	}
	otherPR := old.credit() != "" && len(note.Credits) > 0
	leftSettledPage := settledPage(old.page.now, "") != "" && note.page != old.page.now
	switch {
	case old.sharesPR(note):
		if alone && (old.Sketch == "" || pair.score >= faintlyAlike) {
			pair.doubt = sure
		}
		pair.score += sharesPR
	case (otherPR || leftSettledPage) && pair.score < nearlySame: // "Bump Go to 1.22" comes after "Bump Go to 1.21"
		pair.score = 0
	case pair.score < clearlyAlike:
		pair.doubt = possible
	}
	return pair
}

// pairByPlace matches lost notes with the fresh ones that stand between the same
// neighbours, if there are as many of each.
func (c *carrier) pairByPlace() {
	for _, page := range c.formers {
		for start := 0; start < len(page.notes); start++ {
			end := start
			for end < len(page.notes) && page.notes[end].to == nil {
				end++
			}
			for i, note := range page.inPlaceOf(start, end) {
				old := &page.notes[start+i]
				if settledPage(page.now, "") == note.page.URL || old.Sketch.likeness(note.getSketch()) >= faintlyAlike {
					old.become(note, possible)
				}
			}
			start = end
		}
	}
	c.sweep()
}

// inPlaceOf returns the fresh notes that stand where the page's notes from start to end stood, or nil.
func (p *oldPage) inPlaceOf(start, end int) []*newNote {
	page, from := p.now, 0
	if start > 0 {
		before := p.notes[start-1].to
		page, from = before.page, before.index+1
	} else if end < len(p.notes) {
		page = p.notes[end].to.page
	}
	to := from + end - start
	if page == nil || to > len(page.notes) {
		return nil
	}
	if end < len(p.notes) {
		if after := p.notes[end].to; after.page != page || after.index != to {
			return nil
		}
	} else if to != len(page.notes) {
		return nil
	}
	var notes []*newNote
	for i := from; i < to; i++ {
		if page.notes[i].matched {
			return nil
		}
		notes = append(notes, &page.notes[i])
	}
	return notes
}
