package browser

import (
	"cmp"

	"changesite/internal/changelog"
	"changesite/internal/diag"
	"changesite/internal/export"
	"changesite/internal/infer/advisory"
	"changesite/internal/text/english"
	"changesite/internal/upgrade"
)

// The advisories of the compare page. assets/js/compare/advisories.js reads them.
type (
	advisoryData struct {
		Stamp      string                                                  `json:"stamp"`
		Outcomes   [advisory.Exposures][advisory.Exposures]upgrade.Outcome `json:"outcomes"`
		Headings   []export.OutcomeHeading                                 `json:"headings"`
		Advisories []advisoryRow                                           `json:"advisories"`
	}
	advisoryRow struct {
		Name      string      `json:"name"`
		URL       string      `json:"url"`
		Title     string      `json:"title"`
		Rating    string      `json:"rating"`
		Stated    bool        `json:"stated,omitempty"`
		Fixes     [][2]string `json:"fixes"` // name and link to the source
		Markdown  string      `json:"markdown"`
		Exposures [][2]any    `json:"exposures"` // see runsOf
	}
)

func (p comparison) advisories() *advisoryData {
	data := &advisoryData{Stamp: p.stamp(), Headings: export.OutcomeHeadings, Advisories: []advisoryRow{}}
	for from := range advisory.Exposure(advisory.Exposures) {
		for to := range advisory.Exposure(advisory.Exposures) {
			data.Outcomes[from][to] = upgrade.OutcomeOf(from, to)
		}
	}
	for _, a := range p.WorstFirst {
		data.Advisories = append(data.Advisories, p.advisory(a))
	}
	return data
}

func (p comparison) advisory(a *changelog.Advisory) advisoryRow {
	const titleLength = 200
	data := advisoryRow{
		Name: cmp.Or(a.ID, "Security note"), URL: p.html.Href(p.URLs.Advisory(a)), Title: english.Excerpt(a.Title, titleLength),
		Rating: a.Rating(), Stated: a.IsStated(), Fixes: [][2]string{},
		Markdown: diag.Printable(export.AdvisoryMarkdown(p.Product, a)),
	}
	for _, fix := range a.Fixed {
		data.Fixes = append(data.Fixes, [2]string{export.FixName(fix), p.html.Href(p.URLs.Statement(fix.Source))})
	}
	data.Exposures = runsOf(p, p.earlier(versionsIn(a)), func(at advisory.Target) advisory.Exposure {
		if at.Release == nil {
			return advisory.ExposureOf(p.History, a, at)
		}
		return p.Exposure(a, at.Release)
	})
	return data
}

// fixData lets a copy list each change under its advisory. assets/js/compare/report.js reads it.
type fixData struct {
	Stamp string `json:"stamp"`
	// Lines has, by a change's key and then by the usual Markdown of an advisory that it fixes, the line to put above the change.
	Lines map[string]map[string]string `json:"lines"`
}

func (p comparison) fixes() *fixData {
	data := &fixData{Stamp: p.stamp(), Lines: map[string]map[string]string{}}
	for _, change := range p.Changes {
		if !change.IsSecurityFix() || change.ActionRequired {
			continue
		}
		lines := map[string]string{}
		for _, a := range change.Fixes {
			lines[diag.Printable(export.AdvisoryMarkdown(p.Product, a))] = diag.Printable(export.AdvisoryMarkdownAbove(p.Product, a, change))
		}
		data.Lines[p.key(change)] = lines
	}
	return data
}
