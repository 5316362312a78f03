package commits

import (
	"regexp"
	"strings"

	"changesite/internal/changelog"
)

// message is a parsed commit message.
type message struct {
	title  string // that of its PR, if it merges one; "" if a merge has none
	body   string
	pr     number
	branch string // that it merges, if it names one
}

// number is "#12" or "!12". The first is an issue where PRs are counted apart.
type number struct {
	number int
	isPR   bool
}

// mergeSubjects are those that forges and bots write. Where one has no title, the body opens with it.
var mergeSubjects = []*regexp.Regexp{
	regexp.MustCompile(`^Merge pull request #(?P<pr>\d+) (?:in \S+ )?from (?:[^/\s]+/)?(?P<branch>\S+)`),     // GitHub, Bitbucket Server
	regexp.MustCompile(`^Merge pull request '(?P<title>.*)' \(#(?P<pr>\d+)\) from (?:\S+:)?(?P<branch>\S+)`), // Gitea
	regexp.MustCompile(`^Merged in (?P<branch>\S+) \(pull request #(?P<pr>\d+)\)`),                           // Bitbucket
	regexp.MustCompile(`^Merged PR (?P<pr>\d+): (?P<title>.*)`),                                              // Azure DevOps
	regexp.MustCompile(`^(?:Auto|Rollup) merge of #(?P<pr>\d+) - (?:[^:\s]+:)?(?P<branch>[^,\s]+)`),          // Homu
	regexp.MustCompile(`^Merge (?:[Pp]ull [Rr]equest |PR )?#(?P<pr>\d+)(?:: (?P<title>.*))?`),
}

var (
	mergeRequest = regexp.MustCompile(`(?m)^See merge request \S*!(\d+)\s*$`)
	prTrailer    = regexp.MustCompile(`(?m)^(?:PR-URL|Pull-request|Reviewed-on): \S+/(?:pulls?|merge_requests)/(\d+)\s*$`)
	plainMerge   = regexp.MustCompile(`(?i)^merg(?:e|ed|ing)\b(?: branch '([^']+)')?`)
)

func readMessage(text string, isMerge bool) message {
	var m message
	m.title, m.body = cutSubject(strings.ReplaceAll(text, "\r\n", "\n"))
	if (strings.HasPrefix(m.title, "Merge") || strings.Contains(m.title, " merge of #")) && m.readMergeSubject() {
		return m
	}
	m.title, m.pr = cutNumber(m.title)
	requested := lastNumber(mergeRequest, m.body, "See merge request ")
	if pr := max(requested, lastNumber(prTrailer, m.body, "/pull"), lastNumber(prTrailer, m.body, "/merge_requests/")); pr != 0 {
		if m.pr.number != 0 && m.pr.number != pr {
			m.title, _ = cutSubject(text) // the number is something else, and stays
		}
		m.pr = number{pr, true}
	}
	if !isMerge {
		return m
	}
	if parts := plainMerge.FindStringSubmatch(m.title); parts != nil && (m.pr.number == 0 || parts[1] != "") {
		if m.title, m.branch = "", parts[1]; requested != 0 && !strings.HasPrefix(m.body, "See merge request ") {
			m.title, m.body = cutSubject(m.body)
		}
	}
	return m
}

func (m *message) readMergeSubject() bool {
	for _, syntax := range mergeSubjects {
		parts := syntax.FindStringSubmatch(m.title)
		if parts == nil {
			continue
		}
		part := func(name string) string {
			if i := syntax.SubexpIndex(name); i >= 0 {
				return parts[i]
			}
			return ""
		}
		m.title, m.branch, m.pr = part("title"), part("branch"), number{changelog.ParseNumber(part("pr")), true}
		if m.title == "" && !trailer.MatchString(m.body) {
			m.title, m.body = cutSubject(m.body)
		}
		return true
	}
	return false
}

// trailer matches the start of a line such as "Signed-off-by: …".
var trailer = regexp.MustCompile(`^(?i:[a-z]+(?:-[a-z]+)*-(?:by|to|on|id|url)|cc): `)

// cutSubject returns the first line of a message, with those that only go on with its sentence.
func cutSubject(text string) (subject, body string) {
	text = strings.TrimSpace(text)
	end := 0
	for line := range strings.Lines(text) {
		if end > 0 && (end > maxTitle || !continues(text[:end], line)) {
			break
		}
		end += len(line)
	}
	return strings.Join(strings.Fields(text[:end]), " "), strings.TrimSpace(text[end:])
}

func continues(subject, line string) bool {
	return line[0] >= 'a' && line[0] <= 'z' && !strings.HasSuffix(subject, ".\n") && !strings.HasSuffix(subject, ")\n") &&
		!strings.Contains(line, ": ")
}

// cutNumber takes "(#12)" or "(!12)" from the end of a title.
func cutNumber(title string) (string, number) {
	rest, closed := strings.CutSuffix(title, ")")
	open := strings.LastIndexByte(rest, '(')
	if !closed || open < 1 || !strings.HasPrefix(rest[open:], "(#") && !strings.HasPrefix(rest[open:], "(!") {
		return title, number{}
	}
	if n := changelog.ParseNumber(rest[open+len("(#"):]); n > 0 {
		return strings.TrimSpace(title[:open]), number{n, rest[open+1] == '!'}
	}
	return title, number{}
}

// lastNumber returns what syntax last captures in body, or 0. Few bodies have
// the hint, and the regexp would take most of the time.
func lastNumber(syntax *regexp.Regexp, body, hint string) int {
	return changelog.ParseNumber(lastMatch(syntax, body, hint))
}

func lastMatch(syntax *regexp.Regexp, body, hint string) string {
	at := strings.LastIndex(body, hint)
	if at < 0 {
		return ""
	}
	line, _, _ := strings.Cut(body[strings.LastIndexByte(body[:at], '\n')+1:], "\n")
	if parts := syntax.FindStringSubmatch(line); parts != nil {
		return parts[1]
	}
	return ""
}

var (
	pickTrailer   = regexp.MustCompile(`^\s*\(cherry picked from commit ([0-9a-f]{40,64})\)`)
	revertTrailer = regexp.MustCompile(`^This reverts commit ([0-9a-f]{40,64})\b`)
)

// pickedFrom returns the hash that `git cherry-pick -x` left, or "".
func (m message) pickedFrom() string { return lastMatch(pickTrailer, m.body, "(cherry picked from") }

// revertedCommit returns the hash that `git revert` left, or "". Git's sentence is fixed, so no other wording counts.
func (m message) revertedCommit() string {
	return lastMatch(revertTrailer, m.body, "This reverts commit")
}

// logHeader matches the lines above each message in the log that `git merge --squash` writes.
var logHeader = regexp.MustCompile(`^(?:commit [0-9a-f]{40,64}\b|Author: .*<|Date:   |Merge: [0-9a-f]{7,} )`)

// nextCommit stands among the paragraphs for such a header.
const nextCommit = ""

// paragraphs returns those of the body, each on one line. A trailer, a bullet
// and a BREAKING CHANGE start one, and code blocks are left out.
func (m message) paragraphs() []string {
	var paragraphs, lines []string
	end := func() {
		if len(lines) > 0 && !trailer.MatchString(lines[0]) {
			paragraphs = append(paragraphs, strings.Join(lines, " "))
		}
		lines = nil
	}
	fenced := false
	for line := range strings.Lines(m.body) {
		isHeader := logHeader.MatchString(line)
		if line = strings.TrimSpace(line); isHeader && strings.HasPrefix(line, "commit") {
			end()
			paragraphs = append(paragraphs, nextCommit)
		}
		if isFence := strings.HasPrefix(line, "```"); isFence || fenced || line == "" || isHeader {
			fenced = fenced != isFence
			end()
			continue
		}
		if trailer.MatchString(line) || breakingFooter.MatchString(line) || isBullet(line) {
			end()
		}
		lines = append(lines, line)
	}
	end()
	return paragraphs
}

func isBullet(line string) bool {
	return strings.HasPrefix(line, "- ") || strings.HasPrefix(line, "* ")
}
