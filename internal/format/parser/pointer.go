package parser

import (
	"regexp"
	"slices"

	"changesite/internal/changelog/version"
	"changesite/internal/format/phrase"
	"changesite/internal/text/markdown"
)

var (
	andOthers = phrase.Whole(`(x )*(and|or) (earlier|older|before|below|prior|previous|newer|later|above|up)( \w+)?`)
	// notesElsewhere matches a link, or the words around one, that tell where other notes are kept.
	notesElsewhere = regexp.MustCompile(`(?i)change-?logs?|changes|history|news|branch|archive|releases`)
)

// withoutPointers leaves out each heading that only says where the notes of a series
// are, as "v1.1" does over a link to its branch. Its text stays, as a section.
func withoutPointers(releases []candidate, lines []markdown.Line) []candidate {
	var kept []candidate
	var above version.Version
	for i, h := range releases {
		end := len(lines)
		if i+1 < len(releases) {
			end = releases[i+1].index
		}
		// Below 1.2.1, "1.1" may stand for a whole series, but "1.2" is the first release of its own.
		gathers := h.Version.Depth() < min(above.Depth(), 3) && !h.Version.SameSeries(above) || andOthers.MatchString(phrase.Of(h.Remark))
		if !gathers || h.Date.Text != "" || h.Version.IsUnreleased() || !onlyPoints(lines[h.index:end]) {
			kept, above = append(kept, h), h.Version
		}
	}
	return kept
}

// onlyPoints reports whether a heading and its lines are no more than a sentence or two that link to other notes.
func onlyPoints(lines []markdown.Line) bool {
	const maxLines = 4
	isNote := func(l markdown.Line) bool { return isItem(l) && !isPointer([]line{{Line: l}}) }
	if countText(lines) > maxLines || slices.ContainsFunc(lines, isNote) {
		return false
	}
	text := proseText(lines)
	return len(markdown.Parse(text).Refs(markdown.RefLink)) > 0 && notesElsewhere.MatchString(text)
}
