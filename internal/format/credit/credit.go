// Package credit finds who made a change and where, in the text of its note.
package credit

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"changesite/internal/changelog"
	"changesite/internal/collect"
	"changesite/internal/text/english"
)

// Credit says who made a change and where: "([#12](…), [@a](…)) [SIG Node]",
// "(#12)", "[GH-12]" or "by @a in https://…".
type Credit struct {
	PRs     []Reference
	Others  []Reference // issues and commits
	Authors []string
	SIGs    []string // as spelled
}

// Reference is a reference as a credit gives it.
type Reference struct {
	changelog.Reference
	Stated int // the link's text, where it names another PR than its address
}

// GiveTo makes c the credit of note.
func (c *Credit) GiveTo(note *changelog.Note) {
	note.Authors, note.SIGs = c.Authors, c.SIGs
	for _, pr := range c.PRs {
		note.PRs = append(note.PRs, pr.Reference)
	}
	for _, other := range c.Others {
		if other.Type == changelog.ToCommit {
			note.Commits = append(note.Commits, other.Reference)
		} else {
			note.Issues = append(note.Issues, other.Reference)
		}
	}
}

// PutIssuesLast moves links to issues behind the PRs. A change is filed under
// its first number, and several changes may work on one issue.
func (c *Credit) PutIssuesLast() {
	slices.SortStableFunc(c.PRs, func(a, b Reference) int { return strings.Count(a.URL, "/issues/") - strings.Count(b.URL, "/issues/") })
}

// IsRegular reports whether the credit has both a PR and an author. That never
// happens by chance, while a lone "(#12)" may only cite something.
func (c *Credit) IsRegular() bool { return len(c.PRs) > 0 && len(c.Authors) > 0 }

// IsEmpty reports whether the credit names nothing.
func (c *Credit) IsEmpty() bool {
	return len(c.PRs)+len(c.Authors)+len(c.Others)+len(c.SIGs) == 0
}

func (c *Credit) addReference(ref Reference) {
	if ref.Type != changelog.ToPR {
		c.Others = collect.AppendNew(c.Others, ref)
	} else if !slices.ContainsFunc(c.PRs, func(have Reference) bool { return have.Number == ref.Number }) {
		c.PRs = append(c.PRs, ref)
	}
}

// Add adds what other names and c does not.
func (c *Credit) Add(other Credit) {
	if c.IsEmpty() {
		*c = other
		return
	}
	for _, pr := range other.PRs {
		c.addReference(pr)
	}
	c.Authors = collect.AppendNew(c.Authors, other.Authors...)
	c.Others = collect.AppendNew(c.Others, other.Others...)
	c.SIGs = collect.AppendNew(c.SIGs, other.SIGs...)
}

// creditOf gathers tokens that were read backwards.
func creditOf(tokens []token) Credit {
	var c Credit
	for _, t := range slices.Backward(tokens) {
		switch t.kind {
		case tokenReference:
			c.addReference(t.ref)
		case tokenAuthor:
			c.Authors = collect.AppendNew(c.Authors, t.word)
		}
	}
	return c
}

// Cut returns line without the credit that it ends with.
func Cut(line string, repository changelog.Repository) (string, Credit) {
	if line == "" {
		return "", Credit{}
	}
	// Emphasis may close after the credit, or wrap it.
	rest := strings.TrimRight(line, "*_")
	marks := line[len(rest):]
	var found Credit
	for {
		text, sigs := CutSIGTag(rest)
		if !found.IsEmpty() && sigs == nil {
			break // only a SIG tag joins two credits
		}
		text, c := cutReferences(text, repository)
		c.SIGs = sigs
		if c.IsEmpty() {
			break
		}
		c.Add(found)
		rest, found = text, c
	}
	switch {
	case found.IsEmpty():
		return line, found
	case strings.HasSuffix(rest, " "+marks):
		return strings.TrimSuffix(rest, " "+marks), found
	}
	return rest + marks, found
}

// IsAll reports whether text is a credit and nothing else.
func IsAll(text string, repository changelog.Repository) bool {
	text, sigs := CutSIGTag(text)
	tokens, before := lastTokens(text, repository)
	c := creditOf(tokens)
	return before == "" && (!c.IsEmpty() || sigs != nil)
}

// RunsOn reports whether line, which seems to end in a credit, only wraps in the middle
// of a sentence that next continues: after "(#12) and", or between "Thanks @a" and "for the idea".
func RunsOn(line, next string, repository changelog.Repository) bool {
	last, ok := lastToken(line, repository)
	if !ok {
		return false
	}
	if last.kind == tokenAuthor {
		first, _ := utf8.DecodeRuneInString(strings.TrimLeft(next, " "))
		return unicode.IsLower(first)
	}
	return last.kind == tokenLead || last.kind == tokenGlue && slices.Contains([]string{"", ",", "&"}, last.word) // "" is "and"
}

// maxTokens bounds the work on a line of nothing but punctuation.
const maxTokens = 400

// lastTokens returns the tokens that text ends with, last first, and the text before them.
func lastTokens(text string, repository changelog.Repository) (tokens []token, before string) {
	return appendLastTokens(nil, text, repository)
}

func appendLastTokens(tokens []token, text string, repository changelog.Repository) (_ []token, before string) {
	for len(tokens) < maxTokens {
		t, ok := lastToken(text, repository)
		if !ok && !joinsAuthors(t, tokens, text, repository) {
			break
		}
		tokens, text = append(tokens, t), text[:t.start]
	}
	return tokens, strings.TrimRight(text, " ")
}

// joinsAuthors reports whether t, which text ends with, is the "with" in "by @a with @b".
func joinsAuthors(t token, later []token, text string, repository changelog.Repository) bool {
	if t.word != "with" || len(later) == 0 || later[len(later)-1].kind != tokenAuthor {
		return false
	}
	earlier, ok := lastToken(text[:t.start], repository)
	return ok && earlier.kind == tokenAuthor
}

// cutReferences finds the longest run of tokens that reads as a credit.
func cutReferences(text string, repository changelog.Repository) (string, Credit) {
	var room [16]token // this runs for every line, and should not allocate
	tokens, before := appendLastTokens(room[:0], text, repository)
	if head, ok := strings.CutSuffix(before, ", closes"); ok {
		return cutBeforeCloses(head, text[len(head):], tokens, repository)
	}
	return cutTokens(text, tokens)
}

// cutBeforeCloses reads the credit that ", closes #1" follows. Those issues stay in the
// text, unless they are inside the credit's brackets: "(1a2b3c4, closes #1)".
func cutBeforeCloses(head, closes string, issues []token, repository changelog.Repository) (string, Credit) {
	if strings.Count(closes, ")") <= strings.Count(closes, "(") {
		tokens, _ := lastTokens(head, repository)
		rest, found := cutTokens(head, tokens)
		return rest + closes, found
	}
	tokens, _ := lastTokens(head+")", repository)
	rest, found := cutTokens(head+")", tokens)
	if found.IsEmpty() {
		return head + closes, found
	}
	closed := creditOf(issues)
	for _, issue := range closed.PRs {
		issue.Type = changelog.ToIssue
		found.addReference(issue)
	}
	closed.PRs = nil
	found.Add(closed)
	return rest, found
}

// cutTokens cuts the credit among the tokens that text ends with.
func cutTokens(text string, tokens []token) (string, Credit) {
	var found Credit
	taken, depth := 0, 0
	for i, t := range tokens {
		switch t.kind {
		case tokenClose:
			depth++
		case tokenOpen:
			depth--
		}
		if depth > 0 || !canStartCredit(tokens, i, text[:t.start]) {
			continue
		}
		more := creditOf(tokens[taken : i+1])
		// Before a regular credit, "(#12)" is an issue that the text cites.
		if more.IsEmpty() || found.IsRegular() && !more.IsRegular() || depth < 0 && !more.IsRegular() {
			break
		}
		more.Add(found)
		found, taken, depth = more, i+1, 0
	}
	if n := unbalancedCredit(tokens); n > taken && !found.IsRegular() {
		found, taken = creditOf(tokens[:n]), n
	}
	if taken == 0 {
		return text, Credit{}
	}
	return closeSentence(text[:tokens[taken-1].start], strings.HasSuffix(text, ".")), found
}

// unbalancedCredit returns how many tokens make a regular credit whose brackets
// do not pair up, or 0.
func unbalancedCredit(tokens []token) int {
	for i := 1; i < len(tokens); i++ {
		if tokens[i].kind == tokenOpen && tokens[i-1].ref.Type == changelog.ToPR {
			if c := creditOf(tokens[:i]); c.IsRegular() {
				return i + 1
			}
		}
	}
	return 0
}

// closeSentence tidies the text that stood before a credit.
func closeSentence(text string, fullStop bool) string {
	text = strings.TrimRight(strings.TrimSuffix(strings.TrimRight(text, " "), "&nbsp;-&nbsp;"), " ")
	if strings.TrimLeft(text, " ") == "-" {
		return text // only the bullet
	}
	for _, joint := range [...]string{" --", "\n--", " -", " –", " —", ","} {
		text = strings.TrimRight(strings.TrimSuffix(text, joint), " ")
	}
	if fullStop && strings.TrimSpace(text) != "" && !strings.ContainsAny(text[len(text)-1:], ".!?:") {
		text += "."
	}
	return text
}

// citingWords make the number after them part of the sentence: "see #12".
var citingWords = append(english.WordsWith(english.Reverting|english.Relanding), strings.Fields(`
	see in of by to from with for on at and or since after per via as like issue issues pr prs bug
	fix fixes fixed close closes closed resolve resolves ref refs also details`)...)

// reportingWords make the "by @name" after them part of the sentence: "reported by @a".
var reportingWords = strings.Fields(`reported found discovered suggested requested reviewed noticed used caused replaced provided generated
	inspired patch patches work idea report suggestion proposal review contribution`)

// canStartCredit reports whether a credit can begin with tokens[i], given the text before it.
func canStartCredit(tokens []token, i int, before string) bool {
	t := tokens[i]
	if t.kind == tokenOpen || t.kind == tokenClose || t.kind == tokenGlue {
		return t.kind == tokenOpen
	}
	before = strings.TrimRight(before, " ")
	word := strings.ToLower(strings.Trim(before[strings.LastIndexByte(before, ' ')+1:], "(:*_"))
	afterSentence := before == "" || strings.ContainsAny(before[len(before)-1:], ".!?-")
	switch {
	case t.kind == tokenLead && t.word == "pr": // "Add a dial. PR #12 by @a."
		return afterSentence && i > 0 && tokens[i-1].ref.Type == changelog.ToPR
	case t.kind == tokenLead:
		return introducesAuthor(t, tokens[:i], word) && (t.word != "by" || afterSentence || !mayBeAgent(word, tokens[:i]))
	}
	return !followsToken(tokens, i) && (afterSentence || standsApart(tokens, i, before, word))
}

// standsApart reports whether an author or a reference is no part of the unfinished sentence before it.
func standsApart(tokens []token, i int, before, lastWord string) bool {
	t := tokens[i]
	if t.kind == tokenAuthor {
		return i > 0 && isChinese(before) && !slices.Contains(atKeywords, t.word)
	}
	if (lastWord == "issue" || lastWord == "bug") && strings.Contains(t.ref.URL, "/pull/") {
		return true // "a layout bug" cites no PR
	}
	return t.ref.Type != changelog.ToCommit && !endsInCitation(before, lastWord)
}

// isChinese reports whether a text is in Chinese or Japanese, where a note has no full stop or "by" before its author.
func isChinese(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxLatin1 && unicode.Is(unicode.Han, r) })
}

// introducesAuthor reports whether a word such as "thanks" leads to the change's author. previous is the word before it.
func introducesAuthor(lead token, later []token, previous string) bool {
	return slices.Contains([]string{"by", "thanks", "thx", "contributed"}, lead.word) && leadsToAuthor(later) &&
		previous != "contributed" && !slices.Contains(reportingWords, previous)
}

// endsInCitation reports whether a text needs the number after it, as "see" does.
func endsInCitation(text, lastWord string) bool {
	return slices.Contains(citingWords, lastWord) || lastWord == "request" && strings.HasSuffix(strings.ToLower(text), " in pull request")
}

// passiveVerb matches the word before "by" in "styles added by @import".
var passiveVerb = regexp.MustCompile(`^(\w+ed|built|broken|driven|given|hidden|kept|left|made|` +
	`overridden|read|run|sent|set|shown|thrown|written)$`)

// atKeywords are the at-rules of CSS, which a sentence names as it would a user.
var atKeywords = strings.Fields("apply charset container extend font-face forward import include keyframes layer media mixin supports use")

// mayBeAgent reports whether the sentence may need its "by @name". later has the
// tokens after "by", last first. With "in" and a PR they are surely a credit.
func mayBeAgent(verb string, later []token) bool {
	if slices.ContainsFunc(later, func(t token) bool { return t.kind == tokenLead && t.word == "in" }) {
		return false
	}
	return passiveVerb.MatchString(verb) || slices.Contains(atKeywords, later[len(later)-1].word)
}

// followsToken reports whether tokens[i] goes on a list such as "#1, #2" or "(#1".
func followsToken(tokens []token, i int) bool {
	for _, t := range tokens[i+1:] {
		if t.kind != tokenGlue || t.word == "." {
			return t.kind == tokenReference || t.kind == tokenAuthor || t.kind == tokenOpen
		}
	}
	return false
}

func leadsToAuthor(later []token) bool {
	for _, t := range slices.Backward(later) {
		if t.kind != tokenLead && t.kind != tokenGlue {
			return t.kind == tokenAuthor
		}
	}
	return false
}
