package plain

import (
	"regexp"
	"strings"

	"changesite/internal/collect"
)

var (
	numberColumn = regexp.MustCompile(`^ +(#\d+(?: #\d+)*) {2,}`)
	// moreNumbers are those that the next line has no room for.
	moreNumbers = regexp.MustCompile(`^ +(#\d+(?: #\d+)*) \.\.$`)
)

// bulletColumns gives a bullet to each entry of a file that sets its numbers
// flush right before the text. There, indentation says nothing of nesting.
func bulletColumns(lines []textLine) []textLine {
	const enough = 2
	counts := map[int]int{}
	for _, l := range lines {
		if numbers := numberColumn.FindString(l.Text); numbers != "" {
			counts[len(numbers)]++
		}
	}
	column := collect.Commonest(counts)
	if counts[column] < enough {
		return lines
	}
	bullet := strings.Repeat(" ", column-2) + "- "
	var kept []textLine
	var numbers []string
	for _, l := range lines {
		if parts := moreNumbers.FindStringSubmatch(l.Text); parts != nil {
			numbers = append(numbers, strings.Fields(parts[1])...)
			continue
		}
		text := l.Bare()
		if parts := numberColumn.FindStringSubmatch(l.Text); parts != nil {
			numbers, text = append(numbers, strings.Fields(parts[1])...), l.Text[len(parts[0]):]
		}
		if numbers != nil {
			l.Text, numbers = bullet+strings.Join(numbers, ", ")+": "+text, nil
		} else if l.Indent() == column && bulletWidth(text) == 0 {
			l.Text = bullet + text
		}
		kept = append(kept, l)
	}
	return kept
}
