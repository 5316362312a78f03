package changelog

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"changesite/internal/markdown"
	"changesite/internal/version"
)

// heading is a heading that may begin a release. Whether it does also depends
// on the file's other headings; see chooseReleases.
type heading struct {
	index int // in the file's lines
	level int
	text  string // plain
	link  string

	version  version.Version
	name     string // the words before the version, as "Rails" in "Rails 8.0.5"
	remark   string // the words after it, other than a date
	wordy    bool   // the remark reads on as a title: "2.0 feature highlights"
	date     dateMatch
	dateText string
}

var (
	versionInText = regexp.MustCompile(`(?i)(?:^|[\s\[(@/:_*'"` + "`" + `-])` +
		`(v\.? ?\d+\.\d[\w.+~-]*|v\d+\b|\d+\.\d[\w.+~-]*)` +
		`(?: (alpha|beta|rc|preview)[ .]?(\d{1,3})(?:$|[^\d./-]))?`)
	numberedVersion = regexp.MustCompile(`(?i)^\W*(?:version|release|build) (\d+)\b`)
	stageNumber     = regexp.MustCompile(`^ (\d{1,2})(?:$|[^\d./-])`)

	unreleasedPhrase = regexp.MustCompile(`^(unreleased|not yet released|upcoming|next|vnext|in development)( (changes|release|version))?( (main|master|tbd|yyyy mm dd|xxxx xx xx))?$|^(main|master|head|next|changes) unreleased$`)
	genericName      = regexp.MustCompile(`^(|v|ver|version|release|tag|(release notes|changelog|changes|news|whats new|whats changed|new)( (for|in|of))?( (version|release))?)$`)
	plainRemark      = regexp.MustCompile(`^((patch|minor|major|bugfix|bug fix|security|hotfix|maintenance|initial|first|public|stable|final|alpha|beta|rc|lts|ga|pre|prerelease|release|released|notes|on|yanked|unreleased|tbd|tbc)( |$))*$`)
	pendingRemark    = regexp.MustCompile(`\b(unreleased|tbd|tbc|tba|upcoming|not yet released|in development)\b`)
	yankedRemark     = regexp.MustCompile(`\b(yanked|retracted|withdrawn)\b`)

	tightenVersion = strings.NewReplacer("v. ", "v", "v.", "v", " ", "")

	// A name with one of these speaks about a version: "Upgrading from 2.8.0".
	sentenceWords = strings.Fields(`since from to for in of on with and or before after than vs is are
		upgrading upgrade migrating migration update updated bump downloads download requires support`)
)

// readHeading reads a heading's version, date and name.
func readHeading(source string) (heading, bool) {
	if len(source) > 1000 || !strings.ContainsAny(source, "0123456789") && !unreleasedPhrase.MatchString(phrase(source)) {
		return heading{}, false
	}
	body := markdown.Parse(source)
	h := heading{text: strings.Join(strings.Fields(stripTags(body.Plain)), " ")}
	if links := body.Refs(markdown.RefLink); len(links) > 0 {
		h.link = links[0]
	}
	rest := h.takeDate(h.text, false)
	if unreleasedPhrase.MatchString(phrase(rest)) {
		h.version = version.Unreleased
		return h, true
	}
	before, after, ok := h.takeVersion(rest)
	if !ok {
		return h, h.dateIsVersion(rest)
	}
	if h.dateText == "" {
		after = h.takeDate(after, true)
	}
	h.name, h.remark = strings.TrimFunc(before, isNotWordRune), strings.TrimSpace(after)
	if genericName.MatchString(phrase(h.name)) {
		h.name = ""
	}
	first, _ := firstRune(h.remark)
	h.wordy = !isNotWordRune(first) && !plainRemark.MatchString(phrase(h.remark))
	nameWords := words(h.name)
	return h, len(strings.Fields(h.name)) <= 4 && !slices.ContainsFunc(nameWords, func(w string) bool { return slices.Contains(sentenceWords, w) })
}

var anyTag = regexp.MustCompile(`</?[a-zA-Z][^<>]*>|\{#[^{}]*\}`)

// stripTags removes unclosed tags and {#id} attributes, which are no part of a version.
func stripTags(text string) string { return anyTag.ReplaceAllString(text, " ") }

// takeDate notes the date in text, and returns text without it.
func (h *heading) takeDate(text string, dotted bool) string {
	match, ok := findDate(text, dotted)
	if !ok {
		return text
	}
	h.date, h.dateText = match, text[match.start:match.end]
	return text[:match.start] + " ; " + text[match.end:]
}

// takeVersion notes the first version in text, and returns what is around it.
func (h *heading) takeVersion(text string) (before, after string, ok bool) {
	at := versionInText.FindStringSubmatchIndex(text)
	if at == nil {
		if at = numberedVersion.FindStringSubmatchIndex(text); at == nil {
			return "", "", false
		}
	}
	spelled := strings.TrimRight(text[at[2]:at[3]], ".-_+~")
	end := at[2] + len(spelled)
	spelled = tightenVersion.Replace(spelled)
	// A space may split a pre-release: "1.0 RC 2", "7.1.0-beta 2".
	if len(at) > 4 && at[4] >= 0 {
		spelled, end = spelled+"-"+text[at[4]:at[5]]+text[at[6]:at[7]], at[7]
	} else if n := stageNumber.FindStringSubmatch(text[end:]); n != nil && !isDigit(spelled[len(spelled)-1]) {
		spelled, end = spelled+n[1], end+1+len(n[1])
	}
	h.version, ok = version.Parse(spelled)
	return text[:at[2]], text[end:], ok
}

// dateIsVersion reads a heading that is only a date, for projects that number nothing.
func (h *heading) dateIsVersion(rest string) (ok bool) {
	if h.date.date.IsZero() || !genericName.MatchString(phrase(rest)) {
		return false
	}
	h.version, ok = version.Parse(h.date.date.Format("2006-01-02"))
	return ok
}

// isDateOnly reports whether the version was made from the date.
func (h *heading) isDateOnly() bool {
	return !h.date.date.IsZero() && h.version.String() == h.date.date.Format("2006-01-02")
}

// saysMore reports whether the heading has words beside version and date.
func (h *heading) saysMore() bool { return phrase(h.name+" "+h.remark) != "" }

func isNotWordRune(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

func firstRune(text string) (rune, bool) {
	for _, r := range text {
		return r, true
	}
	return ' ', false
}
