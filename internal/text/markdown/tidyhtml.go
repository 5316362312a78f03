package markdown

import (
	"regexp"
	"strings"
)

// This file tidies the lines of a changelog that are HTML. An element may span
// releases, which have pages of their own, so most of those that only wrap are dropped.

var (
	htmlHeading = regexp.MustCompile(`(?i)^ {0,3}<h([1-6])\b[^>]*>(.*)</h[1-6]>$`)
	headingTag  = regexp.MustCompile(`(?i)</?h[1-6]\b[^<>]*>`)
	htmlSummary = regexp.MustCompile(`(?i)^( *)(?:<details[^>]*>\s*)?<summary[^>]*>\s*(.*?)\s*</summary>(?:\s*<(?:p|br ?/?)>)*$`)
	wrapperTags = regexp.MustCompile(`(?i)^(\s*(</?(details|summary|div|p|br|hr|center|section)\b[^<>]*>|` +
		`<a (id|name)=[^<>]*>\s*(</a>)?))+$`)
	detailsTag    = regexp.MustCompile(`(?i)</?(?:details|summary)\b[^<>]*>`)
	nestedDetails = regexp.MustCompile(`(?i)^(?: *[-*+] +| {2,})<details\b`)
)

// tidyLine tidies line i, which is not code.
func (t *tidier) tidyLine(i int) {
	line := t.lines[i]
	if line == "" {
		t.inWrapper = false
	}
	// HTML is indented for the eye. Once the tag above it is blank, Markdown would read that as code.
	if indent := indentOf(line); t.inWrapper && indent > t.margin && t.lines[i-1] == "" && MarkerWidth(line[indent:]) == 0 {
		t.lines[i] = line[indent-t.margin:]
	}
	if !t.keepsDetails(i) {
		t.lines[i] = tidyMarkers(t.lines[i])
		t.markFold(i, line)
	}
	if line != "" && t.lines[i] == "" && !t.inWrapper {
		t.inWrapper, t.margin = true, indentOf(line)
	}
}

// tidyTags rewrites a line that starts with a tag.
func tidyTags(line string) string {
	if wrapperTags.MatchString(line) {
		return ""
	}
	if m := htmlSummary.FindStringSubmatch(line); m != nil {
		if line = m[1] + m[2]; !htmlHeading.MatchString(line) {
			return m[1] + "<b>" + headingTag.ReplaceAllString(m[2], "") + "</b>"
		}
	}
	if m := htmlHeading.FindStringSubmatch(line); m != nil {
		return strings.Repeat("#", int(m[1][0]-'0')) + " " + m[2]
	}
	return line
}

// keepsDetails reports whether line i holds tags of a <details> in a note, and
// clears them of tags that only wrap. There it folds what it holds, as on GitHub.
func (t *tidier) keepsDetails(i int) bool {
	line := t.lines[i]
	indent := indentOf(line)
	if line != "" && indent < 2 {
		t.inItem, t.inDetails = MarkerWidth(line[indent:]) > 0, false
	}
	if !t.inItem || !strings.Contains(line, "<") {
		return false
	}
	if t.inDetails = t.inDetails || nestedDetails.MatchString(line); !t.inDetails {
		return false
	}
	if wrapperTags.MatchString(line) {
		t.lines[i] = strings.TrimRight(line[:indent]+strings.Join(detailsTag.FindAllString(line, -1), ""), " ")
		return true
	}
	return htmlSummary.MatchString(line)
}

// dropSplitQuotes blanks the tags of a <blockquote> around bullets or headings. Those are read
// as notes and sections, so each tag would be left alone and shown as text.
func (t *tidier) dropSplitQuotes() {
	var open []int
	lastSplit := -1
	for i, line := range t.lines {
		switch text := line[indentOf(line):]; {
		case t.code[i]:
		case text == "<blockquote>":
			open = append(open, i)
		case text == "</blockquote>" && len(open) > 0:
			if start := open[len(open)-1]; lastSplit > start {
				t.lines[start], t.lines[i] = "", ""
			}
			open = open[:len(open)-1]
		case len(open) > 0 && startsOuterBlock(text) && (indentOf(line) < 2 || indentOf(t.lines[open[len(open)-1]]) < 2):
			lastSplit = i
		}
	}
}
