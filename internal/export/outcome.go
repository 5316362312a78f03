package export

import (
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/links/linked"
	"changesite/internal/text/markdown"
	"changesite/internal/upgrade"
)

// OutcomeHeading introduces the advisories that have one outcome. "{to}" stands for the target.
type OutcomeHeading struct {
	Outcome upgrade.Outcome `json:"outcome"`
	Title   string          `json:"title"`
	Remark  string          `json:"remark"`
}

// OutcomeHeadings is in the order of a diff and of the compare page.
var OutcomeHeadings = []OutcomeHeading{
	{upgrade.Mended, "Advisories that the upgrade fixes", ""},
	{upgrade.Affects, "Advisories that affect {to}", ""},
	{upgrade.LacksFix, "Security fixes that {to} lacks", "The changelogs do not say which versions these affect."},
	{upgrade.NotStated, "Not stated for {to}", "The changelogs tell of these, but not whether {to} is affected."},
}

func writeOutcomes(p *linked.Product, b *strings.Builder, to string, advisories upgrade.Advisories) {
	lists := map[upgrade.Outcome][]*changelog.Advisory{
		upgrade.Mended: advisories.Mended, upgrade.Affects: advisories.Affects, upgrade.LacksFix: advisories.LacksFix, upgrade.NotStated: advisories.NotStated,
	}
	target := strings.NewReplacer("{to}", markdown.Escape(to))
	for _, heading := range OutcomeHeadings {
		writeAdvisories(p, b, target.Replace(heading.Title), target.Replace(heading.Remark), lists[heading.Outcome])
	}
}

// writeOpenAdvisories writes those that count against a version, or may.
func writeOpenAdvisories(p *linked.Product, b *strings.Builder, version string, advisories upgrade.Advisories) {
	advisories.Mended = nil
	writeOutcomes(p, b, version, advisories)
}
