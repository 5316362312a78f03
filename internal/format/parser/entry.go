package parser

import (
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/format/credit"
	"changesite/internal/format/heading"
	"changesite/internal/format/phrase"
	"changesite/internal/text/markdown"
)

// paragraphEntries returns the test for whether a paragraph of a section stands for a bullet. Where a
// release or a kind's section is all paragraphs, one that ends in a credit does. If that is usual there, the others do too.
func (r *releaseReader) paragraphEntries(section *node, lines []line) func(paragraph []line) bool {
	if section.parent != nil && !section.listsKind() || len(section.children) > 0 || slices.ContainsFunc(section.lines, isItem) {
		return func([]line) bool { return false }
	}
	credited, others := 0, 0
	for len(lines) > 0 {
		block := lines[:nextBlock(lines, 0)]
		switch {
		case !isParagraph(block[0]):
		case endsInCredit(block):
			credited++
		case r.tellsOfChange(block):
			others++
		}
		lines = lines[len(block):]
	}
	isUsual := credited >= 2 && others <= 2*credited
	return func(paragraph []line) bool { return endsInCredit(paragraph) || isUsual && r.tellsOfChange(paragraph) }
}

// tellsOfChange is false of a paragraph that dates the release, thanks people, leads into something or is a link.
func (r *releaseReader) tellsOfChange(paragraph []line) bool {
	text := noteText(paragraph)
	start, _, _, isLink := credit.LastLink(text)
	return !r.isByline(paragraph[0]) && !isFiller(paragraph) && !isPointer(paragraph) && !heading.IsPendingLine(text) &&
		(!isLink || start > 0) && !strings.HasSuffix(text, ":") && !strings.ContainsAny(paragraph[0].Text[:1], ">|<!")
}

// listsKind reports whether the section's title says what sort of changes it lists.
func (n *node) listsKind() bool {
	return n.Role == changelog.RoleAction || n.Role == changelog.RoleNotes && n.kind != ""
}

// isCredited reports whether a heading ends in the credit of a change, and has no credited bullets to gather.
func (r *releaseReader) isCredited(n *node) bool {
	_, c := credit.Cut(n.heading.Text, r.Repository)
	return len(c.PRs) > 0 && (c.IsRegular() || n.opensWithText()) && !r.hasCreditedBullets(n)
}

// headsEntries reports whether the headings under a kind's are its notes, each with its explanation. Those that
// gather bullets are subjects, and "Before" and "After" are parts of one explanation.
func (r *releaseReader) headsEntries(n *node) bool {
	// "Other changes" is a kind where it stands beside kinds.
	isRest := n.phrase == "other changes" && n.Role == changelog.RoleNotes && slices.ContainsFunc(n.parent.children, (*node).listsKind)
	if len(n.children) == 0 || !n.listsKind() && !isRest || r.generated || slices.ContainsFunc(n.lines, isItem) {
		return false
	}
	explained := 0
	for _, child := range n.children {
		if !child.mayBeEntry() || phrase.IsExplanation(child.phrase) || r.hasCreditedBullets(child) {
			return false
		}
		if child.opensWithText() && (len(n.children) > 1 || !slices.ContainsFunc(child.lines, isItem)) {
			explained++
		}
	}
	return 3*explained >= 2*len(n.children)
}

// mayBeEntry reports whether a heading says nothing but its own words, and has no more under it than a note may.
func (n *node) mayBeEntry() bool {
	isOneAdvisory := n.parent.kind == changelog.KindSecurity && strings.HasPrefix(n.phrase, "cve ")
	if n.level == labelLevel || !n.parent.Role.ListsNotes() || !n.isUnknown() && !isOneAdvisory || n.saysNothing() {
		return false
	}
	size := 0
	for _, part := range n.appendTo(nil) {
		if part != n && part.level != labelLevel && !phrase.IsExplanation(part.phrase) {
			return false
		}
		for _, l := range part.lines {
			size += len(l.Text) + len("  ")
		}
	}
	return size < markdown.MaxNoteSize/2
}

func (n *node) opensWithText() bool {
	i := slices.IndexFunc(n.lines, hasText)
	return i >= 0 && !isItem(n.lines[i])
}

func (r *releaseReader) hasCreditedBullets(n *node) bool {
	return slices.ContainsFunc(n.appendTo(nil), func(part *node) bool {
		return slices.ContainsFunc(part.lines, isItem) && slices.ContainsFunc(r.creditLines(part.lines), hasPR)
	})
}

// asBullet returns a heading and all that is under it as the lines of one bullet.
func (n *node) asBullet() []markdown.Line {
	lines := []markdown.Line{{Text: "- " + n.heading.Text, Number: n.heading.Number, Kind: markdown.Item, Level: 1}}
	for _, part := range n.appendTo(nil) {
		if !lines[len(lines)-1].IsBlank() {
			lines = append(lines, markdown.Line{Number: part.heading.Number})
		}
		if part != n {
			lines = append(lines, markdown.Line{Text: "  " + proseText([]markdown.Line{part.heading}), Number: part.heading.Number})
		}
		for _, l := range part.lines {
			if l.Kind == markdown.Rule || l.IsBlank() && !l.Code && lines[len(lines)-1].IsBlank() {
				continue
			}
			if !l.IsBlank() {
				l.Text = "  " + l.Text
			}
			lines = append(lines, l)
		}
	}
	return lines
}
