package dedupe

import (
	"cmp"
	"slices"

	"changesite/internal/changelog"
	"changesite/internal/collect"
)

// strand is a group of notes that are certainly one change: the notes of one PR, or
// a single note that credits none. Strands are what is compared and merged.
type strand struct {
	id    int // its index in order of PR number
	pr    int
	near  int               // pr, or a PR of about the same time
	notes []*changelog.Note // oldest first

	trunk   *changelog.Release   // the first x.y.0 or pre-release that lists it
	patches []*changelog.Release // the first patch of each series that lists it

	wordings []*wording
	links    []string // see linksOf
	cluster  *cluster
	reason   Reason // of the best match that joined it to others
	evidence string // see [ancestry.Pick], if it is a backport
}

// maxWordings bounds the work for a PR with very many notes. The rest match nothing.
const maxWordings = 16

func (s *strand) add(note *changelog.Note) {
	s.notes = append(s.notes, note)
	switch release, n := note.Release, len(s.patches); {
	case !release.Version.IsPatch():
		s.trunk = cmp.Or(s.trunk, release)
	case n == 0 || !s.patches[n-1].Version.SameSeries(release.Version):
		s.patches = append(s.patches, release)
	}
}

func (s *strand) addWording(text *wording, note *changelog.Note) {
	if len(s.wordings) < maxWordings && !slices.Contains(s.wordings, text) {
		s.wordings, s.links = append(s.wordings, text), collect.AppendNew(s.links, linksOf(note)...)
	}
}

func (s *strand) last() *changelog.Note { return s.notes[len(s.notes)-1] }

func (s *strand) sharesMostWords(other *strand) bool {
	return slices.ContainsFunc(s.wordings, func(w *wording) bool { return slices.ContainsFunc(other.wordings, w.sharesMostWords) })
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
