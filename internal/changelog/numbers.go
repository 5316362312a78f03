package changelog

import (
	"slices"

	"changesite/internal/diag"
	"changesite/internal/markdown"
)

// settleNumbers decides each credit whose link says one PR and leads to another.
func (f *fileReader) settleNumbers() {
	sure := map[int]bool{}
	for _, release := range f.releases {
		for _, number := range sureNumbers(release) {
			sure[number] = true
		}
	}
	for _, release := range f.releases {
		neighbours := sureNumbers(release)
		for _, note := range release.Notes {
			for i, pr := range note.PRs {
				if pr.stated == 0 {
					continue
				}
				if fitsBetter(pr.stated, pr.Number, neighbours, sure) {
					note.PRs[i] = PR{Number: pr.stated}
				}
				note.PRs[i].stated = 0
				f.problems = append(f.problems, diag.Warningf(note.Position(), "the link says #%d but leads to #%d; taking #%d", pr.stated, pr.Number, note.PRs[i].Number).
					WithHint("Correct the link's text or its address."))
			}
		}
	}
}

// sureNumbers returns the PRs that a release credits beyond doubt, in order.
func sureNumbers(release *Release) []int {
	var numbers []int
	for _, note := range release.Notes {
		for _, pr := range note.PRs {
			if pr.stated == 0 {
				numbers = append(numbers, pr.Number)
			}
		}
	}
	slices.Sort(numbers)
	return numbers
}

// fitsBetter reports whether a suits the release better than b: it is credited
// elsewhere in the file but not yet here, or lies nearer to the release's other PRs.
func fitsBetter(a, b int, neighbours []int, sure map[int]bool) bool {
	_, takenA := slices.BinarySearch(neighbours, a)
	_, takenB := slices.BinarySearch(neighbours, b)
	slipped := a > 5*b || b > 5*a // a digit was lost or doubled
	if takenA != takenB && !slipped {
		return takenB // the other half was pasted from a neighbour
	}
	if sure[a] != sure[b] && !slipped || len(neighbours) == 0 {
		return sure[a]
	}
	middle := neighbours[len(neighbours)/2]
	return max(a-middle, middle-a) < max(b-middle, middle-b)
}

// creditLinkedPRs reads the style of etcd and Rust, where words of the note
// link to its PR. Where most notes end in a credit, such a link only cites.
func (f *fileReader) creditLinkedPRs() {
	linked, credited := map[*Note][]PR{}, 0
	for _, release := range f.releases {
		for _, note := range release.Notes {
			if len(note.PRs) > 0 {
				credited++
			} else if prs := f.linkedPRs(note); prs != nil {
				linked[note] = prs
			}
		}
	}
	if len(linked) > credited {
		for note, prs := range linked {
			note.PRs = prs
		}
	}
}

func (f *fileReader) linkedPRs(note *Note) []PR {
	var c credit
	for _, address := range slices.Concat(note.Body.Refs(markdown.RefLink), note.Body.Refs(markdown.RefNumberLink)) {
		link, ok := parseForgeLink(address)
		if ok && link.number() > 0 && link.kind != "issues" && f.repository.owns(link.repository) {
			c.addPR(PR{Number: link.number()})
		}
	}
	return c.prs
}
