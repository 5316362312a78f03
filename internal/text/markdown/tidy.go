package markdown

import (
	"regexp"
	"strings"

	"changesite/internal/diag"
)

// Lines reads a document, forgiving common slips, and says what each line is.
//
// Every line keeps its number. What a reader never sees is blanked: front
// matter, comments, link definitions and tags that only wrap. So is a generated
// table of contents. The rest is made uniform: ATX headings, "-" bullets, spaces
// for tabs, and inline links.
func Lines(file, text string) ([]Line, diag.List) {
	t := newTidier(file, strings.Split(text, "\n"))
	t.dropGeneratedContents(text)
	body := t.skipFrontMatter()
	t.lines, t.numbers, t.problems = WithoutComments(file, t.lines)
	for i := body; i < len(t.lines); i++ {
		t.lines[i] = tidySpace(t.lines[i])
		t.tidyUnderline(i)
		if end, ok := t.fencedBlock(i); ok {
			i = end
			continue
		}
		if end, ok := t.preBlock(i); ok {
			i = end
			continue
		}
		t.tidyLine(i)
	}
	t.dropSplitQuotes()
	t.inlineReferences()
	lines := Outline(t.lines)
	for i := range lines {
		lines[i].Number = t.numbers[i]
	}
	for _, ends := range t.folds {
		lines[ends[0]].fold, lines[ends[1]].fold = foldSummary, foldClose
	}
	return lines, t.problems
}

type tidier struct {
	file       string
	lines      []string
	numbers    []int    // of each line in the file, or nil while none is missing
	code       []bool   // for each line, whether it is fenced
	openFences int      // how many fences were left open
	inItem     bool     // the line is in a bullet
	inDetails  bool     // that bullet has opened a <details>
	inWrapper  bool     // a tag was blanked since the last blank line
	margin     int      // that tag's indentation
	openFolds  []int    // for each <details> that is open outside a bullet, the line of its summary
	folds      [][2]int // the lines of the summary and the end of each that was closed
	problems   diag.List
}

func newTidier(file string, lines []string) *tidier {
	return &tidier{file: file, lines: lines, code: make([]bool, len(lines))}
}

var generatedContents = regexp.MustCompile(`(?i)<!-- *(?:BEGIN MUNGE: GENERATED_TOC|START doctoc|toc) [^>]*>`)

// dropGeneratedContents blanks a table of contents that a tool keeps between comments.
func (t *tidier) dropGeneratedContents(text string) {
	at := generatedContents.FindStringIndex(text[:min(len(text), 1200)])
	if at == nil {
		return
	}
	opening := text[:at[1]]
	kept := len(opening) - strings.LastIndexByte(opening, '\n') - 1 // of the comment's last line
	for i := strings.Count(opening, "\n"); i < len(t.lines); i, kept = i+1, 0 {
		if entry := t.lines[i][kept:]; strings.TrimSpace(entry) != "" && !strings.Contains(entry, "](#") {
			return
		}
		t.lines[i] = t.lines[i][:kept]
	}
}

var frontMatterKey = regexp.MustCompile(`^[\w-]+\s*[:=]`)

// skipFrontMatter blanks YAML or TOML front matter, and returns the line after it.
func (t *tidier) skipFrontMatter() int {
	start := 0
	for start < len(t.lines) && strings.TrimSpace(t.lines[start]) == "" {
		t.lines[start] = ""
		start++
	}
	if start+1 >= len(t.lines) {
		return start
	}
	mark := strings.TrimSpace(t.lines[start])
	if mark != "---" && mark != "+++" {
		return start
	}
	hasKey := false
	for i := start + 1; i < len(t.lines) && !endsFrontMatter(t.lines[i], hasKey); i++ {
		line := strings.TrimSpace(t.lines[i])
		if hasKey && (line == mark || line == "...") {
			clear(t.lines[:i+1])
			return i + 1
		}
		hasKey = hasKey || frontMatterKey.MatchString(line)
		if !hasKey && line != "" && !strings.HasPrefix(line, "#") {
			break
		}
	}
	return start
}

// endsFrontMatter reports whether a line heads a release, so that the mark above it was a rule.
// Among keys, a line with one "#" is a comment.
func endsFrontMatter(line string, afterKey bool) bool {
	return isReleaseLike(line) && (!afterKey || strings.HasPrefix(line, "##"))
}

// colorCode matches what a terminal leaves in text that was piped into a file.
var colorCode = regexp.MustCompile(`\x1b\[[\d;]*m`)

// DropColorCodes returns text without a terminal's codes for colours.
func DropColorCodes(text string) string {
	if !strings.Contains(text, "\x1b") { // saves 48 ms on the Kubernetes changelogs
		return text
	}
	return colorCode.ReplaceAllString(text, "")
}

func tidySpace(line string) string {
	line = strings.TrimRight(DropColorCodes(line), " \t\f")
	if !strings.Contains(line, "\t") {
		return line
	}
	rest := strings.TrimLeft(line, " \t")
	return expandTabs(line[:len(line)-len(rest)]) + strings.ReplaceAll(rest, "\t", " ")
}

func expandTabs(indent string) string {
	width := 0
	for _, c := range indent {
		width++
		if c == '\t' {
			width += (4 - width%4) % 4
		}
	}
	return strings.Repeat(" ", width)
}

func (t *tidier) position(i int) diag.Position {
	if t.numbers == nil {
		return diag.Position{File: t.file, Line: i + 1}
	}
	return diag.Position{File: t.file, Line: t.numbers[i]}
}

func (t *tidier) warn(i int, message, hint string) {
	t.problems = append(t.problems, diag.Warningf(t.position(i), "%s", message).WithHint("%s", hint))
}

var underlineLevels = map[byte]string{'=': "# ", '-': "## ", '~': "### ", '^': "#### "}

// tidyUnderline makes an underlined title an ATX heading, even straight after a
// list, where CommonMark would take it for part of the last item.
func (t *tidier) tidyUnderline(i int) {
	if t.underlinesSplitTitle(i) {
		t.lines[i-2], t.lines[i] = "## "+strings.TrimSpace(t.lines[i-2]), ""
		return
	}
	if !t.underlinesTitle(i) {
		return
	}
	if i > 1 && t.lines[i-2] == t.lines[i] {
		t.lines[i-2] = "" // an overline
	}
	mark := strings.TrimSpace(t.lines[i])[0]
	t.lines[i-1], t.lines[i] = underlineLevels[mark]+strings.TrimSpace(t.lines[i-1]), ""
}

var indentedVersion = regexp.MustCompile(`^ {2,3}v?\d+\.\d+\.\d\S*(?: [^\pL]*)?$`)

// underlinesSplitTitle reports whether line i is what a formatter leaves of an underlined version
// after a list: it indents the version as a paragraph of the last item, and sets the dashes apart.
func (t *tidier) underlinesSplitTitle(i int) bool {
	return i > 2 && t.lines[i] == "---" && t.lines[i-1] == "" && t.lines[i-3] == "" && !t.code[i-2] &&
		indentedVersion.MatchString(t.lines[i-2])
}

func (t *tidier) underlinesTitle(i int) bool {
	underline := strings.TrimSpace(t.lines[i])
	if i == 0 || len(underline) < 2 || underlineLevels[underline[0]] == "" || strings.Trim(underline, underline[:1]) != "" {
		return false
	}
	above := t.lines[i-1]
	startsBlock := i == 1 || t.lines[i-2] == "" || t.lines[i-2] == t.lines[i]
	atMargin := indentOf(t.lines[i]) <= 1 && (indentOf(above) == 0 || startsBlock)
	return atMargin && !t.code[i-1] && suitsTitle(underline, strings.TrimSpace(above))
}

// maxTitle is the length past which a line above dashes is taken for a sentence.
const maxTitle = 120

// suitsTitle tells an underline from a rule after a sentence, and from a fence.
func suitsTitle(underline, title string) bool {
	switch {
	case strings.Trim(title, "-=") == "", title[0] == '#', title[0] == '>', MarkerWidth(title) > 0:
		return false
	case underline[0] == '-':
		return len(title) <= maxTitle && !strings.HasSuffix(title, ".") || strings.Contains(title, "](")
	case underline[0] == '=':
		return true
	}
	return len(underline) >= max(len(title)-1, 4)
}

var (
	otherBullet  = regexp.MustCompile(`^( *)(?:[•·◦▪▫‣●○■⁃∙] *|[–—] +)`)
	tightHeading = regexp.MustCompile(`^(#{2,6})\p{Zs}*([\pL\d\[])|^(#)\p{Zs}*(\[?v?\d+\.\d)`)
	// strayRelease is a release's heading that a stray space would put inside the bullet above it.
	strayRelease = regexp.MustCompile(`^ {1,3}#{1,3} \[?v?\d+\.\d+\.\d\S*(?: [^\pL].*)?$`)
)

// tidyMarkers rewrites other ways to mark a bullet or a heading. Going by the
// first character saves 880 ms on the Kubernetes changelogs.
func tidyMarkers(line string) string {
	rest := strings.TrimLeft(line, " ")
	switch {
	case rest == "":
		return ""
	case rest[0] >= 0x80:
		return otherBullet.ReplaceAllString(line, "$1- ")
	case rest[0] == '#' && !strings.HasPrefix(strings.TrimLeft(rest, "#"), " "):
		return tightHeading.ReplaceAllString(line, "$1$3 $2$4")
	case rest[0] == '#' && rest != line && strayRelease.MatchString(line):
		return rest
	case rest[0] == '<':
		return tidyTags(line)
	case (rest[0] == '*' || rest[0] == '+') && MarkerWidth(rest) == 1 && strings.Trim(rest, "* ") != "":
		return line[:len(line)-len(rest)] + "-" + rest[1:]
	}
	return line
}
