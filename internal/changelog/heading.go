package changelog

import (
	"regexp"
	"slices"
	"strings"

	"changesite/internal/markdown"
	"changesite/internal/version"
)

// heading is a heading that may begin a release. Whether it does also depends
// on the file's other headings; see chooseReleases.
type heading struct {
	index  int // in the file's lines
	level  int
	parent int    // the index of the heading that it is under
	text   string // plain
	link   string

	version    version.Version
	name       string // the words before the version, as "Rails" in "Rails 8.0.5"
	remark     string // the words after it, other than a date
	wordy      bool   // the remark reads on as a title: "2.0 feature highlights"
	bareNumber bool   // the version has no dot and no "v"
	date       dateMatch
	dateText   string
}

var (
	versionInText = regexp.MustCompile(`(?i)(?:^|[\s\[(@/:_*'"` + "`" + `-])` +
		`(v\.? ?\d+\.\d[\w.+~-]*|v\d+\b|\d+\.\d[\w.+~-]*)` +
		`(?: (alpha|beta|rc|preview)[ .]?(\d{1,3})(?:$|[^\d./-]))?`)
	numberedVersion = regexp.MustCompile(`(?i)^\W*(?:version|release|build) (\d+)\b`)
	stageNumber     = regexp.MustCompile(`^ (\d{1,2})(?:$|[^\d./-])`)

	unreleasedPhrase = regexp.MustCompile(`^(unreleased|not yet released|upcoming|next|vnext|in development)( (changes|release|version))?( (main|master|tbd|releasedate|yyyy mm dd|xxxx xx xx))?$|^(main|master|head|next|changes) unreleased$`)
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
	rest := h.takeDate(laterVersion(h.text), false)
	if h.dateText == "" && dateThenVersion.MatchString(rest) {
		rest = h.takeDate(rest, true)
	}
	if unreleasedPhrase.MatchString(phrase(rest)) {
		h.version = version.Unreleased
		return h, true
	}
	before, after, ok := h.takeVersion(rest)
	if !ok {
		return h, h.dateIsVersion(rest) || h.takeNamedNumber(rest)
	}
	if h.dateText == "" {
		after = h.takeDate(after, true)
	}
	h.name, h.remark = strings.TrimFunc(before, isNotWordRune), strings.TrimSpace(after)
	if genericName.MatchString(phrase(h.name)) {
		h.name = ""
	}
	h.wordy = strings.IndexFunc(h.remark, isWordRune) == 0 && !plainRemark.MatchString(phrase(h.remark))
	nameWords := words(h.name)
	return h, len(strings.Fields(h.name)) <= 4 && !slices.ContainsFunc(nameWords, func(w string) bool { return slices.Contains(sentenceWords, w) })
}

var versionRange = regexp.MustCompile(`(?i)^(?:\w+ )?changes (?:between|from) .*?\d\S* (?:and|to) (.*)$`)

// laterVersion returns "1.1" for "Changes between 1.0 and 1.1".
func laterVersion(text string) string {
	if parts := versionRange.FindStringSubmatch(text); parts != nil {
		return parts[1]
	}
	return text
}

// dateThenVersion tells "2014.05.01, Version 0.9.2" from a version such as 2024.10.1.
var dateThenVersion = regexp.MustCompile(`(?i)^\W*\d{4}\.\d\d\.\d\d\W+(?:version |release |v)?\d{1,3}\.\d+\.\d{1,3}\b`)

var namedNumber = regexp.MustCompile(`^(\pL[\pL-]*) (\d{1,4})\W*$`)

// takeNamedNumber reads "tool 122", which may as well be "Step 2".
func (h *heading) takeNamedNumber(text string) bool {
	if parts := namedNumber.FindStringSubmatch(text); parts != nil {
		h.name = parts[1]
		h.version, h.bareNumber = version.Parse(parts[2])
	}
	return h.bareNumber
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
