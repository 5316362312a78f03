package assemble

import (
	"slices"

	"changesite/internal/changelog"
	"changesite/internal/source"
	"changesite/internal/text/markdown"
)

// isRetold reports whether a listing is from another file of a project that was searched. Projects
// often tell of a release twice, as in a changelog and in their docs, so that is no mistake.
func isRetold(first *changelog.Release, in *input) bool {
	return in.from.Finding == source.Found && in.isFile() && first.File != in.File
}

// absorbRetold adds to a release what a second account of it has and the first lacks.
func absorbRetold(r, other *changelog.Release) {
	told := accountOf(r)
	shared := 0
	for _, note := range other.Notes {
		if told.says(note.Body) || told.credits(note) {
			shared++
		}
	}
	// In a copy, a note with the same PRs is the same note. In an account of its own, it may say more.
	isCopy := 2*shared > len(other.Notes)
	other.Remove(func(note *changelog.Note) bool {
		return told.says(note.Body) && (len(note.PRs) == 0 || told.credits(note)) || isCopy && told.covers(note)
	})
	told.dropProse(other.Body)
	if r.Date.IsZero() {
		r.Date = other.Date
	}
	r.Yanked = r.Yanked || other.Yanked
	addPart(r.Body, other.Body)
	r.Reindex()
}

// account is what a release says so far.
type account struct {
	texts map[string]bool // the words of its notes and paragraphs
	byPR  map[int][]*changelog.Note
}

func accountOf(r *changelog.Release) account {
	a := account{map[string]bool{}, map[int][]*changelog.Note{}}
	for _, note := range r.Notes {
		a.texts[changelog.Words(note.Body.Plain)] = true
		for _, pr := range note.PRs {
			a.byPR[pr.Number] = append(a.byPR[pr.Number], note)
		}
	}
	for section := range r.Body.All() {
		for _, block := range section.Blocks {
			if block.Prose != nil {
				a.texts[changelog.Words(block.Prose.Body.Plain)] = true
			}
		}
	}
	return a
}

func (a account) says(text *markdown.Text) bool { return a.texts[changelog.Words(text.Plain)] }

func (a account) credits(note *changelog.Note) bool {
	return len(note.PRs) > 0 && len(a.byPR[note.PRs[0].Number]) > 0
}

// covers reports whether a note of the same PR tells as much: it is hardly shorter, and lacks no warning.
func (a account) covers(note *changelog.Note) bool {
	return a.credits(note) && slices.ContainsFunc(a.byPR[note.PRs[0].Number], func(known *changelog.Note) bool {
		return 3*len(known.Body.Plain) >= 2*len(note.Body.Plain) && len(known.CVEs) >= len(note.CVEs) &&
			(known.ActionRequired || !note.ActionRequired)
	})
}

// dropProse removes the paragraphs that the account has, and the headings that are left empty.
func (a account) dropProse(section *changelog.Section) {
	section.Blocks = slices.DeleteFunc(section.Blocks, func(block changelog.Block) bool {
		if block.Section != nil {
			a.dropProse(block.Section)
			return len(block.Section.Blocks) == 0
		}
		return block.Prose != nil && a.says(block.Prose.Body)
	})
}
