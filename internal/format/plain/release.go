package plain

import (
	"regexp"
	"slices"
	"strings"

	"changesite/internal/collect"
	"changesite/internal/format/heading"
)

// start is a line that may head a release.
type start struct {
	heading.Heading
	index    int
	title    string // Markdown
	shape    string // its indentation, its bullet and the words before its version
	setApart bool   // by a blank line above or a rule below
}

var (
	// markdownOnly matches what nobody writes in plain text.
	markdownOnly = regexp.MustCompile(`(?m)\A---\n\w+:|^<!--|^\[(?://|comment)\]: |^\[[^\[\]\n]+\]: http|^\[v?\d[^\[\]\n]*\]\(`)
	ornament     = regexp.MustCompile(`^(?:[-*+=#~]+ +)?(.*?)(?: +[-*=#~]{2,}|:)?$`)
	// announcement matches the words before the version in "Noteworthy changes in release 9.1".
	announcement = regexp.MustCompile(`(?i)^(?:(?:[\w-]+ ){0,3}(?:changes|changed|new|news|features|notes|fixes) ` +
		`(?:in|for|of|with|from|between) (?:[\pL][\w.+-]* ){0,4}?` +
		`(?:[\w-]*\d\.\d\S* (?:\([^()]*\) )?(?:to|and) (?:\pL[\w+-]* )?)?|this is )` +
		`(?:(?:release|version) |\pL[\w+]*-)?(v?\d+\.\d.*)$`)
	// spanEnd matches the rest of "Notes for versions 1.0 (2020-01-31) through 2.0".
	spanEnd = regexp.MustCompile(`^\W*(?:through|to|up to|until) (?:version )?v?\d+\.\d`)
	// GNU projects keep "?.? (????-??-??) [?]" over the notes of their next release.
	placeholder = regexp.MustCompile(`(?i)^(?:\w+ )?changes in (?:release|version) \?\.\?`)
)

// maxTitle is the length past which a line is a sentence.
const maxTitle = 120

func readStart(lines []textLine, i int) (start, bool) {
	l := lines[i]
	if l.IsBlank() || len(l.Bare()) > maxTitle {
		return start{}, false
	}
	at := ornament.FindStringSubmatchIndex(l.Bare())
	margin, text := l.Text[:l.Indent()+at[2]], l.Bare()[at[2]:at[3]]
	if text = strings.Join(strings.Fields(text), " "); placeholder.MatchString(text) {
		text = "Unreleased"
	}
	s := start{index: i, title: Inline(text), setApart: i == 0 || lines[i-1].IsBlank() || l.underlined}
	var ok bool
	if s.Heading, ok = heading.Read(s.title); !ok {
		parts := announcement.FindStringSubmatch(text)
		if parts == nil {
			return s, false
		}
		s.title = Inline(parts[1])
		s.Heading, ok = heading.Read(s.title)
	}
	if strings.TrimSpace(margin) != "" {
		margin = strings.TrimRight(margin, " ")
	}
	s.shape = margin + strings.ToLower(s.Name)
	isSentence := (s.Wordy && !s.isDated() || spanEnd.MatchString(s.Remark)) && readsAsSentence(text, lines[i:])
	return s, ok && !s.BareNumber && !isSentence
}

// readsAsSentence reports whether the first of lines, which has the given text, ends in a full stop or goes on below.
func readsAsSentence(text string, lines []textLine) bool {
	return !lines[0].underlined && (strings.HasSuffix(text, ".") || len(lines) > 1 && startsLower(lines[1].Text))
}

func (s start) isDated() bool { return s.Date.Text != "" || !s.Month.IsZero() || s.BlankDate }

// releaseStarts returns the lines that head releases: those in the file's usual
// shape, and those that leave no doubt.
func releaseStarts(lines []textLine) []start {
	starts, shapes := possibleStarts(lines)
	if !slices.ContainsFunc(starts, func(s start) bool { return !s.Version.IsUnreleased() && s.weight(lines[s.index]) > 0 }) {
		return nil
	}
	usual, first := collect.Commonest(shapes), starts[0].index
	numbered := slices.ContainsFunc(starts, func(s start) bool { return s.shape == usual && !s.DateOnly && !s.Version.IsUnreleased() })
	return slices.DeleteFunc(starts, func(s start) bool {
		switch {
		case s.DateOnly && numbered:
			return true
		case s.shape == usual:
			return !s.setApart && !s.isDated() && s.SaysMore()
		case s.Version.IsUnreleased():
			return s.index != first || !s.setApart
		}
		return !s.leavesNoDoubt(lines[s.index])
	})
}

// possibleStarts returns the lines that could head a release, and the total weight of each shape.
func possibleStarts(lines []textLine) (starts []start, shapes map[string]int) {
	shapes = map[string]int{}
	for i, l := range lines {
		// A release's line starts near the margin, or is centred between blank lines.
		if l.Indent() > 4 && i > 0 && !lines[i-1].IsBlank() {
			continue
		}
		if s, ok := readStart(lines, i); ok {
			starts = append(starts, s)
			shapes[s.shape] += s.weight(l)
		}
	}
	return starts, shapes
}

// leavesNoDoubt reports whether a line heads a release, though its shape is not the file's usual one.
func (s start) leavesNoDoubt(l textLine) bool {
	atMargin := l.Indent() == 0 && bulletWidth(l.Text) == 0
	switch {
	case s.Date.Text != "" && strings.HasPrefix(s.Text, s.Date.Text) && strings.Contains(s.Name, " "):
		return false // an entry of a daily log: "2003/01/21: test on Mac OS 10.1"
	case atMargin && s.isDated():
		return s.setApart || !s.Wordy
	case !s.setApart || s.Wordy:
		return false
	}
	return s.isDated() || atMargin && (s.Name == "" || l.underlined)
}

// weight says how much a line counts towards the file's usual shape.
func (s start) weight(l textLine) int {
	switch {
	case s.Version.IsUnreleased():
		return 0
	case s.DateOnly:
		return 1
	case s.isDated() || l.underlined:
		return 16
	case s.Wordy:
		return 0
	case s.setApart && bulletWidth(l.Bare()) == 0 || s.Name == "":
		return 4
	}
	return 0
}

// numberedLine matches what may head a release in another scheme, such as "r131:".
var numberedLine = regexp.MustCompile(`^\W*\pL{0,8} ?\d[\d.]*\w{0,4}\W*$`)

// checkUnread warns of the first line of a release that stands as the heading of another would.
func (r reader) checkUnread(release start, lines []textLine) {
	for i := 2; i+1 < len(lines); i++ {
		l := lines[i]
		if l.IsBlank() || l.Indent() > 0 || !lines[i-1].IsBlank() || strings.HasSuffix(l.Text, ".") {
			continue
		}
		s, isStart := readStart(lines, i)
		isOddDate := isStart && s.DateOnly && !s.SaysMore() && !release.DateOnly
		if isOddDate || numberedLine.MatchString(l.Text) && !strings.Contains(l.Text, "#") {
			r.Warn(l.At, "Write a release as `1.2.0 - 2024-04-25`, or move the notes of another scheme to a file of their own.",
				"%q looks like a release, but has no readable version, so its notes count as part of %s", l.Text, release.Version)
			return
		}
	}
}

func startsLower(text string) bool { return text != "" && 'a' <= text[0] && text[0] <= 'z' }
