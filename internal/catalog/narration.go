package catalog

import (
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/text/english"
)

// MinProseWords tells prose from lines such as "Released 2025-05-13" and "Documentation & Examples".
const MinProseWords = 6

const maxNarration = 500

// Narration returns the start of what a release without notes says in paragraphs, on one
// line, or "". No list of changes has it, though it may describe a revert or a fix.
func Narration(release *changelog.Release) string {
	if len(release.Notes) > 0 {
		return ""
	}
	var words []string
	for section := range release.Body.All() {
		if role := section.Role; role.IsInventory() || role == changelog.RoleKnownIssues || role == changelog.RoleAdvisory {
			continue // an upgrade shows each of these in its own place
		}
		for _, block := range section.Blocks {
			if block.Prose == nil {
				continue
			}
			if more := strings.Fields(block.Prose.Body.Plain); len(more) >= MinProseWords {
				words = append(words, more...)
			}
		}
	}
	return english.Excerpt(strings.Join(words, " "), maxNarration)
}
