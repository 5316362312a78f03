package markdown

import (
	"regexp"
	"slices"
	"strings"

	"changesite/internal/diag"
)

// StripComments returns Markdown without the text that its author hid.
func StripComments(text string) string {
	lines, _, _ := WithoutComments("", strings.Split(text, "\n"))
	return strings.Join(lines, "\n")
}

// WithoutComments returns the lines of a Markdown file without the text that its
// author hid. A comment that is shown as code stays.
//
// A comment in the middle of a sentence may span lines, which are then joined.
// So numbers has the original number of each line that is returned, from 1.
func WithoutComments(file string, lines []string) (kept []string, numbers []int, problems diag.List) {
	c := commentCutter{
		tidier: newTidier(file, slices.Clone(lines)),
		isMDX:  strings.HasSuffix(file, ".mdx"), unclosed: map[string]bool{},
	}
	kept, numbers = make([]string, 0, len(lines)), make([]int, 0, len(lines))
	for i := 0; i < len(lines); {
		end, isCode := c.codeAt(i)
		if isCode {
			for ; i <= end; i++ {
				c.code[i] = true
				kept, numbers = append(kept, c.lines[i]), append(numbers, i+1)
			}
			continue
		}
		c.cutDefinition(i)
		next := c.cutComments(i)
		kept, numbers = append(kept, c.lines[i]), append(numbers, i+1)
		i = next
	}
	return kept, numbers, c.problems
}

// commentCutter removes comments from lines, from the top down.
type commentCutter struct {
	*tidier
	isMDX   bool
	margins []int // the column of the text of each list item that is open
	spanEnd place // where the last code span ends, which may be on a later line

	// These keep a search that failed from being made again, which would take quadratic time.
	unclosed   map[string]bool // the closing marks that no later line has
	strayUntil int             // above this line, a comment that starts mid-sentence has no end
	textUntil  int             // above this line, indented text is no code
}

// place is an offset in a line.
type place struct{ line, offset int }

// commentSyntax is a pair of marks that hide the text between them.
type commentSyntax struct{ opener, closer string }

var (
	htmlComment = commentSyntax{"<!--", "-->"}
	mdxComment  = commentSyntax{"{/*", "*/}"}
	// blockComments are those of MDX, Liquid and kramdown. In a sentence, such a mark
	// is more likely its subject. So there it must be closed on the same line, and
	// that of MDX counts only in an MDX file.
	blockComments = []commentSyntax{
		mdxComment, {"{% comment %}", "{% endcomment %}"}, {"{%- comment -%}", "{%- endcomment -%}"}, {"{::comment}", "{:/comment}"},
	}
)

// contentStart returns the offset of a line's text, after its indentation, bullets and quote marks.
func contentStart(line string) int {
	rest := strings.TrimLeft(line, " \t>")
	for width := MarkerWidth(rest); width > 0; width = MarkerWidth(rest) {
		rest = strings.TrimLeft(rest[width:], " \t>")
	}
	return len(line) - len(rest)
}

// cutComments removes the comments that start on line i, and returns the next line to read.
func (c *commentCutter) cutComments(i int) (next int) {
	at := place{line: i}
	if c.spanEnd.line > i {
		return i + 1
	} else if c.spanEnd.line == i {
		at = c.spanEnd
	}
	var kept strings.Builder
	done, startsBlock := 0, true
	for {
		start, syntax, found := c.nextOpener(at)
		if !found {
			break
		}
		before := c.lines[at.line][done:start.offset]
		startsBlock = startsBlock && contentStart(before) == len(before)
		end, hides := c.commentEnd(start, syntax, startsBlock)
		if !hides {
			at.offset = start.offset + len(syntax.opener)
			continue
		}
		kept.WriteString(before)
		if kept.Len() == 0 && end.line > i {
			clear(c.lines[i:end.line]) // what follows it keeps its own line
			c.lines[end.line] = strings.TrimSpace(c.lines[end.line][end.offset:])
			c.spanEnd = place{}
			return i + 1
		}
		if after := c.lines[end.line][end.offset:]; kept.Len() == 0 || strings.HasSuffix(kept.String(), " ") {
			end.offset += indentOf(after)
		}
		at, done = end, end.offset
	}
	if at.line > i || done > 0 {
		c.lines[i] = strings.TrimRight(kept.String()+c.lines[at.line][done:], " ")
	}
	return at.line + 1
}

// nextOpener finds the next comment on a line, past code spans and escaped marks.
func (c *commentCutter) nextOpener(from place) (place, commentSyntax, bool) {
	line := c.lines[from.line]
	for at := from; at.line == from.line; {
		skip := strings.IndexAny(line[at.offset:], "<{`\\")
		if skip < 0 {
			break
		}
		at.offset += skip
		if syntax, ok := c.syntaxAt(line, at.offset); ok {
			return at, syntax, true
		}
		switch line[at.offset] {
		case '`':
			at = c.pastCodeSpan(at)
			c.spanEnd = at
		case '\\':
			at.offset = min(at.offset+2, len(line))
		default:
			at.offset++
		}
	}
	return place{}, commentSyntax{}, false
}

func (c *commentCutter) syntaxAt(line string, offset int) (commentSyntax, bool) {
	rest := line[offset:]
	if strings.HasPrefix(rest, htmlComment.opener) {
		return htmlComment, true
	}
	for _, syntax := range blockComments {
		if strings.HasPrefix(rest, syntax.opener) {
			inSentence := c.isMDX
			if syntax != mdxComment {
				inSentence = strings.Contains(rest, syntax.closer) && syntax.mayGoOn(rest[len(syntax.opener):])
			}
			return syntax, inSentence || contentStart(line) == offset
		}
	}
	return commentSyntax{}, false
}

// commentEnd returns the place after the comment that opens at start. It reports
// false if the opening mark is only text, as in "Escape <!-- in titles".
func (c *commentCutter) commentEnd(start place, syntax commentSyntax, startsBlock bool) (end place, hides bool) {
	end, closed := c.closerAfter(start, syntax, startsBlock)
	switch {
	case !closed && startsBlock:
		// A forge hides the rest of the file. Stopping at a heading saves the older releases.
		last := start.line
		for last+1 < len(c.lines) && !c.startsHeading(last+1) {
			last++
		}
		c.warn(start.line, "this comment is never closed, so the text up to the next heading is left out", "End it with "+syntax.closer+".")
		return place{last, len(c.lines[last])}, true
	case closed && c.swallowsRelease(start, end, syntax):
		c.warn(start.line, "this comment is not closed, so it hides the releases up to the end of a later comment",
			"End it with "+syntax.closer+".")
	case closed && !startsBlock && slices.ContainsFunc(c.lines[start.line+1:end.line+1], startsOuterBlock):
		c.warn(start.line, "this comment starts in a sentence and hides later notes or headings",
			"Start it on a line of its own. If it is not a comment, put "+syntax.opener+" in backticks.")
	}
	return end, closed
}

// swallowsRelease reports whether a comment runs over a release's heading, and then into another comment.
func (c *commentCutter) swallowsRelease(start, end place, syntax commentSyntax) bool {
	inside := c.lines[start.line+1 : end.line+1]
	release := slices.IndexFunc(inside, isReleaseLike)
	return release >= 0 && strings.Contains(strings.Join(inside[release:len(inside)-1], "\n")+c.lines[end.line][:end.offset], syntax.opener)
}

// closerAfter returns the place after a comment's closing mark. Once the note is
// over in which a comment began mid-sentence, a mark that belongs to another
// comment or to code does not close it.
func (c *commentCutter) closerAfter(start place, syntax commentSyntax, startsBlock bool) (place, bool) {
	if c.unclosed[syntax.closer] || !startsBlock && start.line < c.strayUntil {
		return place{}, false
	}
	from, noteEnd := start.offset+len("<!"), 0 // "<!-->" is a whole comment
	for i := start.line; i < len(c.lines); i, from = i+1, 0 {
		line := c.lines[i][from:]
		if noteEnd == 0 && !startsBlock && i > start.line && startsOuterBlock(line) {
			noteEnd = i
		}
		if noteEnd > 0 && !syntax.mayGoOn(line) {
			c.strayUntil = noteEnd
			return place{}, false
		}
		if at := strings.Index(line, syntax.closer); at >= 0 {
			return place{i, from + at + len(syntax.closer)}, true
		}
	}
	c.unclosed[syntax.closer] = true
	return place{}, false
}

// mayGoOn is false of a line whose first mark opens another comment or is in a code span.
func (s commentSyntax) mayGoOn(line string) bool {
	before, _, closes := strings.Cut(line, s.closer)
	if at := strings.Index(line, s.opener); at >= 0 && at < len(before) {
		return false
	}
	return !closes || strings.Count(before, "`")%2 == 0
}

// startsOuterBlock reports whether a line is a heading or a bullet at the margin.
func startsOuterBlock(line string) bool { return isATXHeading(line) || MarkerWidth(line) > 0 }

func isATXHeading(line string) bool {
	return strings.HasPrefix(line, "##") || strings.HasPrefix(line, "# ")
}

func (c *commentCutter) startsHeading(i int) bool {
	return isATXHeading(c.lines[i]) || i+1 < len(c.lines) && c.underlinesTitle(i+1)
}

// definitionComment matches a link definition that is written to hide its label
// or title, as "[comment]: <> (text)" and "[//]: # 'text'" are.
var definitionComment = regexp.MustCompile(`\A(?:\[[^\[\]]+\]:\s*(?:<>|[#:/_.-]+)|(?i:\[(?://|#|comment)\]):\s*\S+)` +
	`(?:\s*(?:\((?s:.*?)\)|"(?s:.*?)"|'(?s:.*?)'))?[ \t]*(?:\n|\z)|\A\[//\]:.*|\A(?i:\[comment\]): *(?:<>|#).*`)

// maxWrap is how many lines a code span or a link definition may take.
const maxWrap = 50

// cutDefinition removes the link definition that starts on line i, if it serves as a comment.
func (c *commentCutter) cutDefinition(i int) {
	line := c.lines[i]
	start := contentStart(line)
	label, opens := strings.CutPrefix(line[start:], "[")
	if _, after, closes := strings.Cut(label, "]"); !opens || closes && !strings.HasPrefix(after, ":") {
		return
	}
	end := i + 1
	for end < min(len(c.lines), i+maxWrap) && continuesParagraph(c.lines[end]) {
		end++
	}
	comment := definitionComment.FindString(strings.Join(c.lines[i:end], "\n")[start:])
	comment = strings.TrimRight(comment, " \t\n")
	// "[1.0]: #" may be the address of a link, and goes with the other definitions.
	if comment == "" || start == 0 && strings.HasSuffix(comment, "]: #") && !strings.Contains(comment, "\n") {
		return
	}
	clear(c.lines[i : i+1+strings.Count(comment, "\n")])
	c.lines[i] = strings.TrimRight(line[:start], " \t")
}
