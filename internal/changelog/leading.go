package changelog

import (
	"regexp"
	"strings"
)

// leadingCredits match what Changesets, Node.js and others put before the text.
var leadingCredits = regexp.MustCompile(`^(?:(?:\\?\[)?\[[^\[\]]{1,48}\]\([^\s()]+\)(?:\\?\])?,? ?|[0-9a-f]{7,40} ?|(?i:pr |pull request )?#\d+,? ?)+` +
	`(?:Thanks (?:\[?@[\w-]+(?:\]\([^\s()]+\))?(?:,| and)? ?)+! ?)?(?:[-–:.] )`)

// leadingLink needs no separator, as a capital or a label such as "fix:" shows
// that the sentence starts after it.
var leadingLink = regexp.MustCompile(`^(\[(?:#\d+|.?[0-9a-f]{7,40}.?)\]\([^\s()]+\) )\**(?:\p{Lu}|[\w()-]+!?: )`)

const maxLeadingCredit = 2000

// cutLeadingCredit returns text without the credit that it starts with.
func cutLeadingCredit(text string, repository Repository) (string, credit) {
	word, _, _ := strings.Cut(text, " ")
	if word == "" || !strings.ContainsAny(word[:1], `[\#`) && word != "PR" && word != "Pull" && !isHash(strings.TrimRight(word, ":")) {
		return text, credit{}
	}
	start := text[:min(len(text), maxLeadingCredit)]
	lead := leadingCredits.FindString(start)
	if parts := leadingLink.FindStringSubmatch(start); lead == "" && parts != nil {
		lead = parts[1]
	}
	tokens, before := lastTokens(strings.TrimRight(lead, "-–:. "), repository)
	if lead == "" || before != "" {
		return text, credit{}
	}
	return text[len(lead):], creditOf(tokens)
}
