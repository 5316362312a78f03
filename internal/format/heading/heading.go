// Package heading reads the version, date and name that head a release.
package heading

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"changesite/internal/changelog/version"
	"changesite/internal/format/phrase"
	"changesite/internal/text/english"
	"changesite/internal/text/markdown"
)

// Heading is a heading that may begin a release. Whether it does also depends
// on the document's other headings.
type Heading struct {
	Text string // plain
	Link string

	Version    version.Version
	Name       string    // the words before the version, as "Rails" in "Rails 8.0.5"
	Remark     string    // the words after it, other than a date
	Wordy      bool      // the remark reads on as a title: "2.0 feature highlights"
	BareNumber bool      // the version has no dot and no "v"
	DateOnly   bool      // the version was made from the date; it is zero while that is ambiguous
	Date       Date      // its Text is "" if there is none
	Month      time.Time // the first of the month, if the heading gives no day
	BlankDate  bool      // a placeholder such as 2024-XX-XX stands for the date
}

var (
	versionInText = regexp.MustCompile(`(?i)(?:^|[\s\[(@/:_*'"` + "`" + `-])` +
		`(v\.? ?\d+\.\d[\w.+~-]*|v\d+\b|(?:[1-9][:!])?\d+\.\d[\w.+~-]*)` +
		`(?: (alpha|beta|rc|preview)[ .]?(\d{1,3})(?:$|[^\d./-]))?`)
	numberedVersion = regexp.MustCompile(`(?i)^\W*(?:version|release|build) ((?:[1-9]:)?\d+(?:[-+~]\w[\w.+~-]*)?)\b`)
	stageNumber     = regexp.MustCompile(`^ (\d{1,2})(?:$|[^\d./-])`)

	genericName = regexp.MustCompile(`^(|v|ver|version|release|tag|(release notes|changelog|changes|news|whats new|whats changed|new)` +
		`( (for|in|of))?( (version|release))?)$`)
	plainRemark = regexp.MustCompile(`^((patch|minor|major|bugfix|bug fix|security|hotfix|maintenance|initial|first|public|` +
		`stable|final|alpha|beta|rc|lts|ga|pre|prerelease|release|released|notes|on|yanked|unreleased|tbd|tbc)( |$))*$`)
	pendingRemark = regexp.MustCompile(`\b(unreleased|tbd|tbc|tba|upcoming|not (yet )?released|` +
		`in (development|progress)|pending|wip)\b|^next$`)
	yankedRemark = regexp.MustCompile(`\b(yanked|retracted|withdrawn)\b|^(was )?` + phrase.ReleasedByMistake)

	// nameInTitle finds "widget" in "Changes in widget version".
	nameInTitle = regexp.MustCompile(`(?i)^(?:(?:release notes|change ?log|changes|news|what.?s new) (?:for|in|of) )?` +
		`(.*?)(?: version| release)?$`)

	// releasedName finds "widget" in "Release widget". In "Release Drafter", the word is part of the name.
	releasedName = regexp.MustCompile(`^[Rr]elease ([a-z][\w-]*)$`)

	looseV = regexp.MustCompile(`^([vV])\.? ?`) // "v. 1.2"

	// A name with one of these speaks about a version: "Upgrading from 2.8.0".
	sentenceWords = strings.Fields(`since from to for in of on with and or before after than vs is are
		upgrading upgrade migrating migration update updated bump downloads download requires support`)
)

const maxHeading = 1000 // bytes

// Read reads a heading's version, date and name.
func Read(source string) (Heading, bool) {
	if len(source) > maxHeading {
		return Heading{}, false
	}
	body := markdown.Parse(source)
	h := Heading{Text: strings.Join(strings.Fields(stripTags(body.Plain)), " ")}
	if links := body.Refs(markdown.RefLink); len(links) > 0 {
		h.Link = links[0]
	}
	rest := h.takeDate(laterVersion(h.Text), false)
	if h.Date.Text == "" && dottedDateFirst.MatchString(rest) {
		rest = h.takeDate(rest, true)
	}
	if unreleasedPhrase.MatchString(phrase.Of(rest)) || isOpenVersion(rest) {
		h.Version = version.Unreleased
		return h, true
	}
	before, after, ok := h.takeVersion(rest)
	if !ok {
		return h, h.TakeDateForVersion() || h.takeNamedNumber(rest)
	}
	if h.Date.Text == "" {
		after = h.takeDate(after, true)
	}
	h.takeWords(before, after)
	return h, !isSentence(h.Name) || h.TakeDateForVersion()
}

// takeWords notes what the words before and after the version say.
func (h *Heading) takeWords(before, after string) {
	h.BlankDate = h.Date.Text == "" && (HasBlankDate(before) || HasBlankDate(after))
	before = blankDate.ReplaceAllString(before, " ")
	h.Name, h.Remark = english.TrimToWords(before), strings.TrimSpace(after)
	if genericName.MatchString(phrase.Of(h.Name)) {
		h.Name = ""
	}
	h.Name = releasedName.ReplaceAllString(nameInTitle.FindStringSubmatch(h.Name)[1], "$1")
	remark := h.Remark
	if h.Date.Text == "" {
		h.Month, remark = cutMonth(remark)
		remark = blankDate.ReplaceAllString(remark, " ; ")
	}
	h.Wordy = remark != "" && strings.IndexFunc(remark, english.IsGap) != 0 && !plainRemark.MatchString(phrase.Of(remark))
}

// isSentence reports whether the words before a version are too many, or of the wrong sort, to be a project's name.
func isSentence(name string) bool {
	isSentenceWord := func(word string) bool { return slices.Contains(sentenceWords, word) }
	return len(strings.Fields(name)) > 4 || slices.ContainsFunc(english.Words(name), isSentenceWord)
}

var (
	wordedRange = regexp.MustCompile(`(?i)^(?:\w+ )?changes (?:between|from) .*?\d\S* (?:and|to) (.*)$`)
	markedRange = regexp.MustCompile(`(?i)^(?:(?:version|release|changes|changelog):? (?:from )?)?\S*\d\.\d(?:\S*?\w)? ?` +
		`(?:\.\.\.?|…|--?>|=>|→) ?(?:(\S*\d\.\d.*)|(?:main|master|head|develop|next|unreleased)$)`)
)

// laterVersion returns "1.1" for "Changes between 1.0 and 1.1", "1.0...1.1" and "1.0 -> 1.1".
// A range that ends at a branch is unreleased.
func laterVersion(text string) string {
	if parts := wordedRange.FindStringSubmatch(text); parts != nil {
		return parts[1]
	}
	if parts := markedRange.FindStringSubmatch(text); parts != nil {
		return cmp.Or(parts[1], version.Unreleased.String())
	}
	return text
}

// dottedDateFirst tells "2014.05.01, Version 0.9.2" and "25.04.2024" from a version such as 2024.10.1.
var dottedDateFirst = regexp.MustCompile(`(?i)^\W*(?:\d{4}\.\d\d\.\d\d\W+(?:version |release |v)?\d{1,3}\.\d+\.\d{1,3}\b|` +
	`\d\d?\.\d\d?\.(?:19|20)\d\d\W+(?:version |release |v)?\d{1,3}\.\d|[0-3]\d\.[01]\d\.(?:19|20)\d\d(?:$|[^\w.-]))`)

var namedNumber = regexp.MustCompile(`^(\pL[\pL-]*) (\d{1,4})\W*$`)

// takeNamedNumber reads "tool 122", which may as well be "Step 2".
func (h *Heading) takeNamedNumber(text string) bool {
	if parts := namedNumber.FindStringSubmatch(text); parts != nil {
		h.Name = parts[1]
		h.Version, h.BareNumber = version.Parse(parts[2])
	}
	return h.BareNumber
}

var anyTag = regexp.MustCompile(`</?[a-zA-Z][^<>]*>|\{#[^{}]*\}`)

// stripTags removes unclosed tags and {#id} attributes, which are no part of a version.
func stripTags(text string) string { return anyTag.ReplaceAllString(text, " ") }

// takeDate notes the date in text, and returns text without it.
func (h *Heading) takeDate(text string, dotted bool) string {
	match, ok := findDate(text, dotted)
	if !ok {
		return text
	}
	h.Date = match
	return text[:match.start] + " ; " + text[match.end:]
}

// takeVersion notes the first version in text, and returns what is around it.
func (h *Heading) takeVersion(text string) (before, after string, ok bool) {
	at := versionInText.FindStringSubmatchIndex(text)
	if at == nil {
		if at = numberedVersion.FindStringSubmatchIndex(text); at == nil {
			return "", "", false
		}
	}
	spelled := strings.TrimRight(text[at[2]:at[3]], ".-_+~")
	end := at[2] + len(spelled)
	spelled = looseV.ReplaceAllString(spelled, "$1")
	// A space may split a pre-release: "1.0 RC 2", "7.1.0-beta 2".
	if len(at) > 4 && at[4] >= 0 {
		spelled, end = spelled+"-"+text[at[4]:at[5]]+text[at[6]:at[7]], at[7]
	} else if n := stageNumber.FindStringSubmatch(text[end:]); n != nil && !isDigit(spelled[len(spelled)-1]) {
		spelled, end = spelled+n[1], end+1+len(n[1])
	}
	h.Version, ok = version.Parse(spelled)
	return text[:at[2]], text[end:], ok
}

// TakeDateForVersion reads a heading that starts with its date, for projects that
// number nothing. What follows the date is its title. It reports whether it could.
func (h *Heading) TakeDateForVersion() bool {
	before, after, found := strings.Cut(h.Text, h.Date.Text)
	if h.Date.Day.IsZero() && !h.Date.Ambiguous || !found || !IsGenericName(before) {
		return false
	}
	h.Name, h.Remark, h.Wordy = "", after, false
	if IsGenericName(after) {
		h.Remark = ""
	}
	h.Version, h.DateOnly = version.Version{}, true
	if !h.Date.Day.IsZero() {
		h.Version, _ = version.Parse(h.Date.Day.Format(time.DateOnly))
	}
	return true
}

var nextVersion = regexp.MustCompile(`^ *(?:[/&,]|,? *and) *(v?\d+\.\d[\w.+-]*\w)`)

// OtherVersions returns those that share the heading, as in "4.3.1 and 3.12.2".
func (h *Heading) OtherVersions() (others []version.Version) {
	most := 8
	if strings.HasPrefix(h.Remark, "/") && !strings.Contains(h.Remark, " and ") {
		most = 1 // in "1.24.0/0.46.0/0.0.1", the later ones are of small modules
	}
	for rest := h.Remark; len(others) < most; {
		parts := nextVersion.FindStringSubmatch(rest)
		if parts == nil {
			break
		}
		v, ok := version.Parse(parts[1])
		if !ok || v.Depth() != h.Version.Depth() || len(strconv.Itoa(v.Major())) > 3 { // a date is no version
			break
		}
		others, rest = append(others, v), rest[len(parts[0]):]
	}
	return others
}

var namedVersion = regexp.MustCompile(`(?:[/&,]|\band) +([\w-]+) (v?\d+\.\d[\w.+-]*)`)

// Companions returns the releases of other packages that share the heading, as in "dial 1.2.0 / dial-core 1.7.0".
func (h *Heading) Companions() (companions []Heading) {
	for _, parts := range namedVersion.FindAllStringSubmatch(h.Remark, -1) {
		if v, ok := version.Parse(parts[2]); ok {
			companion := *h
			companion.Name, companion.Version = parts[1], v
			companions = append(companions, companion)
		}
	}
	return companions
}

// SaysMore reports whether the heading has words beside version and date.
func (h *Heading) SaysMore() bool { return phrase.Of(h.Name+" "+h.Remark) != "" }

// IsPackage reports whether the heading has the form name@1.2.3 of a monorepo.
func (h *Heading) IsPackage() bool {
	return h.Name != "" && strings.Contains(h.Text, h.Name+"@"+h.Version.String())
}

// IsYanked reports whether the heading says that its release was withdrawn.
func (h *Heading) IsYanked() bool { return yankedRemark.MatchString(phrase.Of(h.Remark)) }

// IsPending reports whether the heading says that its release is still to come.
func (h *Heading) IsPending() bool { return pendingRemark.MatchString(phrase.Of(h.Remark)) }

// IsGenericName reports whether the words before a version, such as "Release", name no product.
func IsGenericName(name string) bool { return genericName.MatchString(phrase.Of(name)) }

// HasVersionOrYear reports whether text contains a version or four digits in a row.
func HasVersionOrYear(text string) bool { return versionInText.MatchString(text) || hasYear(text) }
