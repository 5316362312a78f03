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
var leadingLink = regexp.MustCompile(`^((?:#\d+|\[(?:#\d+|.?[0-9a-f]{7,40}.?)\]\([^\s()]+\)) +)\**(?:\p{Lu}|[\w()-]+!?: )`)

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

// CutCommitLink returns the words of a note that is all one link to its commit, as GitLab writes them.
func CutCommitLink(text string, repository changelog.Repository) (string, Credit) {
	end := strings.LastIndex(text, "](")
	if end < 0 || text[0] != '[' || !strings.HasSuffix(text, ")") || strings.Contains(text[:end], "](") {
		return text, Credit{}
	}
	words := text[1:end]
	link, _ := parseLink(text[end+len("]("):len(text)-1], repository)
	ref, _ := repository.Resolve(link)
	closesEarly := strings.IndexByte(words+"]", ']') < strings.IndexByte(words+"[", '[') // as in "[a] b [c](…)"
	if ref.Type != changelog.ToCommit || closesEarly || !strings.Contains(words, " ") {
		return text, Credit{}
	}
	return words, Credit{Others: []Reference{{Reference: ref}}}
}
