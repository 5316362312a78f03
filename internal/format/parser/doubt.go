package parser

import (
	"regexp"
	"slices"
	"strings"

	"changesite/internal/changelog/version"
	"changesite/internal/collect"
	"changesite/internal/format/heading"
	"changesite/internal/format/phrase"
	"changesite/internal/text/markdown"
)

// checkReading warns of the signs that a document's releases were misread.
func (f *documentReader) checkReading(releases []candidate, lines []markdown.Line) {
	notes := 0
	for _, listing := range f.Listings {
		notes += len(listing.Notes)
	}
	at := f.origin(lines[releases[0].index]).Position()
	switch f.Chapters = areChapters(releases); {
	case f.Chapters:
		f.warn(at, "Name the changelog itself. If this is one, write its headings as `## 1.2.0 - 2024-04-25`.",
			"this does not look like a changelog: its headings seem to be chapter numbers, but are read as releases")
	case releasesPerNote*notes < len(releases) && (len(releases) > 2 || countText(lines) > longText):
		f.warn(at, "Start each note with `- `; other text is shown as prose. If this is not a changelog, leave it out of the sources.",
			"the file has almost no notes (releases: %d, notes: %d)", len(releases), notes)
	default:
		f.checkUnreadHeadings(releases, lines)
	}
}

const (
	releasesPerNote = 4  // more are a sign that the notes were not found
	longText        = 30 // lines
)

func countText(lines []markdown.Line) (count int) {
	for _, l := range lines {
		if hasText(l) {
			count++
		}
	}
	return count
}

// areChapters reports whether headings run as a manual's do: "1.1 Install", "1.2. Usage".
func areChapters(headings []candidate) bool {
	isChapter := func(h candidate) bool {
		return (h.Wordy || strings.HasPrefix(h.Remark, ". ")) && h.Date.Text == "" && h.Month.IsZero() && h.Name == ""
	}
	return len(headings) > 1 && !slices.ContainsFunc(headings, func(h candidate) bool { return !isChapter(h) }) &&
		slices.IsSortedFunc(headings, func(a, b candidate) int { return version.Compare(a.Version, b.Version) })
}

// versionLike matches a heading that starts with a number, or has numbers joined as a version's or a date's are.
var versionLike = regexp.MustCompile(`(?i)^\W*(?:v|version |release )?\d|\d[.,_/-]+[\dx]`)

// checkUnreadHeadings finds the headings that stand where a release would. Where
// sections share the level of releases, only one that looks like a version counts.
func (f *documentReader) checkUnreadHeadings(releases []candidate, lines []markdown.Line) {
	levels := map[int]int{}
	for _, h := range releases {
		levels[h.level]++
	}
	level := collect.Commonest(levels)
	var others []int
	for i, l := range lines {
		if l.Kind != markdown.Heading || l.Level > level {
			continue
		}
		if _, read := slices.BinarySearchFunc(releases, i, byIndex); !read && f.meaningOf(l.Text).isUnknown() {
			others = append(others, i)
		}
	}
	reserved := len(others) <= 2+levels[level]/10 // the level is that of releases alone
	for _, i := range others {
		f.checkUnreadHeading(i, reserved && lines[i].Level == level, releases, lines)
	}
}

// checkUnreadHeading warns if the heading on line i has notes and seems meant as a release.
func (f *documentReader) checkUnreadHeading(i int, atReleaseLevel bool, releases []candidate, lines []markdown.Line) {
	next, _ := slices.BinarySearchFunc(releases, i, byIndex)
	under, followsNotes := lines[i+1:], true
	if next < len(releases) {
		under = lines[i+1 : releases[next].index]
	}
	text, place := f.Parse(lines[i].Text).Plain, "stay in the text before the first release"
	if next > 0 {
		if own, _ := heading.Read(lines[i].Text); version.Compare(own.Version, releases[next-1].Version) == 0 {
			return // a title inside the release
		}
		followsNotes = len(f.Listings[next-1].Notes) > 0 && f.Listings[next-1].Notes[0].Line < f.origin(lines[i]).Line
		place = "count as part of " + releases[next-1].Version.String()
	}
	suspect := versionLike.MatchString(text) || atReleaseLevel && followsNotes && !phrase.IsFrontMatter(phrase.Of(text))
	if suspect && listsNotes(under, lines[i].Level) {
		f.warn(f.origin(lines[i]).Position(),
			"Write a release as `1.2.0 - 2024-04-25` or `Unreleased`. Put any other heading a level deeper.",
			"%q looks like a release, but has no readable version, so its notes %s", text, place)
	}
}

func byIndex(h candidate, index int) int { return h.index - index }

// listsNotes reports whether lines have a bullet before the next heading of a level.
func listsNotes(lines []markdown.Line, level int) bool {
	for _, l := range lines {
		if l.Kind == markdown.Heading && l.Level <= level {
			break
		}
		if l.Kind == markdown.Item && !isPointer([]line{{Line: l}}) {
			return true
		}
	}
	return false
}
