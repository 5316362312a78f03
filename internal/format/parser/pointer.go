package parser

import (
	"regexp"
	"slices"

	"changesite/internal/format/phrase"
	"changesite/internal/text/markdown"
)

var (
	andEarlier = phrase.Whole(`(x )*(and|or) (earlier|older|before|below|prior|previous)( \w+)?`)
	// notesElsewhere matches a link, or the words around one, that tell where other notes are kept.
	notesElsewhere = regexp.MustCompile(`(?i)change-?logs?|changes|history|news|branch|archive`)
)

// withoutPointers leaves out each heading that only says where the notes of a series
// are, as "v1.1" does over a link to its branch. Its text stays, as a section.
func withoutPointers(releases []candidate, lines []markdown.Line) []candidate {
	kept := releases[:1:1]
	for i := 1; i < len(releases); i++ {
		h, end := releases[i], len(lines)
		if i+1 < len(releases) {
			end = releases[i+1].index
		}
		// Below 1.2.1, "1.1" may stand for a whole series, but "1.2" is the first release of its own.
		above := kept[len(kept)-1].Version
		gathers := h.Version.Depth() < min(above.Depth(), 3) && !h.Version.SameSeries(above) || andEarlier.MatchString(phrase.Of(h.Remark))
		if !gathers || h.Date.Text != "" || h.Version.IsUnreleased() || !onlyPoints(lines[h.index:end]) {
			kept = append(kept, h)
		}
	}
	return kept
}

// onlyPoints reports whether a heading and its lines are no more than a sentence or two that link to other notes.
func onlyPoints(lines []markdown.Line) bool {
	const maxLines = 4
	if countText(lines) > maxLines || slices.ContainsFunc(lines, isItem) {
		return false
	}
	text := proseText(lines)
	return len(markdown.Parse(text).Refs(markdown.RefLink)) > 0 && notesElsewhere.MatchString(text)
}
