package parser

import (
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/diag"
	"changesite/internal/format/phrase"
	"changesite/internal/text/markdown"
)

// blockReader turns the lines of one section into its blocks.
type blockReader struct {
	*releaseReader
	section *changelog.Section
	blocks  []changelog.Block
	prose   []markdown.Line // waiting to become one block
	// inSentence is set while bullets finish a sentence such as "This applies when:".
	inSentence bool
}

// readBlocks reads a section, and those below it.
func (r *releaseReader) readBlocks(section *node) {
	b := blockReader{releaseReader: r, section: section.Section, prose: r.proseScratch}
	lines := r.creditLines(section.lines)
	isEntry := r.paragraphEntries(section, lines)
	for rest := lines; len(rest) > 0; {
		n := r.blockLength(rest)
		switch block := rest[:n]; {
		case block[0].Kind == markdown.Item && !b.isStep(block[0]) && !b.isCondition(block):
			b.readItem(block)
		case section.Role.ListsNotes() && isNoteTable(block):
			b.readNoteTable(block)
		case isParagraph(block[0]) && (slices.ContainsFunc(block, hasRegularCredit) || isEntry(block)):
			b.addNote(block)
		default:
			b.addProse(block)
		}
		b.followSentence(rest[:n])
		rest = rest[n:]
	}
	b.endProse()
	r.proseScratch = b.prose
	headsEntries := r.headsEntries(section)
	for _, child := range section.children {
		if child.mayBeEntry() && (headsEntries || r.isCredited(child)) {
			b.addNote(r.creditLines(child.asBullet()))
		} else {
			r.readBlocks(child)
			b.add(changelog.Block{Section: child.Section})
		}
	}
	section.Blocks = b.blocks
}

func isParagraph(l line) bool { return l.Kind == markdown.BlockStart && !l.Code }

func startsBlock(l line) bool {
	return l.Kind == markdown.BlockStart || l.Kind == markdown.Rule || l.Kind == markdown.Item && l.Level == 1
}

// maxLookahead is how many lines may lie between a bullet and a credit that CommonMark sets apart.
const maxLookahead = 200

// blockLength returns how many lines the first top-level block has. A bullet
// keeps later paragraphs that are indented too little for CommonMark, pictures
// before the next bullet, and paragraphs that lead to its credit.
func (r *releaseReader) blockLength(lines []line) int {
	end := nextBlock(lines, 0)
	if lines[0].Kind != markdown.Item {
		return end
	}
	for end < len(lines) && lines[end].Kind == markdown.BlockStart && lines[end].Indent() > lines[0].Indent() {
		end = nextBlock(lines, end)
	}
	if end = pastPictures(lines, end); slices.ContainsFunc(lines[:end], hasPR) {
		return end
	}
	// krel indents urgent notes and their sub-bullets alike.
	flattened := r.generated && lines[0].Indent() > 0
	for start := end; start < min(len(lines), end+maxLookahead) && (flattened || lines[start].Kind == markdown.BlockStart); {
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

// isCondition reports whether a bullet finishes the sentence before its list, and so is no change.
func (b *blockReader) isCondition(item []line) bool {
	return b.inSentence && !slices.ContainsFunc(item, hasPR)
}

// followSentence notes whether the next bullet goes on with a sentence. A blank line ends such a list.
func (b *blockReader) followSentence(block []line) {
	if !isParagraph(block[0]) {
		b.inSentence = b.inSentence && isItem(block[0].Line) && !block[len(block)-1].IsBlank()
		return
	}
	for _, l := range block {
		if !l.IsBlank() {
			b.inSentence = phrase.LeadsToConditions(l.Text)
		}
	}
}

func (b *blockReader) addDependency(item []line) bool {
	d, ok := readDependency(b.section.Name(), item[0].Text)
	if !ok || slices.ContainsFunc(item[1:], func(l line) bool { return !l.IsBlank() }) {
		return false
	}
	b.endProse()
	if n := len(b.blocks); n == 0 || b.blocks[n-1].Dependencies == nil {
		b.blocks = append(b.blocks, changelog.Block{})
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
		at := b.origin(lines[0].Line).Position()
		b.Problems = append(b.Problems, diag.Errorf(at, "the note is over the limit of %d KiB", markdown.MaxNoteSize>>10).
			WithHint("Split it into several notes."))
		return
	}
	if note := b.readNote(lines); note != nil {
		note.Section = b.section
		b.add(changelog.Block{Note: note})
	}
}

func (b *blockReader) add(block changelog.Block) {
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
	markdown.Refold(b.prose)
	if text := strings.TrimSuffix(proseText(b.prose), "\n"); text != "" {
		text = b.footnotes.AddTo(text, b.prose[0].Number)
		b.blocks = append(b.blocks, changelog.Block{Prose: &changelog.Prose{Text: text, Body: b.Parse(text)}})
	}
	b.prose = b.prose[:0]
}
