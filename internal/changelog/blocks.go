package changelog

import (
	"slices"
	"strings"

	"changesite/internal/diag"
	"changesite/internal/markdown"
)

// line is a line of a section, with the credit that ends it.
type line struct {
	markdown.Line
	credit credit
	bare   string // Text without the credit
}

// blockReader turns the lines of one section into its blocks.
type blockReader struct {
	*releaseReader
	section *Section
	blocks  []Block
	prose   []markdown.Line // waiting to become one block
}

func (r *releaseReader) readBlocks(section *Section) {
	b := blockReader{releaseReader: r, section: section}
	for rest := r.creditLines(section); len(rest) > 0; {
		n := r.blockLength(rest)
		switch block := rest[:n]; {
		case block[0].Kind == markdown.Item && !b.isStep(block[0]):
			b.readItem(block)
		case block[0].Kind == markdown.BlockStart && !block[0].Code && slices.ContainsFunc(block, hasRegularCredit):
			b.addNote(block)
		default:
			b.addProse(block)
		}
		rest = rest[n:]
	}
	b.endProse()
	section.Blocks, section.lines = append(b.blocks, section.Blocks...), nil
}

// creditLines finds the credit of each line, after putting together credits
// that wrap and taking apart notes that ran together.
func (r *releaseReader) creditLines(section *Section) []line {
	lines := slices.Grow(r.scratch[:0], len(section.lines))
	for _, l := range section.lines {
		if n := len(lines); n > 0 && !lines[n-1].IsBlank() && !lines[n-1].Code && r.isOnlyCredit(l) {
			lines[n-1].Text += " " + strings.TrimSpace(l.Text)
			continue
		}
		for !l.Code && strings.Contains(l.Text, "* ") {
			first, second, found := strings.Cut(l.Text, "))* ")
			if _, c := cutCredit(first+"))", r.repository); !found || !c.isRegular() {
				break
			}
			l.Text = first + "))"
			lines = append(lines, line{Line: l})
			l.Text, l.Kind, l.Level = "- "+second, markdown.Item, 1
		}
		lines = append(lines, line{Line: l})
	}
	for i := range lines {
		l := &lines[i]
		if l.IsBlank() {
			continue
		}
		l.bare, l.credit = cutCredit(l.Text, r.repository)
		if l.Code && !l.credit.isRegular() {
			l.bare, l.credit = l.Text, credit{}
		}
	}
	r.scratch = lines
	return lines
}

func (r *releaseReader) isOnlyCredit(l markdown.Line) bool {
	text := strings.TrimLeft(l.Text, " ")
	if l.Kind != markdown.Continuation || l.Code || text == "" || !strings.ContainsAny(text[:1], "([@#") {
		return false
	}
	text, sigs := cutSIGTag(text)
	tokens, before := lastTokens(text, r.repository)
	c := creditOf(tokens)
	return before == "" && (!c.isEmpty() || sigs != nil)
}

func hasRegularCredit(l line) bool { return l.credit.isRegular() }

func hasPR(l line) bool { return len(l.credit.prs) > 0 }

func startsBlock(l line) bool {
	return l.Kind == markdown.BlockStart || l.Kind == markdown.Rule || l.Kind == markdown.Item && l.Level == 1
}

// blockLength returns how many lines the first top-level block has. A bullet
// keeps later paragraphs that are indented too little for CommonMark, and those
// that lead to its credit.
func (r *releaseReader) blockLength(lines []line) int {
	end := nextBlock(lines, 0)
	if lines[0].Kind != markdown.Item {
		return end
	}
	for end < len(lines) && lines[end].Kind == markdown.BlockStart && lines[end].Indent() > lines[0].Indent() {
		end = nextBlock(lines, end)
	}
	if slices.ContainsFunc(lines[:end], hasPR) {
		return end
	}
	// krel indents urgent notes and their sub-bullets alike.
	flattened := r.generated && lines[0].Indent() > 0
	for start := end; start < len(lines) && (flattened || lines[start].Kind == markdown.BlockStart); {
		next := nextBlock(lines, start)
		if slices.ContainsFunc(lines[start:next], hasRegularCredit) {
			return next
		}
		start = next
	}
	return end
}

func nextBlock(lines []line, start int) int {
	if i := slices.IndexFunc(lines[start+1:], startsBlock); i >= 0 {
		return start + 1 + i
	}
	return len(lines)
}

// isStep reports whether item goes on a numbered list that prose has introduced.
func (b *blockReader) isStep(item line) bool {
	numbered := markdown.MarkerWidth(strings.TrimLeft(item.Text, " ")) > 1
	return numbered && !hasPR(item) && slices.ContainsFunc(b.prose, hasText)
}

// readItem reads a bullet with all that is nested in it.
func (b *blockReader) readItem(item []line) {
	own, children := splitChildren(item)
	if b.isLabel(own, children) {
		b.readLabel(own, children)
		return
	}
	for _, part := range b.cutAtCredits(item) {
		if b.section.Role == RoleDependencies && b.addDependency(part) {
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
	if len(children) == 0 || slices.ContainsFunc(own, hasPR) {
		return false
	}
	credited, regular := 0, 0
	for _, child := range children {
		if slices.ContainsFunc(child, hasPR) {
			credited++
		}
		if slices.ContainsFunc(child, hasRegularCredit) {
			regular++
		}
	}
	text := noteText(own)
	length := len(strings.Fields(text))
	switch {
	case b.generated && regular < 2, b.section.Role >= RoleProse && regular == 0:
		return false
	case credited == len(children) && credited > 1:
		return true
	case len(children) == 1:
		return credited == 1 && length <= 4 && !strings.HasSuffix(text, ".") && !requiresAction(text)
	}
	return !b.generated && (credited > 1 || credited == 1 && length <= 3 && !slices.ContainsFunc(children[len(children)-1], hasPR))
}

func (b *blockReader) readLabel(own []line, children [][]line) {
	text := noteText(own)
	label := &Section{Origin: b.origin(own[0].Line), Title: markdown.Parse(text), Label: true, Role: b.section.Role, Parent: b.section}
	if label.Role == RoleNotes && requiresAction(text) {
		label.Role = RoleAction
	}
	inner := blockReader{releaseReader: b.releaseReader, section: label}
	for _, child := range children {
		inner.readItem(child)
	}
	inner.endProse()
	label.Blocks = inner.blocks
	b.add(Block{Section: label})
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
	if b.section.Role == RoleDependencies && unchanged.MatchString(item[0].Text) {
		return false
	}
	if slices.ContainsFunc(item, hasRegularCredit) {
		return true
	}
	return b.section.Role < RoleProse && !isPointer(item)
}

// isPointer reports whether a bullet is only an address or a link within the changelog.
func isPointer(item []line) bool {
	text := strings.TrimPrefix(strings.TrimSpace(item[0].Text), "- ")
	start, _, address, isLink := lastLink(text)
	return isLink && start == 0 && strings.HasPrefix(address, "#") ||
		strings.HasPrefix(text, "http") && !strings.Contains(text, " ") && !hasPR(item[0]) && len(item) <= 2
}

func (b *blockReader) addDependency(item []line) bool {
	d, ok := readDependency(b.section.Name(), item[0].Text)
	if !ok || slices.ContainsFunc(item[1:], func(l line) bool { return !l.IsBlank() }) {
		return false
	}
	b.endProse()
	if n := len(b.blocks); n == 0 || b.blocks[n-1].Dependencies == nil {
		b.blocks = append(b.blocks, Block{})
	}
	last := &b.blocks[len(b.blocks)-1]
	last.Dependencies = append(last.Dependencies, d)
	return true
}

func (b *blockReader) addNote(lines []line) {
	size := 0
	for _, l := range lines {
		size += len(l.Text)
	}
	if size > markdown.MaxNoteSize {
		b.problems = append(b.problems, diag.Errorf(b.origin(lines[0].Line).Position(), "the note passes the limit of %d KiB", markdown.MaxNoteSize>>10).
			WithHint("Split it into several notes."))
		return
	}
	if note := b.readNote(lines); note != nil {
		note.Section = b.section
		b.add(Block{Note: note})
	}
}

func (b *blockReader) add(block Block) {
	b.endProse()
	b.blocks = append(b.blocks, block)
}

func (b *blockReader) addProse(lines []line) {
	for _, l := range lines {
		if len(b.prose) > 0 || !l.IsBlank() {
			b.prose = append(b.prose, l.Line)
		}
	}
}

func (b *blockReader) endProse() {
	if text := proseText(b.prose); text != "" {
		b.blocks = append(b.blocks, Block{Prose: &Prose{Text: text, Body: b.texts.get(text)}})
	}
	b.prose = b.prose[:0]
}
