package parser

import (
	"changesite/internal/changelog"
	"changesite/internal/format"
	"changesite/internal/format/phrase"
	"changesite/internal/text/markdown"
)

var (
	pendingLine = phrase.Whole(`unreleased|not yet released|(release )?date tb[acd]`)
	yankedLine  = phrase.Whole(`(note |warning )?(this (release|version) (was|is|has been) (yanked|retracted|withdrawn)( .*)?|` +
		`(yanked|retracted|withdrawn)( (from|due|because|as|for|since|see|please|use) .*)?)`)
)

// releaseReader reads one release of a document.
type releaseReader struct {
	*documentReader
	release   *changelog.Release
	dateLine  int  // the number of the line under the heading that dates it, or 0
	generated bool // krel wrote it, so each note ends with its credit

	kindSections map[place]*node
}

// readRelease reads the lines under a release's heading.
func (f *documentReader) readRelease(h candidate, at markdown.Line, lines []markdown.Line) *changelog.Release {
	release := format.NewRelease(f.origin(at), h.Version)
	release.Link = h.Link
	release.Yanked, release.Draft = h.IsYanked(), h.IsPending() && !h.Version.IsUnreleased()
	if h.SaysMore() {
		release.Heading = h.Text
	}
	if h.Text != "" {
		release.Anchor = f.anchors.Add(h.Text)
	}
	r := releaseReader{documentReader: f, release: release, kindSections: map[place]*node{}}
	lines = freeIndentedBullets(lines)
	byline := bylineOf(lines)
	r.readDate(h, byline)
	if len(byline) == 1 && byline[0].Kind == markdown.BlockStart && pendingLine.MatchString(phrase.Of(byline[0].Text)) {
		release.Draft = true
	}
	if len(byline) > 0 && byline[0].Kind == markdown.BlockStart && yankedLine.MatchString(phrase.Of(byline[0].Text)) {
		release.Yanked = true
	}
	nodes := r.buildOutline(lines, h.level)
	r.assignRoles(nodes)
	for _, n := range nodes {
		r.readBlocks(n)
	}
	release.Reindex()
	return release
}
