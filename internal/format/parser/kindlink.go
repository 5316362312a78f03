package parser

import (
	"regexp"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/format/credit"
	"changesite/internal/format/phrase"
)

var (
	kindLinks = regexp.MustCompile(`^(?:\[[A-Za-z]+ #\d+\]\([^\s()]+\),?\s*)+:\s+`)
	kindLink  = regexp.MustCompile(`\[([A-Za-z]+) (#\d+\]\([^\s()]+\))`)
)

// cutLeadingCredit returns text without the credit that it starts with. Links
// that also name a kind, as "[BUG #12](…):" does, leave that as a tag.
func cutLeadingCredit(text string, repository changelog.Repository) (string, credit.Credit) {
	lead := ""
	if strings.HasPrefix(text, "[") { // spares most notes the pattern
		lead = kindLinks.FindString(text)
	}
	var tags, links []string
	for _, parts := range kindLink.FindAllStringSubmatch(lead, -1) {
		if phrase.Kind(phrase.Of(parts[1])) == "" {
			return credit.CutLeading(text, repository)
		}
		tags, links = append(tags, parts[1]), append(links, "["+parts[2])
	}
	if lead != "" {
		if rest, c := credit.CutLeading(strings.Join(links, ", ")+": ", repository); rest == "" {
			return "[" + strings.Join(slices.Compact(tags), "/") + "] " + text[len(lead):], c
		}
	}
	return credit.CutLeading(text, repository)
}
