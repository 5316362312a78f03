package parser

import (
	"regexp"
	"slices"
	"strings"

	"changesite/internal/changelog/version"
	"changesite/internal/format/heading"
	"changesite/internal/text/markdown"
)

// promoteBullets makes headings of the top-level bullets that name versions,
// where most of those with sub-bullets do. It returns nil for any other document.
func promoteBullets(lines []markdown.Line) []markdown.Line {
	var versions []int
	others, last := 0, -1
	for i, l := range lines {
		if l.Kind != markdown.Item {
			continue
		}
		if l.Level == 1 {
			last = i
			if namesRelease(l) {
				versions, last = append(versions, i), -1
			}
		} else if last >= 0 {
			others, last = others+1, -1
		}
	}
	hasNotes := func(l markdown.Line) bool { return l.Kind == markdown.Item && l.Level > 1 }
	if len(versions) <= others || !slices.ContainsFunc(lines, hasNotes) {
		return nil
	}
	promoted := slices.Clone(lines)
	for n, start := range versions {
		end := len(lines)
		if n+1 < len(versions) {
			end = versions[n+1]
		}
		promoted[start] = markdown.Line{Text: bulletText(lines[start]), Number: lines[start].Number, Kind: markdown.Heading, Level: 2}
		outdent(promoted[start+1 : end])
	}
	return promoted
}

// namesRelease reports whether a bullet is a version, and no entry of a table of contents.
func namesRelease(bullet markdown.Line) bool {
	h, ok := heading.Read(bulletText(bullet))
	return ok && (&candidate{Heading: h}).standsAlone() && !h.BareNumber && !strings.HasPrefix(h.Link, "#")
}

// olderRelease matches "Changes in 1.2:" and "New features in version 1.2 since 1.1:".
var olderRelease = regexp.MustCompile(`(?i)^(?:new features|changes|new) in (?:version |release )?(v?\d+\.\d[\w.-]*)(?: since \S+)?:$`)

// promoteOlderReleases makes headings of the lines that open older releases, where a
// file ends in notes from before it had headings. It returns nil if there are none.
func promoteOlderReleases(last candidate, lines []markdown.Line) (promoted []markdown.Line) {
	ended := false // by a heading such as "Previous releases"
	for i := last.index + 1; i < len(lines); i++ {
		l := lines[i]
		ended = ended || l.Kind == markdown.Heading && l.Level <= last.level
		if !ended || l.Kind != markdown.BlockStart || l.Code {
			continue
		}
		parts := olderRelease.FindStringSubmatch(l.Text)
		if parts == nil {
			continue
		}
		if v, ok := version.Parse(parts[1]); ok && version.Compare(v, last.Version) < 0 {
			if promoted == nil {
				promoted = slices.Clone(lines)
			}
			title := parts[1] + ": " + strings.TrimSuffix(l.Text, ":")
			promoted[i] = markdown.Line{Text: title, Number: l.Number, Kind: markdown.Heading, Level: last.level}
		}
	}
	return promoted
}

func isItem(l markdown.Line) bool { return l.Kind == markdown.Item }

func bulletText(l markdown.Line) string {
	text := strings.TrimLeft(l.Text, " ")
	return strings.TrimLeft(text[markdown.MarkerWidth(text):], " ")
}

// freeIndentedBullets returns a release's lines with its bullets as bullets,
// if all are indented so far that CommonMark takes them for code or for text.
func freeIndentedBullets(lines []markdown.Line) []markdown.Line {
	if !slices.ContainsFunc(lines, isBullet) || slices.ContainsFunc(lines, isItem) || slices.ContainsFunc(lines, isFence) {
		return lines
	}
	lines = slices.Clone(lines)
	outdent(lines)
	return lines
}

func isBullet(l markdown.Line) bool { return strings.HasPrefix(l.Text[l.Indent():], "- ") }

func isFence(l markdown.Line) bool {
	text := l.Text[l.Indent():]
	return strings.HasPrefix(text, "```") || strings.HasPrefix(text, "~~~")
}

// outdent moves lines left until the first bullet is at the margin, and has
// those between headings told apart again.
func outdent(lines []markdown.Line) {
	margin := 0
	if i := slices.IndexFunc(lines, isBullet); i >= 0 {
		margin = lines[i].Indent()
	}
	for len(lines) > 0 {
		end := slices.IndexFunc(lines, func(l markdown.Line) bool { return l.Kind == markdown.Heading })
		if end < 0 {
			end = len(lines)
		}
		texts := make([]string, end)
		for i, l := range lines[:end] {
			texts[i] = l.Text[min(l.Indent(), margin):]
		}
		for i, l := range markdown.Outline(texts) {
			l.Number = lines[i].Number
			lines[i] = l
		}
		lines = lines[min(end+1, len(lines)):]
	}
}

// dropGatheringTitles returns a release's lines without the headings at their
// end that only stand over the next releases, such as "Beta Changelogs".
func dropGatheringTitles(lines []markdown.Line, next candidate) []markdown.Line {
	level := next.level
	for i, l := range slices.Backward(lines) {
		if l.Kind == markdown.Heading && l.Level < level {
			lines, level = lines[:i], l.Level
		} else if hasText(l) {
			break
		}
	}
	return lines
}
