package catalog

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"changesite/internal/changelog"
)

// RevertMark tells a reader of a change which releases take it back, or bring it back.
type RevertMark struct {
	Label string            // "Reverted in"
	Notes []*changelog.Note // the first of each series, newest first
}

// RevertMarks returns what became of a change. Given a release, it leaves
// out what happens on other branches, which do not build on that release.
func (c *Catalog) RevertMarks(change *Change, release *changelog.Release) []RevertMark {
	if len(change.RevertedBy) == 0 {
		return nil
	}
	var reverts, relands []*Change
	for _, turn := range change.Turns() {
		if turn.BringsBack {
			relands = append(relands, turn.Change)
		} else {
			reverts = append(reverts, turn.Change)
		}
	}
	marks := []RevertMark{
		{"Reverted in", c.firstNotes(reverts, release)},
		{"Partly reverted in", c.firstNotes(without(change.RevertedBy, change.UndoneBy), release)},
		{"Applied again in", c.firstNotes(relands, release)},
	}
	return slices.DeleteFunc(marks, func(m RevertMark) bool { return len(m.Notes) == 0 })
}

// firstNotes returns where changes land in each series, in the releases that contain base, which may be nil.
func (c *Catalog) firstNotes(changes []*Change, base *changelog.Release) []*changelog.Note {
	var notes []*changelog.Note
	for _, change := range changes[:min(len(changes), maxTurns)] {
		for _, landing := range c.Landings(change) {
			if note := cmp.Or(landing.Final, landing.First); base == nil || c.History.Contains(note.Release, base) {
				notes = append(notes, note)
			}
		}
	}
	slices.SortStableFunc(notes, func(a, b *changelog.Note) int { return a.Release.Index - b.Release.Index })
	return slices.CompactFunc(notes, func(a, b *changelog.Note) bool { return a.Release == b.Release })
}

// String returns the mark as a label: "Reverted in v1.3.1, v1.2.4".
func (m RevertMark) String() string {
	const most = 3
	var names []string
	for _, note := range m.Notes[:min(len(m.Notes), most)] {
		names = append(names, NameOf(note.Release))
	}
	text := m.Label + " " + strings.Join(names, ", ")
	if more := len(m.Notes) - most; more > 0 {
		text += " and " + strconv.Itoa(more) + " more"
	}
	return text
}

// Presence says whether a change is there after a release that lists it, reverts it or applies it again.
type Presence struct {
	Release *changelog.Release
	Present bool
}

// Presences returns them newest first, or nil for a change that nothing reverts. The first
// that a release contains says whether it has the change.
func (c *Change) Presences() []Presence {
	turns := c.Turns()
	if len(turns) == 0 {
		return nil
	}
	var all []Presence
	for _, turn := range slices.Backward(append([]Turn{{c, nil, true}}, turns...)) { // within a release, the last turn counts
		for _, note := range turn.Listings {
			all = append(all, Presence{note.Release, turn.BringsBack})
		}
	}
	slices.SortStableFunc(all, func(a, b Presence) int { return a.Release.Index - b.Release.Index })
	return all
}
