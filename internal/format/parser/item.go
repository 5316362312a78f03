package parser

import (
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/format/credit"
	"changesite/internal/format/phrase"
	"changesite/internal/text/markdown"
)

// readItem reads a bullet with all that is nested in it.
func (b *blockReader) readItem(item []line) {
	own, children := splitChildren(item)
	if b.isLabel(own, children) {
		b.readLabel(own, children)
		return
	}
	for _, part := range b.cutAtCredits(item) {
		if b.section.Role == changelog.RoleDependencies && b.addDependency(part) {
			continue
		}
		if b.isNote(part) {
			b.addNote(part)
		} else {
			b.addProse(part)
		}
	}
}

func splitChildren(item []line) (own []line, children [][]line) {
	end := len(item)
	for i := end - 1; i > 0; i-- {
		if item[i].Kind == markdown.Item && item[i].Level <= item[0].Level+1 {
			children, end = append(children, item[i:end]), i
		}
	}
	slices.Reverse(children)
	return item[:end], children
}

// isLabel reports whether a bullet only gathers the notes below it.
func (b *blockReader) isLabel(own []line, children [][]line) bool {
	if len(children) == 0 || slices.ContainsFunc(own, hasPR) || b.opensWithPR(own) {
		return false
	}
	credited, regular := b.countCredits(children)
	text := noteText(own)
	switch {
	case b.generated && regular < 2, !b.section.Role.ListsNotes() && regular == 0:
		return false
	case credited == len(children) && credited > 1, regular == 0 && len(strings.Fields(text)) <= 4 && b.namesKind(text), b.isByline(own[0]):
		return true
	case phrase.IsScope(text) && !slices.ContainsFunc(children, isUncredited):
		return true
	case credited == 1:
		return b.labelsOneCredit(text, children)
	}
	return !b.generated && credited > 1
}

func isUncredited(item []line) bool {
	return !slices.ContainsFunc(item, func(l line) bool { return !l.credit.IsEmpty() })
}

// labelsOneCredit decides for a bullet with a single credited sub-bullet, which may as well be the end of its own note.
func (b *blockReader) labelsOneCredit(text string, children [][]line) bool {
	words := len(strings.Fields(text))
	if len(children) == 1 {
		return words <= 4 && !strings.HasSuffix(text, ".") && !phrase.RequiresAction(text)
	}
	return !b.generated && words <= 3 && !slices.ContainsFunc(children[len(children)-1], hasPR)
}

// namesKind reports whether text is a kind's name, such as "Bugfixes" or "Breaking changes".
// What stands under "Updated dependencies" is a list of packages, and not of notes.
func (b *blockReader) namesKind(text string) bool {
	m := b.meaningOf(text)
	return (m.kind != "" && m.kind != changelog.KindDependency || m.namedRole == changelog.RoleAction) && !b.generated
}

// countCredits returns how many items credit a PR, and how many also an author.
func (b *blockReader) countCredits(items [][]line) (credited, regular int) {
	for _, item := range items {
		if slices.ContainsFunc(item, hasPR) || b.opensWithPR(item) {
			credited++
		}
		if slices.ContainsFunc(item, hasRegularCredit) {
			regular++
		}
	}
	return credited, regular
}

func (b *blockReader) opensWithPR(item []line) bool {
	_, c := credit.CutLeading(noteText(item[:1]), b.Repository)
	return len(c.PRs) > 0
}

func (b *blockReader) readLabel(own []line, children [][]line) {
	text := noteText(own)
	label := &changelog.Section{
		Origin: b.origin(own[0].Line), Title: markdown.Parse(text), Label: true, Role: b.section.Role, Parent: b.section,
	}
	if label.Role == changelog.RoleNotes && (phrase.RequiresAction(text) || b.meaningOf(text).namedRole == changelog.RoleAction) {
		label.Role = changelog.RoleAction
	}
	inner := blockReader{releaseReader: b.releaseReader, section: label}
	if cited := strings.TrimSpace(b.footnotes.AddTo(text, own[0].Number)[len(text):]); cited != "" { // a title has no room for them
		inner.add(changelog.Block{Prose: &changelog.Prose{Text: cited, Body: b.Parse(cited)}})
	}
	for _, child := range children {
		inner.readItem(child)
	}
	inner.endProse()
	label.Blocks = inner.blocks
	b.add(changelog.Block{Section: label})
}

// cutAtCredits splits a bullet that has regular credits on several of its
// sub-bullets. In a generated release a credit ends its note; in older ones it
// ends the note's first line.
func (b *blockReader) cutAtCredits(item []line) [][]line {
	var parts [][]line
	start, cut, credited := 0, 0, false
	for i, l := range item {
		lostItsBullet := hasRegularCredit(l) && l.Indent() == 0 && i > 0 && hasRegularCredit(item[i-1])
		if (l.Kind == markdown.Item || lostItsBullet) && credited && (cut <= start || !b.generated) {
			cut = i
		}
		if hasRegularCredit(l) {
			if cut > start {
				parts, start = append(parts, item[start:cut]), cut
			}
			credited = true
		}
	}
	return append(parts, item[start:])
}

func (b *blockReader) isNote(item []line) bool {
	if b.section.Role == changelog.RoleDependencies && unchanged.MatchString(item[0].Text) {
		return false
	}
	if slices.ContainsFunc(item, hasRegularCredit) {
		return true
	}
	return b.section.Role.ListsNotes() && !isPointer(item) && !isFiller(item) && !b.isByline(item[0])
}

// isByline reports whether a bullet is the one that gave the release its date.
func (r *releaseReader) isByline(l line) bool { return l.Number == r.dateLine }

// isFiller reports whether a bullet only thanks people, or says that there is no change.
func isFiller(item []line) bool {
	if slices.ContainsFunc(item, hasPR) || slices.ContainsFunc(item[1:], func(l line) bool { return !l.IsBlank() }) {
		return false
	}
	text := bulletText(item[0].Line)
	return phrase.SaysNothing(text) || phrase.IsThanks(text)
}

// isPointer reports whether a bullet is only an address or a link within the changelog.
func isPointer(item []line) bool {
	text := strings.TrimPrefix(strings.TrimSpace(item[0].Text), "- ")
	start, label, address, isLink := credit.LastLink(text)
	if isLink && start == 0 && label == address {
		text = address
	}
	return isLink && start == 0 && strings.HasPrefix(address, "#") ||
		strings.HasPrefix(text, "http") && !strings.Contains(text, " ") && !hasPR(item[0]) && len(item) <= 2
}
