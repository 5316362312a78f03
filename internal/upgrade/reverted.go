package upgrade

import (
	"slices"

	"changesite/internal/catalog"
)

// Undoing is a revert, with the changes that it undoes completely.
type Undoing struct {
	Revert    *catalog.Change
	Originals []*catalog.Change
}

// UndoingsOf returns the reverts among changes that undo others completely, in the order given.
func UndoingsOf(changes []*catalog.Change) []Undoing {
	var all []Undoing
	for _, change := range changes {
		if len(change.Undoes) > 0 {
			all = append(all, Undoing{change, change.Undoes})
		}
	}
	return all
}

// IsWhole reports whether the revert does nothing more than to undo its originals.
func (u Undoing) IsWhole() bool { return len(u.Originals) == len(u.Revert.Reverts) }

// setApart moves from the new changes those that are made and reverted on the way.
// The newest revert goes first, so that one which is itself reverted undoes nothing.
func (d *Diff) setApart(c *catalog.Catalog) {
	isNew := make(map[*catalog.Change]bool, len(d.New))
	for _, change := range d.New {
		isNew[change] = true
	}
	for _, u := range UndoingsOf(c.Changes) {
		if !isNew[u.Revert] {
			continue
		}
		apart := slices.DeleteFunc(slices.Clone(u.Originals), func(original *catalog.Change) bool { return !isNew[original] })
		if len(apart) == len(u.Originals) && u.IsWhole() {
			apart = append(apart, u.Revert)
		}
		for _, change := range apart {
			isNew[change], d.Reverted = false, append(d.Reverted, change)
		}
	}
	d.New = slices.DeleteFunc(d.New, func(change *catalog.Change) bool { return !isNew[change] })
}

// reversals names the changes that revert a change, and those that it reverts.
func reversals(_ *catalog.Catalog, change *catalog.Change) []Remark {
	var remarks []Remark
	for _, reversal := range change.Reversals() {
		for _, other := range reversal.Changes {
			remarks = append(remarks, Remark{reversal.Label, other, InTo})
		}
	}
	return remarks
}

// afterReverts is like [sides.of], but From does not count as having a change that only its own branch took back.
func (s sides) afterReverts(change *catalog.Change) Side {
	presences := change.Presences()
	revertedIn := func(end Side) bool {
		i := slices.IndexFunc(presences, func(p catalog.Presence) bool { return s[p.Release.Index]&end != 0 })
		return i >= 0 && !presences[i].Present
	}
	if revertedIn(InFrom) && !revertedIn(InTo) {
		return s.of(change) &^ InFrom
	}
	return s.of(change)
}
