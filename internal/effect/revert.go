package effect

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/markdown"
)

// revert returns what the sentence says that it reverts, or nil.
func (r *reader) revert() *changelog.Revert {
	c := clause(r.tokens)
	i := slices.IndexFunc(c, func(t token) bool { return t.is(undoing) && t.says("revert", "reverts", "reverted", "reverting") })
	if i < 0 || c.at(i-1).is(doubt) || c.at(i-1).says("partial", "partially", "partly") {
		return nil
	}
	var revert changelog.Revert
	after := strings.TrimLeft(r.text[c[i].at+len(c[i].text):], ": ")
	if title, ok := strings.CutPrefix(after, `"`); ok {
		if end := strings.LastIndexByte(title, '"'); end > 0 {
			revert.Title, _, _ = strings.Cut(title[:end], " (#")
			title = title[:end]
		}
		if _, number, ok := strings.Cut(title, " (#"); ok {
			revert.PRs = appendPR(nil, "#"+strings.TrimSuffix(number, ")"))
		}
	}
	for i++; c.at(i).is(article|joining|comma|colon) || c.at(i).says("pr", "prs", "of", "change", "changes", "in", "from") || len(appendPR(nil, c.at(i).text)) > 0; i++ {
		revert.PRs = appendPR(revert.PRs, c[i].text)
	}
	if revert.Title == "" && len(revert.PRs) == 0 {
		if revert.PRs = originOf(after); len(revert.PRs) == 0 {
			return nil
		}
	}
	return &revert
}

var (
	origin      = regexp.MustCompile(`^([^,;]*?) (?:introduced|added|made) (?:in|by) (?:v?[\d.]+ )?\(?(#\d+)`)
	reasonOrBit = regexp.MustCompile(`\b(to|of|for|as|and|which|because|due|some|regression|bug)\b`)
)

// originOf returns the PR in "the new queue introduced in 1.2 (#7)". Where a
// reason or a part is named first, the PR may not be what is reverted.
func originOf(reverted string) []int {
	if parts := origin.FindStringSubmatch(reverted); parts != nil && !reasonOrBit.MatchString(parts[1]) {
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
		own, linked := isOwn[number]
		return linked && !own
	})
	if len(prs) == 0 && len(revert.PRs) > 0 {
		return nil
	}
	return &changelog.Revert{PRs: prs, Title: revert.Title}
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
