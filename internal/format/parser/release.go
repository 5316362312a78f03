package parser

import (
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/format"
	"changesite/internal/format/heading"
	"changesite/internal/text/markdown"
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
	// Dart's packages call the version that they are working on 1.2.0-wip.
	if strings.HasSuffix(h.Version.String(), "-wip") || saysPending(byline) && !h.Version.IsUnreleased() {
		release.Draft = true
	}
	release.Yanked = release.Yanked || r.saysYanked(lines)
	nodes := r.buildOutline(lines, h.level)
	r.assignRoles(nodes)
	r.readBlocks(nodes[0])
	release.Reindex()
	return release
}

// saysPending reports whether a byline says that its release is not out. Among
// several lines it must be a field, as "unreleased" may be a wrapped sentence's last word.
func saysPending(byline []markdown.Line) bool {
	return slices.ContainsFunc(byline, func(l markdown.Line) bool {
		return !isItem(l) && (len(byline) == 1 || strings.Contains(l.Text, ":")) && heading.IsPendingLine(l.Text)
	})
}
