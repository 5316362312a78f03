package markdown

import (
	"regexp"
	"strings"
)

// Python projects write changelogs in reStructuredText, which reads well enough
// as Markdown but for its links and credits.
var (
	rstLink   = regexp.MustCompile("(^|[^`\\w])`([^`<>\\[\\]]+) <(https?://[^\\s<>()`]+)>`__?")
	rstNumber = regexp.MustCompile(":(?:pr|pull|issue|gh):`#?(\\d+)`")
	rstUser   = regexp.MustCompile(":user:`@?([\\w-]+)`")
)

// tidyRST rewrites the links and credits of reStructuredText as Markdown.
func tidyRST(line string) string {
	if strings.Contains(line, ">`_") {
		line = rstLink.ReplaceAllString(line, "$1[$2]($3)")
	}
	if strings.Contains(line, ":`") {
		line = rstUser.ReplaceAllString(rstNumber.ReplaceAllString(line, "#$1"), "@$1")
	}
	return line
}
