package advisory

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/text/english"
)

// details is what a text states of an advisory.
type details struct {
	title, severity, vector string
	score                   float64
	components              []string
	affected                []changelog.Range
	fixed                   []version.Version
}

const (
	levels   = `low|medium|moderate|high|critical`
	maxTitle = 300
)

var (
	ratingWords = regexp.MustCompile(`(?i)\((?:` + levels + `)\)|(?:[—–-] *)?\b(?:` + levels + `) severity\b`)
	// severities has the surest form first.
	severities = []*regexp.Regexp{
		regexp.MustCompile(`(?i)\b(?:CVSS[\w .]{0,16}:|severity:) *(?:\d+(?:\.\d)? *\(?)?(none|` + levels + `)\b`),
		regexp.MustCompile(`(?i)\brated (?:as )?(` + levels + `)\b`),
		// In the middle of a phrase it is no rating: "the crit (Critical) header".
		regexp.MustCompile(`(?im)(?:^|[^\pL ]|GHSA-\S+) *\((` + levels + `)\)`),
		regexp.MustCompile(`(?i)\((` + levels + `)\) *(?:$|[^\pL ]|(?:CVE|GHSA|by|in|from|reported|thanks)\b)`),
		regexp.MustCompile(`(?i)\b(` + levels + `)[ -]severity\b`),
	}
	cvssScore  = regexp.MustCompile(`(?i)\b(?:CVSS[\w .]{0,16}|severity): *(?:[a-z]+ *\()?(10(?:\.0)?|\d\.\d)(?:[^/\d]|$)`)
	cvssVector = regexp.MustCompile(`\bCVSS:(?:3\.[01]|4\.0)(?:/[A-Z]{1,3}:[A-Z])+`)

	leadingIDs  = regexp.MustCompile(`^(?:(?:` + ids.String() + `|` + ratingWords.String() + `)[ ,/]*)+(?:[:—–-] *|$)`)
	trailingIDs = regexp.MustCompile(`(?:[ ,/]*(?:[(\[]` + ids.String() + `[)\]]|` + ratingWords.String() + `))+$`)
)

// titleOf returns a line without the ids and the rating at its ends.
func titleOf(line string) string {
	title := strings.TrimSpace(trailingIDs.ReplaceAllString(leadingIDs.ReplaceAllString(line, ""), ""))
	if len(title) > maxTitle {
		return english.Excerpt(title, maxTitle)
	}
	return strings.TrimSuffix(strings.ReplaceAll(title, "`", ""), ":")
}

func ratingOf(text string) details {
	f := details{vector: cvssVector.FindString(text)}
	for _, pattern := range severities {
		if found := pattern.FindStringSubmatch(text); found != nil {
			f.severity = strings.ToUpper(found[1][:1]) + strings.ToLower(found[1][1:])
			break
		}
	}
	if found := cvssScore.FindStringSubmatch(text); found != nil {
		f.score, _ = strconv.ParseFloat(found[1], 64) // the pattern admits only numbers
	}
	return f
}

// detailsOfSection reads the rating and the versions from a text that is about one advisory.
func detailsOfSection(text string) details {
	f := ratingOf(text)
	f.readVersions(text)
	return f
}

// detailsOfNote reads a text that is about one advisory, and takes its first words for the title.
func detailsOfNote(text string) details {
	f := detailsOfSection(text)
	f.title = firstTitle(text)
	return f
}

// firstTitle returns the first line as a title, or the second if the first has only ids and a rating.
func firstTitle(text string) string {
	first, rest, _ := strings.Cut(text, "\n")
	if title := titleOf(first); english.HasWord(title) {
		return title
	}
	second, _, _ := strings.Cut(rest, "\n")
	return titleOf(second)
}

// detailsOf returns what the text states of one of its ids. Among several, each has only its own line.
func (r *reading) detailsOf(m mention, alone bool) details {
	start := r.verdictAt(m.start).lineStart
	f, known := r.lines[start]
	if known {
		return f
	}
	line, _, _ := strings.Cut(r.text[start:], "\n")
	switch {
	case alone && r.isNote:
		return detailsOfNote(r.text)
	case alone:
		f = detailsOfSection(r.text)
	case len(ratingWords.FindAllString(line, 2)) < 2:
		f = ratingOf(line)
	}
	if r.isNote && !english.HasWord(titleOf(ids.ReplaceAllString(line, ""))) {
		f.title = firstTitle(r.text)
	}
	f.title = cmp.Or(f.title, firstTitle(r.text[start:]))
	r.lines[start] = f
	return f
}
