package assemble

import (
	"changesite/internal/changelog"
	"changesite/internal/source"
)

// isRetold reports whether a listing is from another file of a project that was searched. Projects
// often tell of a release twice, as in a changelog and in their docs, so that is no mistake.
func isRetold(first *changelog.Release, in *input) bool {
	return in.from.Finding == source.Found && in.isFile() && first.File != in.File
}

// absorbRetold adds to a release what a second account of it has and the first lacks.
func absorbRetold(r, other *changelog.Release) {
	r.Reindex()
	texts, prs := map[string]bool{}, map[int]bool{}
	for _, note := range r.Notes {
		texts[changelog.Words(note.Body.Plain)] = true
		for _, pr := range note.PRs {
			prs[pr.Number] = true
		}
	}
	isRepeat := func(note *changelog.Note) bool { return texts[changelog.Words(note.Body.Plain)] }
	isReworded := func(note *changelog.Note) bool { return isRepeat(note) || len(note.PRs) > 0 && prs[note.PRs[0].Number] }
	reworded := 0
	for _, note := range other.Notes {
		if isReworded(note) {
			reworded++
		}
	}
	// In a copy, a note with the same PR is the same note. In an account of its own, it may say more.
	if 2*reworded > len(other.Notes) {
		isRepeat = isReworded
	}
	other.Remove(func(note *changelog.Note) bool {
		return isRepeat(note) && len(note.CVEs) == 0 || texts[changelog.Words(note.Body.Plain)]
	})
	for section := range r.Body.All() {
		for _, block := range section.Blocks {
			if block.Prose != nil {
				texts[changelog.Words(block.Prose.Body.Plain)] = true
			}
		}
	}
	dropRepeatedProse(other.Body, texts)
	if r.Date.IsZero() {
		r.Date = other.Date
	}
	r.Yanked = r.Yanked || other.Yanked
	addPart(r.Body, other.Body)
}

// dropRepeatedProse removes the paragraphs with known words, and the headings that are left empty.
func dropRepeatedProse(section *changelog.Section, known map[string]bool) {
	kept := section.Blocks[:0]
	for _, block := range section.Blocks {
		if block.Section != nil {
			dropRepeatedProse(block.Section, known)
		}
		isEmpty := block.Section != nil && len(block.Section.Blocks) == 0
		if !isEmpty && (block.Prose == nil || !known[changelog.Words(block.Prose.Body.Plain)]) {
			kept = append(kept, block)
		}
	}
	section.Blocks = kept
}
