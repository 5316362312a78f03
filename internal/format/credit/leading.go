package credit

import (
	"regexp"
	"strings"

	"changesite/internal/changelog"
)

// leadingCredits match what Changesets, Node.js and others put before the text.
var leadingCredits = regexp.MustCompile(`^(?:(?:\\?\[)?\[[^\[\]]{1,48}\]\([^\s()]+\)(?:\\?\])?,? ?|` +
	`[0-9a-f]{7,40} ?|(?i:pr |pull request )?#\d+,? ?)+` +
	`(?:Thanks (?:\[?@[\w-]+(?:\]\([^\s()]+\))?(?:,| and)? ?)+! ?)?(?:[-–:.] )`)

// leadingLink needs no separator, as a capital or a label such as "fix:" shows
// that the sentence starts after it.
var leadingLink = regexp.MustCompile(`^(\[(?:#\d+|.?[0-9a-f]{7,40}.?)\]\([^\s()]+\) )\**(?:\p{Lu}|[\w()-]+!?: )`)

const maxLeadingCredit = 2000

// CutLeading returns text without the credit that it starts with.
func CutLeading(text string, repository changelog.Repository) (string, Credit) {
	word, _, _ := strings.Cut(text, " ")
	if word == "" || !strings.ContainsAny(word[:1], `[\#`) && word != "PR" && word != "Pull" && !isHash(strings.TrimRight(word, ":")) {
		return text, Credit{} // saves 25 ms on the Kubernetes changelogs
	}
	start := text[:min(len(text), maxLeadingCredit)]
	lead := leadingCredits.FindString(start)
	if parts := leadingLink.FindStringSubmatch(start); lead == "" && parts != nil {
		lead = parts[1]
	}
	tokens, before := lastTokens(strings.TrimRight(lead, "-–:. "), repository)
	if lead == "" || before != "" {
		return text, Credit{}
	}
	return text[len(lead):], creditOf(tokens)
}
