package plain

import (
	"slices"
	"strings"

	"changesite/internal/format/phrase"
)

// maxLabel is the length past which a line over a list is a sentence.
const maxLabel = 60

// labels finds the short lines of a release that head a list, such as "Bug fixes (pump)", if one of them names a kind.
// The others count too, or their notes would take the kind of the list above.
func (r reader) labels(lines []textLine) map[int]bool {
	if r.unbulleted {
		return nil
	}
	found, hasKind := map[int]bool{}, false
	itemIndent := -1 // of the outermost bullet that the line may belong to
	for i, l := range lines {
		text, startsBlock := l.Bare(), i == 0 || lines[i-1].IsBlank()
		switch {
		case text == "" || itemIndent >= 0 && l.Indent() > itemIndent:
		case bulletWidth(text) > 0:
			itemIndent = l.Indent()
		case itemIndent < 0 || startsBlock:
			itemIndent = -1
			isLabel, isKind := readLabel(lines[i:], startsBlock)
			found[i], hasKind = isLabel, hasKind || isKind
		}
	}
	if !hasKind {
		return nil
	}
	return found
}

// readLabel reports whether the first of lines has the shape of a label, and whether it names the kind of a list below it.
func readLabel(lines []textLine, startsBlock bool) (isLabel, isKind bool) {
	text := lines[0].Bare()
	if len(text) > maxLabel || strings.HasSuffix(text, ".") || numberedLine.MatchString(text) {
		return false, false
	}
	next := slices.IndexFunc(lines[1:], func(l textLine) bool { return !l.IsBlank() })
	headsList := next >= 0 && bulletWidth(lines[1+next].Bare()) > 0
	isKind = headsList && (startsBlock || !startsLower(text)) && namesSection(phrase.WithoutScope(text))
	isShouted := text == strings.ToUpper(text) && text != strings.ToLower(text) && strings.HasSuffix(text, ":")
	return isKind || startsBlock && (headsList || isShouted), isKind
}
