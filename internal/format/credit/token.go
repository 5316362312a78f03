package credit

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"changesite/internal/changelog"
	"changesite/internal/text/markdown"
)

// token is one piece of a credit. A credit ends its line, so tokens are read
// backwards, and reading stops at the first word that is not one.
type token struct {
	kind  tokenKind
	start int
	ref   Reference
	word  string // an author's handle, a lead in lower case, or punctuation
}

type tokenKind uint8

const (
	tokenReference tokenKind = iota
	tokenAuthor
	tokenOpen  // ( or [
	tokenClose // ) or ]
	tokenGlue  // punctuation and "and"
	tokenLead  // "by", "thanks", "in"
)

var (
	leadWords = strings.Fields("by thanks thx contributed in via to from pr prs pull request both")
	namesPR   = regexp.MustCompile(`(?i)\b(pull request|pr) $`)
	// numberLabel also takes slips such as "#s8739", as the address has the number.
	numberLabel = regexp.MustCompile(`(?i)^(?:(?:pr|pull request|issue|gh|mr)[ -]?)?(?:[\w.-]+/[\w.-]+)?[#!]?\w?\d+\w?\d*$`)
)

// lastToken reads the token that text ends with.
func lastToken(text string, repository changelog.Repository) (token, bool) {
	text = strings.TrimRight(text, " ")
	if text == "" {
		return token{}, false
	}
	last := len(text) - 1
	if start, label, address, ok := LastLink(text); ok {
		t, ok := linkToken(label, address, repository)
		t.start = len(strings.TrimSuffix(text[:start], "@"))
		return t, ok
	}
	for _, dash := range [...]string{"—", "–", "&nbsp;"} {
		if before, ok := strings.CutSuffix(text, dash); ok {
			return token{kind: tokenGlue, start: len(before), word: "-"}, true
		}
	}
	switch c := text[last]; {
	case c == '(' || c == '[':
		return token{kind: tokenOpen, start: len(strings.TrimSuffix(text[:last], `\`))}, true
	case c == ')' || c == ']' && !strings.HasSuffix(text, "[bot]"):
		return token{kind: tokenClose, start: len(strings.TrimSuffix(text[:last], `\`))}, true
	case strings.IndexByte(",.;:!&-/", c) >= 0:
		return token{kind: tokenGlue, start: last, word: text[last:]}, true
	}
	start := strings.LastIndexAny(strings.TrimSuffix(text, "[bot]"), " ([,") + 1
	word := strings.TrimPrefix(strings.Trim(text[start:], "<>"), `\`)
	t, ok := wordToken(word, repository)
	if strings.HasPrefix(word, "http") {
		t, ok = linkToken(word, word, repository)
	}
	if t.ref.Type == changelog.ToIssue && t.ref.URL == "" && namesPR.MatchString(text[max(0, start-len(" pull request ")):start]) {
		t.ref.Type = changelog.ToPR
	}
	t.start = start
	return t, ok
}

// LastLink reads the [label](address) that text ends with.
func LastLink(text string) (start int, label, address string, ok bool) {
	if !strings.HasSuffix(text, ")") {
		return 0, "", "", false
	}
	open := strings.LastIndexByte(text, '(')
	if open < 1 || text[open-1] != ']' || strings.Contains(text[open:len(text)-1], ")") {
		return 0, "", "", false
	}
	name, bot := strings.TrimSuffix(strings.TrimSuffix(text[:open-1], "[bot]"), `\[bot\]`), ""
	if len(name) < open-1 {
		bot = "[bot]"
	}
	if start = strings.LastIndexByte(name, '['); start < 0 {
		return 0, "", "", false
	}
	return start, strings.Trim(name[start+1:], " `*\\") + bot, strings.TrimSpace(text[open+1 : len(text)-1]), true
}

const maxWordToken = len("@[bot]") + maxHandle

func wordToken(word string, repository changelog.Repository) (token, bool) {
	if len(word) > maxWordToken {
		return token{}, false
	}
	if IsHandle(word) {
		return token{kind: tokenAuthor, word: word[1:]}, true
	}
	lower := strings.ToLower(word)
	for _, mark := range [...]string{"#", "!", "gh-", "pr#", "pr-"} {
		if digits, ok := strings.CutPrefix(lower, mark); ok && changelog.ParseNumber(digits) > 0 {
			to := changelog.ToPR
			if mark == "#" && repository.Forge.NumbersApart() {
				to = changelog.ToIssue
			}
			return referenceToken(repository.Reference(to, changelog.ParseNumber(digits))), true
		}
	}
	switch {
	case isHash(word):
		return referenceToken(repository.CommitReference(word)), true
	case lower == "and":
		return token{kind: tokenGlue}, true
	}
	return token{kind: tokenLead, word: lower}, slices.Contains(leadWords, lower)
}

func referenceToken(ref changelog.Reference) token {
	return token{kind: tokenReference, ref: Reference{Reference: ref}}
}

func parseLink(address string, repository changelog.Repository) (changelog.ForgeLink, bool) {
	if link, ok := changelog.ParseForgeLink(address); ok {
		return link, true
	}
	return repository.ParseShortLink(address)
}

func linkToken(label, address string, repository changelog.Repository) (token, bool) {
	link, onForge := parseLink(address, repository)
	ref, resolved := repository.Resolve(link)
	switch {
	case strings.HasPrefix(label, "@") && !onForge, isProfileLink(label, address):
		return wordToken("@"+strings.TrimSpace(strings.TrimPrefix(label, "@")), repository)
	case onForge && !repository.Owns(link.Repository):
		return token{}, false
	case !resolved:
		// The address is a short link or another tracker's, so only the label can be read.
		t, ok := wordToken(label, repository)
		if markdown.Scheme(address) != "" && markdown.IsSafeURL(address) {
			t.ref.URL = address
		}
		return t, ok && t.ref.Type == changelog.ToPR
	case ref.Type == changelog.ToCommit:
		label = strings.TrimSuffix(strings.TrimPrefix(label, "<samp>("), ")</samp>") // as changelogithub writes it
		return referenceToken(ref), label == address || strings.HasPrefix(ref.Hash, label)
	}
	return numberToken(label, address, ref)
}

// numberToken reads a link to a PR or an issue, if its label is only a number or the address.
func numberToken(label, address string, ref changelog.Reference) (token, bool) {
	t := referenceToken(ref)
	if label == address || label == "merge request" && ref.Type == changelog.ToPR {
		return t, true
	}
	stated := changelog.ParseNumber(label[strings.LastIndexAny(label, "#!- ")+1:])
	if stated != ref.Number && ref.Type == changelog.ToPR {
		t.ref.Stated = stated
	}
	return t, strings.HasPrefix(label, "#") && stated > 0 || numberLabel.MatchString(label)
}

func isProfileLink(label, address string) bool {
	user, ok := strings.CutPrefix(address, "https://github.com/")
	if app, isApp := strings.CutPrefix(user, "apps/"); isApp {
		user, label = app, strings.TrimSuffix(label, "[bot]")
	}
	return ok && strings.EqualFold(label, strings.TrimSuffix(user, "/"))
}

const maxHandle = 61 // without its "@" and "[bot]"

// IsHandle reports whether word is a user's name, such as "@a-b" or "@c[bot]".
func IsHandle(word string) bool {
	name, marked := strings.CutPrefix(strings.TrimSuffix(word, "[bot]"), "@")
	return marked && name != "" && len(name) <= maxHandle && strings.IndexAny(name, "_.-") != 0 && !strings.ContainsFunc(name, endsHandle)
}

func endsHandle(r rune) bool {
	return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_.-", r)
}

// isHash requires a digit and a letter, as "1000000" and "defaced" are no commits.
func isHash(word string) bool {
	return len(word) >= 7 && len(word) <= 40 && strings.Trim(word, "0123456789abcdef") == "" &&
		strings.ContainsAny(word, "0123456789") && strings.ContainsAny(word, "abcdef")
}
