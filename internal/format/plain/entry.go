package plain

import (
	"regexp"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/format/heading"
	"changesite/internal/format/phrase"
	"changesite/internal/format/translate"
)

// habits is the style in which a file writes its entries.
type habits struct {
	unbulleted bool // text with no bullet is an entry too
	wraps      bool // a long entry wraps without indentation, so only a blank line ends it
	outline    bool // stars count the depth of a heading, as in Emacs
}

var (
	bullet = regexp.MustCompile(`^([-*+•·]|\*\)|o|\d{1,2}[.)]|[a-z][.)])(?: |$)`)
	// tag matches what opens an entry in place of a bullet: "#12" or "cli :".
	tag          = regexp.MustCompile(`^(?:#\d+\b|[\w/-]{2,20}(?: \w{2,12})? *: )`)
	outlineTitle = regexp.MustCompile(`^\*{2,4} +`)
	sectionTitle = regexp.MustCompile(`^(?:\[ *(\pL[^\[\]]*?) *\]|(\pL[^:]*):|[=#]+ +(.+?)[ =#]*)$`)
	bylineField  = regexp.MustCompile(`(?i)^(?:(?:release[ -])?date|released)\b.*\d`)
)

func bulletWidth(text string) int {
	if parts := bullet.FindStringSubmatch(text[:min(len(text), 4)]); parts != nil {
		return len(parts[1])
	}
	return 0
}

// habitsOf compares how often a block opens with a bullet and without, and how
// often a line reads on into the next.
func habitsOf(lines []textLine) habits {
	var count lineCount
	itemIndent := -1 // of the bullet that the line may belong to
	for i := 1; i < len(lines); i++ {
		l, above := lines[i], lines[i-1]
		switch {
		case l.IsBlank() || l.underlined:
		case outlineTitle.MatchString(l.Text):
			count.stars, itemIndent = count.stars+1, -1
		case bulletWidth(l.Bare()) > 0:
			count.bullets, itemIndent = count.bullets+1, l.Indent()
		case itemIndent >= 0 && (l.Indent() > itemIndent || !startsEntry(above, l)):
		case startsEntry(above, l):
			itemIndent = -1
			count.addStart(above, l)
		default:
			count.addLater(above, l)
		}
	}
	return habits{unbulleted: count.others > count.bullets, wraps: 3*count.wrapped > count.pairs, outline: count.stars > 0}
}

func startsEntry(above, l textLine) bool { return above.IsBlank() || tag.MatchString(l.Bare()) }

// lineCount is the evidence for a file's habits.
type lineCount struct {
	bullets, stars int
	others         int // entries with no bullet
	pairs, wrapped int // lines of text straight below another, and those that go on with it
}

// addStart counts a line with no bullet that starts a block.
func (c *lineCount) addStart(above, l textLine) {
	if !heading.HasVersionOrYear(l.Text) && !strings.HasSuffix(l.Text, ":") {
		c.others++
	}
	if !above.IsBlank() {
		c.pairs++
	}
}

// addLater counts a later line of such a block.
func (c *lineCount) addLater(above, l textLine) {
	switch {
	case l.Indent() == above.Indent():
		if c.pairs++; looksWrapped(above, l) {
			c.wrapped++
		} else {
			c.others++
		}
	case above.Indent() == 0 && heading.HasVersionOrYear(above.Text):
		c.others++
	}
}

// looksWrapped reports whether a line goes on from one that filled the width of a terminal.
func looksWrapped(above, l textLine) bool {
	return len(above.Text) > 55 && len(above.Text) <= 80 && startsLower(l.Bare())
}

// release translates the lines under a release's heading.
func (r reader) release(lines []textLine) []line {
	var out translate.Blocks
	text, done := textOf(lines), 0
	labels, labelLevel := r.labels(lines), releaseLevel+1
	for i := range lines {
		title, level := titleAt(lines, i)
		if level > 0 {
			// Labels stand beside a title that looks like them, and under any other. They never end a list of breaks.
			if labelLevel = level; !labels[i] || lines[i].underlined || phrase.Role(phrase.Of(title)) == changelog.RoleAction {
				labelLevel++
			}
		} else if labels[i] {
			title, level = strings.TrimSuffix(lines[i].Bare(), ":"), labelLevel
		}
		if level > 0 {
			out.Add(r.section(text[done:i]))
			out.Add(translate.Heading(text[i], level, Inline(title)))
			done = i + 1
		}
	}
	out.Add(r.section(text[done:]))
	return out.Lines
}

// maxSectionTitle is the length from which a line with no underline is no title of a section.
const maxSectionTitle = 50

// titleAt reads a line as the title of a section. The level is 0 if it is none.
func titleAt(lines []textLine, i int) (title string, level int) {
	const deepestIndent = 4
	l := lines[i]
	switch stars := outlineTitle.FindString(l.Text); {
	case l.IsBlank() || len(l.Text) > maxTitle:
		return "", 0
	case l.Indent() > deepestIndent:
		return indentedTitle(lines, i)
	case stars != "" && headsOutline(lines[i:]):
		return l.Text[len(stars):], releaseLevel + strings.Count(stars, "*") - 1
	case l.underlined:
		return l.Bare(), releaseLevel + 1
	}
	return markedTitle(lines, i)
}

// headsOutline tells a title that starts with stars from an entry that does.
func headsOutline(lines []textLine) bool {
	text := lines[0].Text
	return len(text) < maxSectionTitle && !strings.HasSuffix(text, ".") &&
		(endsBlock(lines) || namesSection(text) || bulletWidth(lines[1].Bare()) > 0)
}

func endsBlock(lines []textLine) bool { return len(lines) == 1 || lines[1].IsBlank() }

// markedTitle reads a line such as "[Fixes]", "Fixes:" or "== Fixes".
func markedTitle(lines []textLine, i int) (title string, level int) {
	parts := sectionTitle.FindStringSubmatch(lines[i].Bare())
	if parts == nil || len(lines[i].Bare()) >= maxSectionTitle {
		return "", 0
	}
	title = strings.Join(parts[1:], "")
	startsBlock, hasColon := i == 0 || lines[i-1].IsBlank(), parts[2] != ""
	if namesSection(title) && (startsBlock || !endsBlock(lines[i:])) || startsBlock && !hasColon {
		return title, releaseLevel + 1
	}
	return "", 0
}

// indentedTitle reads a line such as "Bug fixes:" in a release that is all indented, unless it is a part of an entry.
func indentedTitle(lines []textLine, i int) (title string, level int) {
	title, isLabel := strings.CutSuffix(lines[i].Bare(), ":")
	if !isLabel || i > 0 && !lines[i-1].IsBlank() || bulletWidth(title) > 0 || len(strings.Fields(title)) > 4 {
		return "", 0
	}
	if first := slices.IndexFunc(lines, func(l textLine) bool { return !l.IsBlank() }); lines[first].Indent() != lines[i].Indent() {
		return "", 0
	}
	return title, releaseLevel + 1
}

func namesSection(title string) bool {
	p := phrase.Of(title)
	return phrase.Kind(p) != "" || phrase.Role(p) != changelog.RoleNotes
}

// section translates the entries and prose under one title.
func (r reader) section(lines []line) []line {
	var out translate.Blocks
	for lines = translate.SkipBlank(lines); len(lines) > 0; lines = translate.SkipBlank(lines) {
		first := lines[0]
		var block []line
		switch stars := outlineTitle.FindString(first.Text); {
		case bylineField.MatchString(first.Bare()) && len(first.Bare()) < 50:
			out.Add(translate.Paragraph(lines[:1], Inline))
			lines = lines[1:]
		case stars != "":
			block, lines = r.item(lines, len(stars))
			out.AddItem("-", block)
		case bulletWidth(first.Bare()) > 0:
			block, lines = r.item(lines, first.Indent()+bulletWidth(first.Bare()))
			out.AddItem("-", block)
		case r.isEntry(lines):
			block, lines = r.entry(lines)
			out.AddItem("-", block)
		default:
			block, lines = r.paragraph(lines)
			out.Add(block)
		}
	}
	return out.Lines
}

// isEntry reports whether lines start with an entry that has no bullet. A line that leads into a list is none.
func (r reader) isEntry(lines []line) bool {
	first := lines[0]
	if startsNumbered(first) {
		return true
	}
	next := translate.SkipBlank(lines[1:])
	isLabel := strings.HasSuffix(first.Text, ":") && len(strings.Fields(first.Text)) <= 5
	leadsIn := isLabel && len(next) > 0 &&
		(next[0].Indent() > first.Indent() || next[0].Indent() == first.Indent() && bulletWidth(next[0].Bare()) > 0)
	return (r.unbulleted || r.outline && first.Indent() > 0) && !leadsIn && !strings.HasPrefix(first.Bare(), "```")
}

// entry translates an entry with no bullet, and all that is indented under it.
func (r reader) entry(lines []line) (body, rest []line) {
	first, end := lines[0], 1
	for ; end < len(lines); end++ {
		l, above := lines[end], lines[end-1]
		if l.IsBlank() || l.Indent() > first.Indent() {
			continue
		}
		isRemark := strings.ContainsAny(l.Bare()[:1], "([") && strings.ContainsAny(l.Text[len(l.Text)-1:], ")].") && !above.IsBlank()
		goesOn := r.wraps && !above.IsBlank() && bulletWidth(l.Bare()) == 0 && !outlineTitle.MatchString(l.Text) && !startsNumbered(l)
		if l.Indent() < first.Indent() || !goesOn && (!isRemark || strings.HasPrefix(first.Bare(), "[")) {
			break
		}
	}
	return r.text(translate.Outdent(lines[:end], first.Indent())), lines[end:]
}

func startsNumbered(l line) bool {
	return strings.HasPrefix(l.Bare(), "#") && tag.MatchString(l.Bare())
}

// item translates an entry whose text starts at the given column, after its bullet.
func (r reader) item(lines []line, column int) (body, rest []line) {
	oneLineEach := r.unbulleted && !r.wraps && !r.outline
	first, end := lines[0], 1
	for ; end < len(lines); end++ {
		l := lines[end]
		isNext := bulletWidth(l.Bare()) > 0 || outlineTitle.MatchString(l.Text) || startsNumbered(l) || oneLineEach
		if !l.IsBlank() && l.Indent() <= first.Indent() && (isNext || lines[end-1].IsBlank()) {
			break
		}
	}
	return r.text(translate.Hang(first, column, lines[1:end])), lines[end:]
}

// text translates paragraphs, bullets and indented code.
func (r reader) text(lines []line) []line {
	if lines = translate.Dedent(translate.SkipBlank(lines)); len(lines) == 0 || !r.Enter(lines[0].At) {
		return nil
	}
	defer r.Leave()
	r.habits = habits{}
	var out translate.Blocks
	for ; len(lines) > 0; lines = translate.SkipBlank(lines) {
		const codeIndent = 2
		first := lines[0]
		var block []line
		switch width := bulletWidth(first.Bare()); {
		case width > 0:
			block, lines = r.item(lines, first.Indent()+width)
			out.AddItem("-", block)
		case first.Indent() >= codeIndent && len(out.Lines) > 0 && strings.HasSuffix(out.Lines[len(out.Lines)-1].Text, ":"):
			block, lines = translate.CutIndented(lines, codeIndent-1)
			out.Add(translate.Fence("", block))
		default:
			block, lines = r.paragraph(lines)
			out.Add(block)
		}
	}
	return out.Lines
}

func (r reader) paragraph(lines []line) (block, rest []line) {
	if block, rest = translate.CutFenced(lines); block != nil {
		return block, rest
	}
	more, rest := translate.Cut(lines[1:], func(l line) bool {
		return l.IsBlank() || bulletWidth(l.Bare()) > 0 || strings.HasPrefix(l.Bare(), "```") || outlineTitle.MatchString(l.Text) ||
			r.unbulleted && strings.HasSuffix(lines[0].Text, ":") || r.unbulleted && startsNumbered(l)
	})
	return translate.Paragraph(lines[:1+len(more)], Inline), rest
}
