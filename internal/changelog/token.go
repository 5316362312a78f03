package changelog

import (
	"regexp"
	"slices"
	"strings"

	"changesite/internal/markdown"
)

// token is one piece of a credit. A credit ends its line, so tokens are read
// backwards, and reading stops at the first word that is not one.
type token struct {
	kind  tokenKind
	start int
	pr    PR
	link  Link // an author's handle, a commit, or a word
}

type tokenKind uint8

const (
	tokenPR tokenKind = iota
	tokenAuthor
	tokenLink  // a commit, or an issue on GitLab
	tokenOpen  // ( or [
	tokenClose // ) or ]
	tokenGlue  // punctuation and "and"
	tokenLead  // "by", "thanks", "in"
)

var (
	leadWords = strings.Fields("by thanks thx contributed in via to from pr prs pull request both")
	// numberLabel also takes slips such as "#s8739", as the address has the number.
	numberLabel = regexp.MustCompile(`(?i)^(?:(?:pr|pull request|issue|gh|mr)[ -]?)?(?:[\w.-]+/[\w.-]+)?[#!]?\w?\d+\w?\d*$`)
)

// lastToken reads the token that text ends with.
func lastToken(text string, repository Repository) (token, bool) {
	text = strings.TrimRight(text, " ")
	if text == "" {
		return token{}, false
	}
	last := len(text) - 1
	if start, label, address, ok := lastLink(text); ok {
		t, ok := linkToken(label, address, repository)
		t.start = len(strings.TrimSuffix(text[:start], "@"))
		return t, ok
	}
	switch c := text[last]; {
	case c == '(' || c == '[':
		return token{kind: tokenOpen, start: len(strings.TrimSuffix(text[:last], `\`))}, true
	case c == ')' || c == ']' && !strings.HasSuffix(text, "[bot]"):
		return token{kind: tokenClose, start: len(strings.TrimSuffix(text[:last], `\`))}, true
	case strings.IndexByte(",.;:!&-/", c) >= 0:
		return token{kind: tokenGlue, start: last, link: Link{Text: text[last:]}}, true
	}
	start := strings.LastIndexAny(strings.TrimSuffix(text, "[bot]"), " ([,") + 1
	word := strings.TrimPrefix(strings.Trim(text[start:], "<>"), `\`)
	t, ok := wordToken(word, repository)
	if strings.HasPrefix(word, "http") {
		t, ok = linkToken(word, word, repository)
	}
	t.start = start
	return t, ok
}

// lastLink reads the [label](address) that text ends with.
func lastLink(text string) (start int, label, address string, ok bool) {
	if !strings.HasSuffix(text, ")") {
		return 0, "", "", false
	}
	open := strings.LastIndexByte(text, '(')
	if open < 1 || text[open-1] != ']' || strings.Contains(text[open:len(text)-1], ")") {
		return 0, "", "", false
	}
	start = strings.LastIndexByte(strings.TrimSuffix(text[:open-1], "[bot]"), '[')
	if start < 0 {
		return 0, "", "", false
	}
	return start, strings.Trim(text[start+1:open-1], " `*\\"), strings.TrimSpace(text[open+1 : len(text)-1]), true
}

const (
	maxHandle    = 61
	maxWordToken = len("@") + maxHandle + len("[bot]")
)

func wordToken(word string, repository Repository) (token, bool) {
	if len(word) > maxWordToken {
		return token{}, false
	}
	if isHandle(word) {
		return token{kind: tokenAuthor, link: Link{Text: word[1:]}}, true
	}
	lower := strings.ToLower(word)
	for _, mark := range [...]string{"#", "!", "gh-", "pr#", "pr-"} {
		if digits, ok := strings.CutPrefix(lower, mark); ok && prNumber(digits) > 0 {
			if repository.gitLab && mark == "#" {
				return token{kind: tokenLink, link: Link{word, repository.Issue(digits)}}, true
			}
			return token{kind: tokenPR, pr: PR{Number: prNumber(digits)}}, true
		}
	}
	switch {
	case isHash(word):
		return token{kind: tokenLink, link: Link{word, repository.Commit(word)}}, true
	case lower == "and":
		return token{kind: tokenGlue}, true
	}
	return token{kind: tokenLead, link: Link{Text: lower}}, slices.Contains(leadWords, lower)
}

func linkToken(label, address string, repository Repository) (token, bool) {
	link, onForge := parseForgeLink(address)
	switch {
	case strings.HasPrefix(label, "@") && !onForge, isProfileLink(label, address):
		return wordToken("@"+strings.TrimSpace(strings.TrimPrefix(label, "@")), repository)
	case onForge && !repository.owns(link.repository):
		return token{}, false
	case onForge && link.kind == "commit":
		short := link.id[:min(len(link.id), 10)]
		return token{kind: tokenLink, link: Link{short, address}}, label == address || strings.HasPrefix(link.id, label)
	case link.number() == 0:
		// A short link or another tracker: the label has to say it all.
		t, ok := wordToken(label, repository)
		if markdown.Scheme(address) != "" && markdown.IsSafeURL(address) {
			t.pr.URL = address
		}
		return t, ok && t.kind == tokenPR
	}
	return numberToken(label, address, link)
}

// numberToken reads a link to a PR or an issue, if its label is only a number or the address.
func numberToken(label, address string, link forgeLink) (token, bool) {
	stated := prNumber(label[strings.LastIndexAny(label, "#!- ")+1:])
	plain := len(label) > 1 && label[0] == '#' && stated > 0
	if !plain && label != address && !numberLabel.MatchString(label) {
		return token{}, false
	}
	if link.gitLab && link.kind == "issues" {
		return token{kind: tokenLink, link: Link{"#" + link.id, address}}, true
	}
	pr := PR{Number: link.number(), URL: address[:strings.LastIndex(address, "/"+link.id)+1+len(link.id)]}
	if stated != pr.Number && label != address {
		pr.stated = stated
	}
	return token{kind: tokenPR, pr: pr}, true
}

func isProfileLink(label, address string) bool {
	user, ok := strings.CutPrefix(address, "https://github.com/")
	return ok && strings.EqualFold(label, strings.TrimSuffix(user, "/"))
}

// isHandle reports whether word is a user's name, such as "@a-b" or "@c[bot]".
func isHandle(word string) bool {
	name, ok := strings.CutPrefix(strings.TrimSuffix(word, "[bot]"), "@")
	if !ok || name == "" || len(name) > maxHandle {
		return false
	}
	for i := range len(name) {
		if c := name[i]; !isDigit(c) && !isLetter(c) && (i == 0 || c != '_' && c != '.' && c != '-') {
			return false
		}
	}
	return true
}

// isHash wants a digit and a letter, as "1000000" and "defaced" are no commits.
func isHash(word string) bool {
	return len(word) >= 7 && len(word) <= 40 && strings.Trim(word, "0123456789abcdef") == "" &&
		strings.ContainsAny(word, "0123456789") && strings.ContainsAny(word, "abcdef")
}
