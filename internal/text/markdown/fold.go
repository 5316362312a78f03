package markdown

import (
	"slices"
	"strings"
)

// A <details> may hold notes or whole releases, so [Lines] drops its tags and makes its summary
// bold. It marks the two ends, and one that turns out to lie within a piece of prose is folded again.

// foldEnd is the end of a <details> that a line stands for.
type foldEnd uint8

const (
	foldSummary foldEnd = iota + 1
	foldClose
)

// What [tidier.openFolds] has for a <details> in place of its summary's line.
const (
	awaitsSummary = -1
	staysOpen     = -2
)

// markFold follows the <details> on line i, which was tidied from written.
func (t *tidier) markFold(i int, written string) {
	if !strings.HasPrefix(written[indentOf(written):], "<") {
		return
	}
	for _, tag := range detailsTag.FindAllString(strings.ToLower(written), -1) {
		last := len(t.openFolds) - 1
		switch {
		case strings.HasPrefix(tag, "<details") && strings.Contains(tag, " open"):
			t.openFolds = append(t.openFolds, staysOpen)
		case strings.HasPrefix(tag, "<details"):
			t.openFolds = append(t.openFolds, awaitsSummary)
		case last < 0:
		case tag == "</summary>" && t.openFolds[last] == awaitsSummary && strings.HasPrefix(t.lines[i], "<b>"):
			t.openFolds[last] = i
		case tag == "</details>":
			if summary := t.openFolds[last]; summary >= 0 && t.lines[i] == "" {
				t.folds = append(t.folds, [2]int{summary, i})
			}
			t.openFolds = t.openFolds[:last]
		}
	}
}

// Refold gives its tags back to each <details> that starts and ends within the lines.
func Refold(lines []Line) {
	var open []int
	for i, l := range lines {
		if l.fold == foldSummary {
			open = append(open, i)
		}
		if l.fold != foldClose || len(open) == 0 {
			continue
		}
		start := open[len(open)-1]
		open = open[:len(open)-1]
		if slices.ContainsFunc(lines[start+1:i], func(l Line) bool { return !l.IsBlank() }) {
			summary := strings.TrimSuffix(strings.TrimPrefix(lines[start].Text, "<b>"), "</b>")
			lines[start].Text, lines[i].Text = "<details><summary>"+summary+"</summary>\n", "\n</details>\n"
		}
	}
}
