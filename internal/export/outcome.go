package export

import (
	"cmp"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/export/wording"
	"changesite/internal/links/linked"
	"changesite/internal/upgrade"
)

// OutcomeHeading introduces the advisories that have one outcome. Its phrases take the target as "to".
type OutcomeHeading struct {
	Outcome upgrade.Outcome `json:"outcome"`
	Title   wording.Phrase  `json:"title"`
	Remark  wording.Phrase  `json:"remark"`
}

// OutcomeHeadings is in the order of a diff and of the compare page.
var OutcomeHeadings = []OutcomeHeading{
	{upgrade.Mended, "Security issues that the upgrade fixes", ""},
	{upgrade.Affects, "Security issues that affect {to}", ""},
	{upgrade.LacksFix, "Security fixes that {to} lacks", "The notes don't say which versions are affected, so assume that {to} is."},
	{upgrade.NotStated, "Security issues that may affect {to}", "Check these by hand: their sources don't say, or disagree."},
}

// writeOutcomes writes a list for each outcome. entries has the text of those advisories that need more than their usual line.
func writeOutcomes(p *linked.Product, b *strings.Builder, to string, all upgrade.Advisories, entries map[*changelog.Advisory]string) {
	lists := map[upgrade.Outcome][]*changelog.Advisory{
		upgrade.Mended: all.Mended, upgrade.Affects: all.Affects, upgrade.LacksFix: all.LacksFix, upgrade.NotStated: all.NotStated,
	}
	target := wording.With{"to": to}
	bullet := func(a *changelog.Advisory) string { return "- " + cmp.Or(entries[a], AdvisoryMarkdown(p, a)) }
	for _, heading := range OutcomeHeadings {
		writeList(b, heading.Title.Markdown(target), heading.Remark.Markdown(target), lists[heading.Outcome], bullet)
	}
}

// writeOpenAdvisories writes those that affect a version, or may.
func writeOpenAdvisories(p *linked.Product, b *strings.Builder, version string, advisories upgrade.Advisories) {
	advisories.Mended = nil
	writeOutcomes(p, b, version, advisories, nil)
}
