package assemble

import (
	"changesite/internal/changelog"
	"changesite/internal/collect"
	"changesite/internal/format"
)

// applyFacts adds krel's data on each PR to the notes that credit it. A PR marked
// do_not_publish is removed from drafts, but never from a published changelog.
func (b *bundle) applyFacts() {
	byPR := map[int]format.Facts{}
	for _, in := range b.inputs {
		for _, facts := range in.Facts {
			if _, known := byPR[facts.PR]; !known || !facts.Withheld {
				byPR[facts.PR] = facts
			}
		}
	}
	if len(byPR) == 0 {
		return
	}
	for _, release := range b.product.Releases {
		release.Remove(func(note *changelog.Note) bool {
			return release.Draft && len(note.PRs) == 1 && byPR[note.PRs[0].Number].Withheld
		})
		for _, note := range release.Notes {
			for _, pr := range note.PRs {
				if facts := byPR[pr.Number]; !facts.Withheld {
					enrich(note, facts)
				}
			}
		}
	}
}

func enrich(note *changelog.Note, facts format.Facts) {
	note.SIGs = collect.AppendNew(note.SIGs, facts.SIGs...)
	note.Kinds = collect.AppendNew(note.Kinds, facts.Kinds...)
	note.Areas = collect.AppendNew(note.Areas, facts.Areas...)
	note.Docs = collect.AppendNew(note.Docs, facts.Docs...)
	note.ActionRequired = note.ActionRequired || facts.ActionRequired
}
