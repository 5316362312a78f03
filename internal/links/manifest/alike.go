package manifest

import (
	"cmp"
	"slices"
)

// A pair's score is the likeness of the two texts, plus 1 if they credit the same PR.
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

// candidate is a lost note and a fresh one that it may have become.
type candidate struct {
	old      *oldNote
	note     *newNote
	likeness float64
	score    float64
	doubt    doubt
}

// pairAlike matches lost and fresh notes that score at least bar, the best first.
func (c *carrier) pairAlike(within scope, bar float64) {
	pairs := candidates(c.lost, c.fresh, within)
	doubtContestedPRs(pairs)
	pairs = slices.DeleteFunc(pairs, func(pair candidate) bool {
		return pair.score < bar || bar == sharesPR && !pair.old.sharesPR(pair.note)
	})
	sortBestFirst(pairs)
	for _, pair := range pairs {
		if pair.old.to == nil && !pair.note.matched {
			pair.old.become(pair.note, pair.doubt)
		}
	}
	c.sweep()
}

// sortBestFirst sorts by score, and then by how little the note's place has changed.
func sortBestFirst(pairs []candidate) {
	distance := func(pair candidate) int { return max(pair.old.index-pair.note.index, pair.note.index-pair.old.index) }
	slices.SortStableFunc(pairs, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(distance(a), distance(b)))
	})
}

// candidates returns the pairs that share a PR, or enough words.
func candidates(lost []*oldNote, fresh []*newNote, within scope) (pairs []candidate) {
	byPR, byWord := index(lost, fresh, within, samePR), index(lost, fresh, within, sharedWord)
	for _, old := range lost {
		part := within.ofOld(old)
		credited := byPR[key{part, old.credit()}]
		lists := [][]*newNote{credited}
		for _, hash := range old.Sketch.hashes() {
			lists = append(lists, byWord[key{part, hash}])
		}
		for _, note := range fromShortest(lists) {
			if pair := weigh(old, note, len(credited) == 1); pair.score >= fairlyAlike {
				pairs = append(pairs, pair)
			}
		}
	}
	return pairs
}

// fromShortest returns up to maxCandidates notes, from the shortest lists first, since a rare word is the best clue.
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
	likeness := old.Sketch.likeness(note.getSketch())
	pair := candidate{old: old, note: note, likeness: likeness, score: likeness, doubt: likely}
	if old.sharesPR(note) {
		if alone && (old.Sketch == "" || old.staysSettled(note) || likeness >= faintlyAlike) {
			pair.doubt = sure
		}
		pair.score += sharesPR
	} else if likeness >= fairlyAlike && likeness < nearlySame {
		pair.weighEdit()
	}
	return pair
}

// weighEdit doubts a pair whose words differ, if its PR or its published release differs too.
func (pair *candidate) weighEdit() {
	old, note := pair.old, pair.note
	otherPR := old.credit() != "" && len(note.Credits) > 0
	leftSettledPage := old.page.now.isSettled() && note.page != old.page.now
	switch {
	case (otherPR || leftSettledPage) && old.Sketch.lacksNumberOf(note.Text):
		if pair.doubt = possible; !old.staysSettled(note) {
			pair.score = 0 // "Bump Go to 1.22" comes after "Bump Go to 1.21"
		}
	case pair.likeness < clearlyAlike, leftSettledPage, otherPR && !old.staysSettled(note):
		pair.doubt = possible
	}
}

// doubtContestedPRs weakens each pair of one PR if either of its notes is more like a third.
// The number may have been corrected, and gone to the note that it belongs to.
func doubtContestedPRs(pairs []candidate) {
	bestOfOld, bestOfNew := map[*oldNote]float64{}, map[*newNote]float64{}
	for _, pair := range pairs {
		if !pair.old.sharesPR(pair.note) {
			bestOfOld[pair.old] = max(bestOfOld[pair.old], pair.likeness)
			bestOfNew[pair.note] = max(bestOfNew[pair.note], pair.likeness)
		}
	}
	for i := range pairs {
		pair := &pairs[i]
		oldHasBetter, newHasBetter := bestOfOld[pair.old] > pair.likeness, bestOfNew[pair.note] > pair.likeness
		if !pair.old.sharesPR(pair.note) || !oldHasBetter && !newHasBetter {
			continue
		}
		if pair.doubt = likely; oldHasBetter && newHasBetter || pair.likeness < clearlyAlike {
			pair.score = pair.likeness
		}
	}
}

// pairDisputed settles notes whose text is now another PR's, while their own PR has
// a note much like it. Either may be meant, so the PR's is taken as a guess. On the
// page of a published release, the text decides.
func (c *carrier) pairDisputed() {
	byText, byPR := index(c.lost, c.fresh, sameProduct, exactText), index(c.lost, c.fresh, sameProduct, samePR)
	hasLostText := c.hasLostText()
	for _, old := range c.lost {
		rivals := byText[key{old.page.Product, old.digest}]
		if len(rivals) == 0 || len(rivals[0].Credits) == 0 || old.page.now.isSettled() {
			continue
		}
		own := byPR[key{old.page.Product, old.credit()}]
		for _, note := range own[:min(len(own), maxCandidates)] {
			if old.to == nil && !note.matched && !hasLostText(note) && old.Sketch.likeness(note.getSketch()) >= fairlyAlike {
				old.become(note, likely)
			}
		}
	}
	c.sweep()
}

// staysSettled reports whether note is in the published release that n was in.
func (n *oldNote) staysSettled(note *newNote) bool {
	return note.page == n.page.now && note.page.isSettled()
}
