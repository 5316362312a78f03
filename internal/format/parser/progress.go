package parser

import (
	"slices"
	"strings"

	"changesite/internal/changelog/version"
	"changesite/internal/format/heading"
	"changesite/internal/format/phrase"
	"changesite/internal/text/markdown"
)

// withWorkInProgress adds the heading above the first release as Unreleased, if it has the
// level of a release and either says something like "dev" or has sections like "Added".
func withWorkInProgress(releases []candidate, lines []markdown.Line) []candidate {
	first := releases[0]
	if first.Version.IsUnreleased() || first.level == 0 {
		return releases
	}
	hasKinds := false
	for i, l := range slices.Backward(lines[:first.index]) {
		if l.Kind != markdown.Heading {
			continue
		}
		text := markdown.Parse(l.Text).Plain
		p := phrase.Of(text)
		// A tool may put patches a level below the other releases.
		if l.Level > first.level || l.Level == first.level && phrase.Kind(p) != "" {
			hasKinds = hasKinds || phrase.Kind(p) != ""
			continue
		}
		unnamed := hasKinds && l.Level == first.level && !strings.ContainsAny(text, "0123456789") && !phrase.IsFrontMatter(p)
		if !unnamed && !heading.SpeaksOfProgress(text) {
			break
		}
		h := candidate{Heading: heading.Heading{Text: text, Version: version.Unreleased, Remark: text}, index: i, level: l.Level}
		return slices.Insert(releases, 0, h)
	}
	return releases
}
