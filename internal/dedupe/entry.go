package dedupe

import (
	"cmp"
	"slices"

	"changesite/internal/changelog"
	"changesite/internal/distinct"
	"changesite/internal/history"
)

// entry is the notes of one PR, or one note that credits none.
type entry struct {
	id    int // its place in order of PR number
	pr    int
	near  int               // pr, or a PR of about the same time
	notes []*changelog.Note // oldest first

	trunk   *changelog.Release   // the first x.y.0 or pre-release that lists it
	patches []*changelog.Release // the first patch of each series that lists it

	wordings []*wording
	cluster  *cluster
	reason   Reason // of the best match that joined it to others
}

func (e *entry) innerReason() Reason {
	if e.pr == 0 {
		return IdenticalText
	}
	return SamePR
}

func (e *entry) add(note *changelog.Note) {
	e.notes = append(e.notes, note)
	release := note.Release
	switch {
	case !release.Version.IsPatch():
		e.trunk = cmp.Or(e.trunk, release)
	case !slices.ContainsFunc(e.patches, func(r *changelog.Release) bool { return r.Version.SameSeries(release.Version) }):
		e.patches = append(e.patches, release)
	}
}

// entries holds a product's entries while they are being made.
type entries struct {
	all  []*entry
	byPR map[int][]*entry
	// shared pairs each note of several PRs with the entries that it is not in.
	shared []sharedNote
}

type sharedNote struct {
	note  *changelog.Note
	entry *entry
}

// groupByPR makes the entries, ordered by PR number.
func groupByPR(product *changelog.Product, h history.History, words *vocabulary) *entries {
	es := &entries{byPR: make(map[int][]*entry, product.NoteCount/2)}
	creditedAlone := make(map[int]bool, product.NoteCount/2)
	for note := range product.Notes() {
		if len(note.PRs) == 1 {
			creditedAlone[note.PRs[0].Number] = true
		}
	}
	var several []*changelog.Note
	for _, release := range slices.Backward(product.Releases) {
		near := medianPR(release)
		for _, note := range release.Notes {
			pr := 0
			if len(note.PRs) > 0 {
				pr = note.PRs[max(0, slices.IndexFunc(note.PRs, func(pr changelog.PR) bool { return creditedAlone[pr.Number] }))].Number
			}
			if len(note.PRs) > 1 {
				several = append(several, note)
			}
			text := words.read(note)
			e := es.find(pr, note, text, h)
			if e == nil {
				e = &entry{pr: pr, near: cmp.Or(pr, near)}
				es.all = append(es.all, e)
				if pr != 0 {
					es.byPR[pr] = append(es.byPR[pr], e)
				}
			}
			e.add(note)
			// A note about several PRs would lead each of them to the others' backports.
			if len(note.PRs) <= 1 || len(e.notes) == 1 && !creditedAlone[pr] {
				e.wordings = distinct.Append(e.wordings, text)
			}
		}
	}
	for _, note := range several {
		for _, pr := range note.PRs {
			if found := es.byPR[pr.Number]; len(found) == 1 && h.Branches {
				es.shared = append(es.shared, sharedNote{note, found[0]})
			}
		}
	}
	slices.SortStableFunc(es.all, func(a, b *entry) int { return cmp.Compare(a.near, b.near) })
	for id, e := range es.all {
		e.id, e.cluster = id, &cluster{entries: []*entry{e}}
	}
	return es
}

// find returns the entry that a note of pr joins, or nil.
//
// In a linear history nothing ships twice. A number that comes back in a later
// release with other words is an issue that several changes worked on.
func (es *entries) find(pr int, note *changelog.Note, text *wording, h history.History) *entry {
	for _, e := range slices.Backward(es.byPR[pr]) {
		last := e.notes[len(e.notes)-1].Release
		if h.Branches || last.Version.SameBase(note.Release.Version) || !h.Contains(note.Release, last) ||
			slices.ContainsFunc(e.wordings, text.sharesMostWords) {
			return e
		}
	}
	return nil
}

func medianPR(release *changelog.Release) int {
	var numbers []int
	for _, note := range release.Notes {
		if len(note.PRs) > 0 {
			numbers = append(numbers, note.PRs[0].Number)
		}
	}
	return median(numbers)
}

func median(numbers []int) int {
	if len(numbers) == 0 {
		return 0
	}
	slices.Sort(numbers)
	return numbers[len(numbers)/2]
}

// prsPerSeries returns how far PR numbers move from one series to the next. It
// is the project's own measure of time, where changelogs have no dates.
func prsPerSeries(product *changelog.Product) int {
	var steps []int
	previous := 0
	for _, release := range slices.Backward(product.Releases) {
		if middle := medianPR(release); middle > 0 && !release.Version.IsPatch() && !release.Version.IsPrerelease() {
			if previous > 0 && middle > previous {
				steps = append(steps, middle-previous)
			}
			previous = middle
		}
	}
	if len(steps) == 0 {
		return max(minPRsPerSeries, previous/10)
	}
	return max(minPRsPerSeries, median(steps))
}

const minPRsPerSeries = 300
