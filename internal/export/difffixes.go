package export

import (
	"cmp"
	"slices"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/links/linked"
)

// advisoryAbove returns the advisory under which a new change is listed, or nil. The security filter asks for advisories and
// for the changes that fix them, and two lists would tell of each fix twice. A required action keeps its own heading.
// `nestFixes` in assets/js/compare/report.js does the same.
func (d Diff) advisoryAbove(change *catalog.Change) *changelog.Advisory {
	if !d.Filter.Security || change.ActionRequired {
		return nil
	}
	for _, a := range d.Advisories.Mended {
		if slices.Contains(change.Fixes, a) {
			return a
		}
	}
	return nil
}

// fixEntries returns the text of each advisory that has changes under it.
func (d Diff) fixEntries() map[*changelog.Advisory]string {
	if !d.Filter.Security {
		return nil
	}
	entries := map[*changelog.Advisory]string{}
	for _, run := range d.Product.Grouped(d.filtered(d.New)) {
		for _, change := range run.Changes {
			if a := d.advisoryAbove(change); a != nil {
				bullet := strings.ReplaceAll("\n"+d.bullet(change), "\n", "\n  ")
				entries[a] = cmp.Or(entries[a], AdvisoryMarkdownAbove(d.Product, a, change)) + bullet
			}
		}
	}
	return entries
}

// AdvisoryMarkdownAbove is like [AdvisoryMarkdown], without a title that is taken from the change below it.
func AdvisoryMarkdownAbove(p *linked.Product, a *changelog.Advisory, change *catalog.Change) string {
	return advisoryLine(p, a, a.Source.Note == nil || p.ChangeOf(a.Source.Note) != change)
}
