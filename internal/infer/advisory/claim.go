package advisory

import (
	"math"
	"regexp"
	"slices"
	"sort"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/text/english"
)

var ids = regexp.MustCompile(`(?i)\b(?:CVE-\d{4}-\d{4,9}|GHSA(?:-[0-9a-z]{4}){3})\b`)

// isAboutSecurity is a quick test for a word that the rules for a fix without an id need, but for [fixesFlaw].
func isAboutSecurity(text string) bool {
	return strings.Contains(text, "ecurity") || strings.Contains(text, "ulnerabilit") ||
		strings.Contains(text, "SECURITY") || strings.Contains(text, "VULNERABILIT")
}

// tellsOfSecurityFix reports whether a text says that it fixes a vulnerability.
func tellsOfSecurityFix(text string) bool {
	return isAboutSecurity(text) && claimsSecurityFix(english.Sentences(text)) || fixesFlaw(text)
}

func claimsSecurityFix(sentences []english.Sentence) bool {
	_, end, found := securityFix.Find(sentences...)
	if !found || otherSecurityFix.Match(sentences...) {
		return false
	}
	start, _, disowned := noFixFromHere.Find(sentences...)
	return !disowned || start >= end
}

// announcesFix reports whether a paragraph says that its release fixes a vulnerability.
func announcesFix(text string) bool {
	if !isAboutSecurity(text) && !fixesFlaw(text) {
		return false
	}
	sentences := english.Sentences(text)
	return securityRelease.Match(sentences[0]) || aboutRelease.Match(sentences[0]) && tellsOfSecurityFix(text)
}

// saysNothing reports whether the text of a security section is only "None." or the like.
func saysNothing(text string) bool {
	const maxRest = 40 // room for "in this release"
	sentences := english.Sentences(text)
	if len(sentences) == 0 {
		return true
	}
	_, end, found := nothingToReport.Find(sentences[0])
	return found && len(text)-end <= maxRest && !strings.Contains(text, "\n")
}

// isPlaceholder reports whether a text is a template that nobody has filled in, with lines such as "CVE-YYYY-XXXX: TODO".
func isPlaceholder(text string) bool {
	for line := range strings.Lines(text) {
		if line = english.TrimToWords(line); line != "" && !strings.HasSuffix(line, "TODO") && !strings.HasSuffix(line, "TBD") {
			return false
		}
	}
	return strings.TrimSpace(text) != ""
}

// isRevert reports whether a note opens with a revert.
func isRevert(text string) bool {
	sentences := english.Sentences(text)
	return len(sentences) > 0 && (sentences[0].Reverts() > 0 || matchesAnyLabel(undoing, sentences[0]))
}

// matchesAnyLabel is like Match, but "^" also matches after a label such as "api:".
func matchesAnyLabel(patterns english.Patterns, s english.Sentence) bool {
	return patterns.Match(s, s.AfterLabel())
}

// reading is a text with a verdict on each of its sentences, which all ids in the sentence share.
type reading struct {
	text       string
	isNote     bool
	isFix      bool // the text as a whole is about a fix
	fixesAgain bool // it says that earlier fixes were not enough
	labelEnd   int  // where the ids that open a note end
	verdicts   []verdict
	denied     map[string]bool // the ids, in upper case, that the product is not affected by
	lines      map[int]details // by where they start
}

// verdict is what one sentence says of the ids in it.
type verdict struct {
	start, lineStart int
	mentionsFrom     int // the offset from which ids are only mentioned
	withdraws        bool
	reverts, fixes   bool
}

// newReading reads a text of the product, in which mentions are the ids.
func newReading(p passage, mentions []mention, product *changelog.Product) *reading {
	text, isNote := p.text.Plain, p.note
	sentences := english.Sentences(text)
	if len(sentences) == 0 {
		sentences = []english.Sentence{{}} // a link may have an id and no text
	}
	r := &reading{text: text, isNote: isNote, fixesAgain: fixingAgain.Match(sentences...), lines: map[int]details{}}
	r.isFix = p.listed || isNote && matchesAnyLabel(fixOpening, sentences[0]) || claimsSecurityFix(sentences)
	if isNote {
		r.labelEnd = len(openingIDs.FindString(text))
	}
	aboutOthers := matchesAnyLabel(compatibility, sentences[0])
	lineStart, end := 0, 0
	for _, s := range sentences {
		if i := strings.LastIndexByte(text[end:s.Start], '\n'); i >= 0 {
			lineStart = end + i + 1
		}
		v := judge(s, aboutOthers)
		v.lineStart, end = lineStart, s.Start+len(s.Text)
		r.verdicts = append(r.verdicts, v)
	}
	r.denied = map[string]bool{}
	r.applyDenials(sentences, mentions, product)
	return r
}

// judge reads one sentence. aboutOthers says that its note is about versions of other software.
func judge(s english.Sentence, aboutOthers bool) verdict {
	v := verdict{start: s.Start, mentionsFrom: math.MaxInt}
	v.withdraws = withdrawing.Match(s)
	undoes := matchesAnyLabel(undoing, s)
	v.reverts = undoes || s.Reverts()%2 == 1
	v.fixes = undoes || matchesAnyLabel(fixing, s) || hasOnlyIDs(s.Text) || fixesInChinese(s.Text)
	denied := noFixYet.Match(s) || noFixInSentence.Match(s) && (!v.fixes || noFixInSentence.Match(notEverywhere.Remove(s)))
	if denied || aboutOthers && !ownFix.Match(s) {
		v.mentionsFrom = s.Start
	} else if start, _, found := noFixFromHere.Find(stillFixing.Remove(s)); found {
		v.mentionsFrom = start
	}
	return v
}

var (
	chineseFix = regexp.MustCompile(`修复了?(?:安全)?(?:漏洞)?[ :：]*(?:CVE|GHSA)-`)
	// chineseDoubt matches a fix that is denied, partial, still to come or reverted, and one that caused a fault.
	chineseDoubt = regexp.MustCompile(`(?:[未不没有法待将]|部分)修复|回滚|撤销|回退|导致|引入|引起`)
)

// fixesInChinese reports whether a sentence says "fix" just before an id.
func fixesInChinese(text string) bool {
	return strings.Contains(text, "修复") && chineseFix.MatchString(text) && !chineseDoubt.MatchString(text)
}

func hasOnlyIDs(text string) bool {
	return !english.HasWord(ratingWords.ReplaceAllString(ids.ReplaceAllString(text, ""), ""))
}

func (r *reading) verdictAt(offset int) *verdict {
	next := sort.Search(len(r.verdicts), func(i int) bool { return r.verdicts[i].start > offset })
	return &r.verdicts[max(0, next-1)]
}

// claimOf returns what the text says that its release does about an id.
func (r *reading) claimOf(m mention) changelog.Claim {
	switch v := r.verdictAt(m.start); {
	case r.denied[strings.ToUpper(m.id)]:
		return changelog.Mentions
	case v.reverts && v.fixes:
		return changelog.RevertsFix
	case v.reverts, m.start >= v.mentionsFrom:
		return changelog.Mentions
	case v.fixes, r.isFix, r.isLabel(m):
		return changelog.Fixes
	}
	return changelog.Mentions
}

// withdraws reports whether the text says that an id was a mistake: it is rejected,
// or its fix is reverted as the product is not affected. alone says that the text has no other id.
func (r *reading) withdraws(m mention, alone bool) bool {
	v := r.verdictAt(m.start)
	return v.withdraws || v.reverts && r.denied[strings.ToUpper(m.id)] ||
		v.reverts && alone && slices.ContainsFunc(r.verdicts, func(other verdict) bool { return other.withdraws })
}

// maxLabel is how far before an id its bracket is looked for.
const maxLabel = 200

var (
	openingIDs = regexp.MustCompile(`^(?:` + ids.String() + `[ ,/]*)+`)
	labelColon = regexp.MustCompile(`^(?: *\([\w .]+\))? *[:—–]`)
	// creditedIn matches a credit that has an advisory in the place of a pull request.
	creditedIn  = regexp.MustCompile(`\bby @[\w-]+ in $`)
	openBracket = regexp.MustCompile(`[(\[](?:` + ids.String() + `|[ ,/]|and)*$`)
)

// isLabel reports whether an id names what a text is about: "CVE-…: Leak", "Leak (CVE-…)" or "Leak by @ann in GHSA-…".
func (r *reading) isLabel(m mention) bool {
	sentenceStart := min(r.verdictAt(m.start).start, m.start)
	before := r.text[max(sentenceStart, m.start-maxLabel):m.start]
	return m.start < r.labelEnd || creditedIn.MatchString(before) ||
		before == "" && labelColon.MatchString(r.text[m.end:]) || openBracket.MatchString(before)
}
