package effect

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/text/markdown"
)

// revert returns what the sentence says that it reverts or brings back, or nil.
func (r *reader) revert() *changelog.Revert {
	c := clause(r.tokens)
	i := slices.IndexFunc(c, func(t token) bool { return t.is(reverting | relanding) })
	if i < 0 || !c.statesRevert(i) {
		return nil
	}
	revert := changelog.Revert{Relands: c[i].is(relanding)}
	after := strings.TrimLeft(r.text[c[i].at+len(c[i].text):], ": ")
	rest := after // what follows the names of the changes
	if title, ok := strings.CutPrefix(after, `"`); ok {
		if end := strings.LastIndexByte(title, '"'); end > 0 {
			title, rest = title[:end], title[end+1:]
		}
		revert.Title, revert.PRs = cutNumbers(title)
	}
	for i++; isInListOfPRs(c.at(i)); i++ {
		revert.Partial = revert.Partial || c[i].says("some") && revert.PRs == nil
		if prs := appendPR(revert.PRs, c[i].text); len(prs) > len(revert.PRs) {
			revert.PRs, rest = prs, r.text[min(c[i].at+len(c[i].text), len(r.text)):]
		}
	}
	if revert.Title == "" && len(revert.PRs) == 0 {
		if revert.PRs = originOf(after); len(revert.PRs) == 0 || revert.Relands {
			return nil
		}
		return &revert
	}
	revert.Partial = revert.Partial || onlyInPart.MatchString(rest)
	revert.Plain = !revert.Partial && onlyReason.MatchString(rest)
	return &revert
}

const reasonWords = `as|because|due to|since|which|that|until|for now|now|to (?:fix|avoid|restore)`

var (
	// These match what follows the names of the reverted changes.
	onlyInPart = regexp.MustCompile(`(?i)^(?:['’]s\b| of | \(?(?:partial|partially|partly|in part|only|except)\b|(?: [\w-]+){1,4} only\b)`)
	onlyReason = regexp.MustCompile(`(?i)^[\s.]*$|^:|^,? (?:\(#\d|(?:` + reasonWords + `)\b)`)

	titleNumbers = regexp.MustCompile(`(?: \(#\d+\))+$`)
)

func isInListOfPRs(t *token) bool {
	return t.is(article|joining|comma|colon) || t.says("pr", "prs", "of", "change", "changes", "in", "from") ||
		len(appendPR(nil, t.text)) > 0
}

// statesRevert reports whether the verb at i says that a whole revert is made. It
// is false of "an option to revert #3", "we will revert #3" and "partly reverted #3".
func (c clause) statesRevert(i int) bool {
	before := c.at(i - 1)
	isBaseForm := c[i].says("revert", "reapply", "re-apply", "reland", "re-land")
	if isBaseForm && before.says("to", "will", "would", "should", "users", "you") {
		return false
	}
	return !before.is(doubt) && !before.says("partial", "partially", "partly")
}

// cutNumbers returns a quoted title without the "(#12)" that it ends with. Of
// several numbers, as a backport has, none surely names the change.
func cutNumbers(quoted string) (title string, prs []int) {
	numbers := titleNumbers.FindString(quoted)
	return strings.TrimSuffix(quoted, numbers), appendPR(nil, strings.Trim(numbers, " ()"))
}

var (
	origin       = regexp.MustCompile(`^([^,;]*?) (?:introduced|added|made) (?:in|by) (?:v?[\d.]+ )?\(?(#\d+)`)
	reasonOrPart = regexp.MustCompile(`\b(to|of|for|as|and|which|because|due|some|regression|bug)\b`)
)

// originOf returns the PR in "the new queue introduced in 1.2 (#7)". Where a
// reason or a part is named first, the PR may not be what is reverted.
func originOf(reverted string) []int {
	if parts := origin.FindStringSubmatch(reverted); parts != nil && !reasonOrPart.MatchString(parts[1]) {
		return appendPR(nil, parts[2])
	}
	return nil
}

// ownRevert returns a revert without the PRs that its text links to in another repository, or nil if nothing is left.
func ownRevert(revert *changelog.Revert, text *markdown.Text, repository changelog.Repository) *changelog.Revert {
	if revert == nil {
		return nil
	}
	isOwn := map[int]bool{}
	for _, address := range slices.Concat(text.Refs(markdown.RefLink), text.Refs(markdown.RefNumberLink)) {
		if link, ok := changelog.ParseForgeLink(address); ok {
			isOwn[link.Number] = isOwn[link.Number] || repository.Owns(link.Repository)
		}
	}
	prs := slices.DeleteFunc(slices.Clone(revert.PRs), func(number int) bool {
		owned, linked := isOwn[number]
		return linked && !owned
	})
	if len(prs) == 0 && len(revert.PRs) > 0 {
		return nil
	}
	own := *revert
	own.PRs = prs
	return &own
}

// appendPR adds the number in a word such as "#12" or a pull request's address.
func appendPR(prs []int, word string) []int {
	digits, ok := strings.CutPrefix(word, "#")
	if !ok {
		_, digits, _ = strings.Cut(word, "/pull/")
	}
	if n, err := strconv.Atoi(digits); err == nil && n > 0 {
		return append(prs, n)
	}
	return prs
}
