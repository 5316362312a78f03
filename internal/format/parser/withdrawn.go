package parser

import (
	"regexp"
	"slices"
	"strings"

	"changesite/internal/changelog/version"
	"changesite/internal/format"
	"changesite/internal/format/phrase"
	"changesite/internal/text/markdown"
)

var yankedLine = phrase.Whole(`(note |warning )?(this (release|version) (was|is|has been) (yanked|retracted|withdrawn)( .*)?|` +
	`(this (release|version) was )?` + phrase.ReleasedByMistake + `|` +
	`(release |version )?(yanked|retracted|withdrawn)( (from|due|because|as|for|since|see|please|use) .*)?)`)

// saysYanked reports whether a release opens by saying that it was withdrawn. A heading
// "Yanked" is not enough, as it may list other versions, so the paragraph under it decides.
func (r *releaseReader) saysYanked(lines []markdown.Line) bool {
	for _, l := range lines {
		words := phrase.Of(l.Text)
		if !hasText(l) || l.Number == r.dateLine && !yankedLine.MatchString(words) {
			continue
		}
		if says := yankedLine.MatchString(words); !says || l.Kind != markdown.Heading {
			// A bullet such as "Withdrawn for now: the pager" is about a change, so it must name the release.
			return says && (l.Kind == markdown.BlockStart || isItem(l) && strings.HasPrefix(words, "this "))
		}
	}
	return false
}

var yankedWords = []string{"yanked", "retracted", "withdrawn", "accident", "mistake", "in error"}

var yankedVersion = regexp.MustCompile(`(?i)^(?:(?:note|warning): )?(?:the )?(?:previous |last )?(?:(?:release|version),? )?` +
	`\W?(v?\d[\w.+-]*)\W{0,2} (?:was|has been) (?:["“]?(?:yanked|retracted|withdrawn)["”]?` +
	`(?:[.,;:]| (?:from|due|because|as|for|since|and)\b|$)|(.+))`)

var byMistake = phrase.Whole(phrase.ReleasedByMistake)

// settleYanked marks each release that calls itself withdrawn, or that the one above it does, in a paragraph such as "The
// previous release 1.2.0 was yanked". Any other version, or one in a note, may be a dependency's.
func (f *documentReader) settleYanked() {
	for i, l := range f.Listings {
		withdrawn := withdrawnIn(l)
		for _, target := range f.Listings[i:min(i+2, len(f.Listings))] { // itself, and the one below
			if target.Package == l.Package && slices.Contains(withdrawn, target.Version.Key()) {
				target.Yanked = true
			}
		}
	}
}

// withdrawnIn returns the keys of the versions that a release's prose calls withdrawn.
func withdrawnIn(l format.Listing) (keys []string) {
	for section := range l.Body.All() {
		for _, block := range section.Blocks {
			has := func(word string) bool { return strings.Contains(block.Prose.Body.Plain, word) }
			if block.Prose == nil || !slices.ContainsFunc(yankedWords, has) {
				continue
			}
			parts := yankedVersion.FindStringSubmatch(strings.Join(strings.Fields(block.Prose.Body.Plain), " "))
			if parts != nil && (parts[2] == "" || byMistake.MatchString(phrase.Of(parts[2]))) {
				if named, ok := version.Parse(parts[1]); ok {
					keys = append(keys, named.Key())
				}
			}
		}
	}
	return keys
}
