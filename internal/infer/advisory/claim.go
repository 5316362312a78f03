package advisory

import (
	"regexp"
	"sort"
	"strings"

	"changesite/internal/changelog"
)

// anyOf matches whole words of any of the patterns, in any case.
func anyOf(patterns ...string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(?:` + strings.Join(patterns, "|") + `)\b`)
}

// The rules for what a sentence says of an id. A new one needs a line in testdata/claims.txt.
var (
	// An id that follows one of these in its sentence is only mentioned.
	disowning = anyOf(
		`(?:incomplete|insufficient|previous|earlier|original|partial) (?:\w+ )?(?:fix(?:es)?|patch(?:es)?|mitigations?)`,
		`(?:introduced|caused|broken) (?:by|in|with|when|while)`, `regressions? (?:\w+ ){0,3}(?:fix|fixes|patch|mitigation)`,
		`(?:does|do|did|will|can) ?not (?:\w+ )?(?:fix|address|resolve|mitigate)`, `(?:doesn|don|won)['’]t (?:fix|address|resolve)`,
		`(?:not|never) (?:\w+ )?(?:vulnerable|affected|impacted)`, `unaffected`, `(?:is|are|remains?) (?:still )?(?:affected by|vulnerable to)`,
		`(?:add(?:s|ed)?|includes?) support for`, `(?:those|these) (?:\w+ ){1,2}releases`, `as in`, `similar to`, `unlike`, `ignor(?:e|es|ed|ing)`, `suppress(?:es|ed)?`, `false positives?`,
		`opt-in`, `partial(?:ly)?`, `further (?:mitigat|harden)\w*`, `helps? (?:to )?(?:further )?mitigate`, `work-?arounds?`,
		`(?:add(?:s|ed)?|new) (?:[\w-]+ ){0,3}tests?`, `tests? (?:\w+ )?(?:for|to|that)`, `previously`, `as part of the`,
		`(?:is|are) (?:\w+ )?(?:advised|recommended) (?:because|as|since)`,
	)
	// So is every id of a sentence that has one of these.
	denying = anyOf(
		`(?:does|do|did) not (?:affect|apply|impact)`, `(?:is|are|was|remains?) (?:not (?:yet )?(?:fixed|addressed|resolved|applicable|exploitable)|unfixed|unpatched)`,
		`(?:been|was) (?:rejected|withdrawn|disputed)`, `will be (?:fixed|addressed|resolved)`, `no (?:fix|patch) (?:is |yet )`,
	)
	fixing = anyOf(
		`fix(?:e[sd]|ing)?`, `address(?:e[sd]|ing)`, `to address`, `^address`, `resolv(?:e[sd]?|ing)`, `patch(?:ed|ing)`, `^patch(?:es)?`, `to patch`,
		`mitigat(?:e[sd]?|ing|ions?)`, `remediat\w+`, `clos(?:e[sd]?|ing)`, `correct(?:s|ed)`, `to avoid`, `prevents?`, `protects? against`, `no longer (?:vulnerable|affected)`,
	)
	// "Introduced in 1.2," dates the fault, where "introduced in the fix for" blames a fix.
	dating = regexp.MustCompile(`(?i)\bintroduced in v?\d[\d.]*[,)]`)
	// In "with the CVE-… patch", the fix is a circumstance.
	circumstance = regexp.MustCompile(`(?i)\b(?:with|after|since|by|in|from) the ` + ids.String() + ` (?:patch|fix|mitigation)`)
	// A fix that says one of these takes the place of the earlier ones for its id.
	refixing = anyOf(
		`(?:incomplete|insufficient) (?:\w+ )?(?:fix|patch|mitigation)`, `(?:fix|patch|mitigation) (?:[\w.-]+ ){0,5}was (?:incomplete|insufficient)`,
		`again a security`,
	)
	reverting = regexp.MustCompile(`(?i)^\W*(?:\w+: )?revert(?:s|ed)?\b`)
	// A note that opens so is about a fix, whichever sentence has the id.
	mending = regexp.MustCompile(`(?i)^\W*(?:[\w./()-]+: )?(?:security|fix(?:e[sd])?|bump(?:s|ed)?|up(?:date|grade)[sd]?)\b`)

	securityFix = anyOf(
		`security (?:fix(?:es)?|patch(?:es)?)`, `fix(?:es)? for (?:[\w-]+ ){0,3}(?:vulnerabilit(?:y|ies)|security (?:issue|bug|flaw)s?)`,
		`(?:fix(?:e[sd])?|address(?:e[sd])?|resolve[sd]?|patch(?:e[sd])?) (?:[\w-]+ ){0,4}(?:security (?:issue|bug|flaw|hole|advisor|problem)\w*|vulnerabilit(?:y|ies))`,
	)
	sentenceEnd = regexp.MustCompile(`[.!?]\s+|\n`)
	ids         = regexp.MustCompile(`(?i)\b(?:CVE-\d{4}-\d{4,9}|GHSA(?:-[0-9a-z]{4}){3})\b`)
	word        = regexp.MustCompile(`\pL{2,}`)
)

// isAboutSecurity reports whether a text has a word that every rule for a fix without an id needs.
func isAboutSecurity(text string) bool {
	return strings.Contains(text, "ecurity") || strings.Contains(text, "ulnerabilit") || strings.Contains(text, "SECURITY") || strings.Contains(text, "VULNERABILIT")
}

// tellsOfSecurityFix reports whether a note says that it fixes a vulnerability.
func tellsOfSecurityFix(text string) bool {
	if !isAboutSecurity(text) {
		return false
	}
	at := securityFix.FindStringIndex(text)
	return at != nil && !disowning.MatchString(text[:at[1]]) && !aboutSupport.MatchString(text) && !pastFix.MatchString(text)
}

// pastFix matches a sentence that is about an earlier fix: "The zip bomb security fix stopped…".
var pastFix = regexp.MustCompile(`(?m)(?:^|[.!?] |\b(?:after|since|by|from) )[Tt]he (?:[\w-]+ ){0,4}security fix`)

var aboutRelease = regexp.MustCompile(`(?i)^\W*this (?:\w+ )?(?:release|version|is an? (?:\w+ )?(security (?:release|update)))\b`)

// announcesFix reports whether a paragraph says that its release fixes a vulnerability.
func announcesFix(text string) bool {
	opening := aboutRelease.FindStringSubmatch(text[:min(len(text), 60)])
	return opening != nil && (opening[1] != "" || tellsOfSecurityFix(text))
}

// aboutSupport is for "1.x will only get security fixes".
var aboutSupport = anyOf(`(?:receive|get|provide)s? (?:\w+ ){0,3}security`, `(?:only|continued|future) security`, `security (?:fixes|patches) only`)

// reading is a text, cut into sentences. Each is judged once, however many ids it has.
type reading struct {
	text      string
	isFix     bool // the text as a whole is about a fix
	isNote    bool
	labelEnd  int // where the ids that open a note end
	sentences []sentence
	lines     map[int]facts // by where they start
}

type sentence struct {
	start, lineStart int
	disownedFrom     int // the offset from which ids are only mentioned
	reverts, fixes   bool
}

func newReading(text string, listed, isNote bool) *reading {
	r := &reading{text: text, isNote: isNote, isFix: listed || isNote && mending.MatchString(text) || tellsOfSecurityFix(text), lines: map[int]facts{}}
	if isNote {
		r.labelEnd = len(openingIDs.FindString(text))
	}
	start, lineStart := 0, 0
	for _, end := range append(sentenceEnd.FindAllStringIndex(text, -1), []int{len(text), len(text)}) {
		r.sentences = append(r.sentences, judge(text[start:end[0]], start, lineStart))
		if strings.Contains(text[end[0]:end[1]], "\n") {
			lineStart = end[1]
		}
		start = end[1]
	}
	return r
}

func judge(text string, start, lineStart int) sentence {
	s := sentence{start: start, lineStart: lineStart, disownedFrom: start + len(text) + 1, reverts: isRevert(text)}
	if denying.MatchString(text) {
		s.disownedFrom = start
	} else if at := disowning.FindStringIndex(dating.ReplaceAllStringFunc(text, blank)); at != nil {
		s.disownedFrom = start + at[0]
	} else if at := circumstance.FindStringIndex(text); at != nil {
		s.disownedFrom = start + at[0]
	}
	onlyIDs := !word.MatchString(ratingWords.ReplaceAllString(ids.ReplaceAllString(text, ""), ""))
	s.fixes = onlyIDs || fixing.MatchString(text)
	return s
}

// isRevert is false of `Revert "Revert "X""`, which brings X back.
func isRevert(text string) bool {
	reverts := false
	for at := reverting.FindStringIndex(text); at != nil; at = reverting.FindStringIndex(text) {
		reverts, text = !reverts, text[at[1]:]
	}
	return reverts
}

func blank(text string) string { return strings.Repeat(" ", len(text)) }

func (r *reading) sentenceAt(offset int) sentence {
	return r.sentences[sort.Search(len(r.sentences), func(i int) bool { return r.sentences[i].start > offset })-1]
}

// claimOf returns what the text says that its release does about an id.
func (r *reading) claimOf(m mention) changelog.Claim {
	switch s := r.sentenceAt(m.start); {
	case s.reverts && s.fixes:
		return changelog.RevertsFix
	case s.reverts, m.start >= s.disownedFrom:
		return changelog.Mentions
	case s.fixes, r.isFix, r.isLabel(m, s):
		return changelog.Fixes
	}
	return changelog.Mentions
}

// maxLabel is how far before an id its bracket is looked for.
const maxLabel = 200

var (
	openingIDs  = regexp.MustCompile(`^(?:` + ids.String() + `[ ,/]*)+`)
	labelColon  = regexp.MustCompile(`^(?: *\([\w .]+\))? *[:—–]`)
	openBracket = regexp.MustCompile(`[(\[](?:` + ids.String() + `|[ ,/]|and)*$`)
)

// isLabel reports whether an id names what a text is about: "CVE-…: Leak", or "Leak (CVE-…)".
func (r *reading) isLabel(m mention, s sentence) bool {
	before := r.text[max(s.start, m.start-maxLabel):m.start]
	return m.start < r.labelEnd || m.start == s.start && labelColon.MatchString(r.text[m.end:]) || openBracket.MatchString(before)
}
