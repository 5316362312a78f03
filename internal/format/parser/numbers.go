package parser

import (
	"regexp"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/collect"
	"changesite/internal/format/credit"
	"changesite/internal/text/markdown"
)

// creditPlace is a place in a note's PRs.
type creditPlace struct {
	note  *changelog.Note
	index int
}

// settleNumbers decides each credit whose link says one PR and leads to another.
func (f *documentReader) settleNumbers() {
	if len(f.stated) == 0 {
		return
	}
	sure := map[int]bool{}
	for _, release := range f.Listings {
		for _, number := range f.sureNumbers(release.Release) {
			sure[number] = true
		}
	}
	for _, release := range f.Listings {
		neighbours := f.sureNumbers(release.Release)
		for _, note := range release.Notes {
			for i, pr := range note.PRs {
				stated := f.stated[creditPlace{note, i}]
				if stated == 0 {
					continue
				}
				if fitsBetter(stated, pr.Number, neighbours, sure) {
					note.PRs[i] = f.Repository.Reference(changelog.ToPR, stated)
				}
				f.warn(note.Position(), "Correct the link's text or its address.",
					"the link says #%d but leads to #%d; taking #%d", stated, pr.Number, note.PRs[i].Number)
			}
		}
	}
}

// sureNumbers returns the PRs that a release credits beyond doubt, in order.
func (f *documentReader) sureNumbers(release *changelog.Release) []int {
	var numbers []int
	for _, note := range release.Notes {
		for i, pr := range note.PRs {
			if f.stated[creditPlace{note, i}] == 0 {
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
func (f *documentReader) creditLinkedPRs() {
	linked, credited := map[*changelog.Note][]changelog.Reference{}, 0
	for _, release := range f.Listings {
		for _, note := range release.Notes {
			if len(note.PRs) == 0 {
				f.creditBesideForeign(note)
			}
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

// creditBesideForeign gives a note its own PRs from a credit that also links to
// another repository's. Such a credit stays in the text, so that the link does.
func (f *documentReader) creditBesideForeign(note *changelog.Note) {
	if strings.Contains(note.Text, "\n") {
		return // its last line may be a sub-bullet
	}
	_, c := credit.Cut(note.Text, changelog.Repository{}) // to which no link is foreign
	var own []changelog.Reference
	foreign := false
	for _, pr := range c.PRs {
		if ref, ok := f.Repository.Resolve(changelog.ForgeLink{Reference: pr.Reference}); ok && pr.Repository != "" {
			own = append(own, ref)
		} else {
			foreign = foreign || !ok
		}
	}
	if foreign {
		note.PRs = own
	}
}

func (f *documentReader) linkedPRs(note *changelog.Note) []changelog.Reference {
	var prs []changelog.Reference
	for _, address := range slices.Concat(note.Body.Refs(markdown.RefLink), note.Body.Refs(markdown.RefNumberLink)) {
		link, _ := changelog.ParseForgeLink(address)
		if link.Type == changelog.ToPR && f.Repository.Owns(link.Repository) {
			prs = collect.AppendNew(prs, f.Repository.Reference(changelog.ToPR, link.Number))
		}
	}
	if prs != nil || len(note.Authors) == 0 || f.Repository.Forge.NumbersApart() {
		return prs
	}
	// "see #12 (@a)" says who made the change, and so where.
	if seen := seesNumber.FindStringSubmatch(note.Text); seen != nil {
		prs = append(prs, f.Repository.Reference(changelog.ToPR, changelog.ParseNumber(seen[1])))
	}
	return prs
}

var seesNumber = regexp.MustCompile(`(?i)\bsee (?:PR )?#([1-9]\d{0,8})\.?$`)
