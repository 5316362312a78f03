package site

import (
	"cmp"
	"slices"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/collect"
	"changesite/internal/export"
	"changesite/internal/infer/advisory"
	"changesite/internal/links/urls"
	"changesite/internal/site/view"
	"changesite/internal/text/english"
)

// maxQuoted is how many advisories a text may mention and still be quoted on the
// page of each. Past that, the pages would grow with the square of the text.
const maxQuoted = 24

// cvePages is the list of advisories, and a page for each that has an id.
type cvePages struct{ *parts }

// place is a note, or the prose of a section.
type place struct {
	section *changelog.Section
	note    *changelog.Note
}

func (p cvePages) all() []page {
	if len(p.Advisories) == 0 {
		return nil
	}
	mentions := map[place]int{}
	pages := []page{{url: p.URLs.Folder(urls.CVEs), content: p.index}}
	for _, a := range p.Advisories {
		for _, s := range a.Statements {
			mentions[place{s.Section, s.Note}]++
		}
		if a.ID != "" {
			pages = append(pages, page{url: p.URLs.Advisory(a), content: func() content { return p.advisory(a, mentions) }})
		}
	}
	return pages
}

func (p cvePages) index() content {
	v := &view.CVEs{Feed: p.feedHref(p.URLs.Folder(urls.CVEs)), JSON: href(p.URLs.AdvisoriesJSON())}
	for _, a := range p.Advisories {
		addToList(v, a, p.cveSummary(a))
	}
	c := content{template: "cves", title: "Security fixes", main: v}
	c.description = english.Count(len(p.Advisories), "advisory") + " in the " + p.Label() +
		"release notes, with the first release of each series that is said to fix it."
	if v.Feed != "" {
		c.head.Feeds = []view.Link{{URL: v.Feed, Text: "Security fixes"}}
	}
	return c
}

func addToList(v *view.CVEs, a *changelog.Advisory, summary view.CVESummary) {
	if len(a.Fixed)+len(a.Affected)+len(summary.Reverted) > 0 {
		v.CVEs = append(v.CVEs, summary)
	} else {
		v.Named = append(v.Named, summary)
	}
}

func (p *product) advisoryLink(a *changelog.Advisory) view.Link {
	return view.Link{URL: href(p.URLs.Advisory(a)), Text: cmp.Or(a.ID, "Security note"), Remark: english.Excerpt(a.TitleAfterID(), 130)}
}

func (p *product) cveSummary(a *changelog.Advisory) view.CVESummary { return p.summaryWith(a, a.Fixed) }

func (p *product) summaryWith(a *changelog.Advisory, fixes []changelog.Fix) view.CVESummary {
	summary := view.CVESummary{Link: p.advisoryLink(a), Rating: a.Rating()}
	for _, fix := range fixes {
		var link view.Link
		if fix.Release != nil {
			link = p.releaseLink(fix.Release)
		}
		link.Text = export.FixName(fix)
		summary.Fixed = append(summary.Fixed, link)
	}
	if a.Withdrawn != nil {
		summary.Withdrawn = new(p.statementLink(*a.Withdrawn))
	}
	for _, s := range a.Reverted() {
		summary.Reverted = append(summary.Reverted, p.statementLink(s))
	}
	return summary
}

func (p *product) cveSummaries(advisories []*changelog.Advisory) []view.CVESummary {
	var summaries []view.CVESummary
	for _, a := range advisories {
		summaries = append(summaries, p.cveSummary(a))
	}
	return summaries
}

// maxFixesInSeries is how many fixes an advisory may have for the pages of each series to name them all.
const maxFixesInSeries = 24

// summariesIn returns advisories as the pages of a series show them.
func (p *product) summariesIn(series *catalog.Series, advisories []*changelog.Advisory) []view.CVESummary {
	var summaries []view.CVESummary
	for _, a := range advisories {
		own := advisory.FixInSeries(a, series.Releases[0].Version)
		if len(a.Fixed) <= maxFixesInSeries || own < 0 {
			summaries = append(summaries, p.cveSummary(a))
			continue
		}
		summary := p.summaryWith(a, a.Fixed[own:own+1])
		others := view.Link{URL: href(p.URLs.Folder(urls.CVEs)), Text: english.Count(len(a.Fixed)-1, "other series")}
		summary.Fixed = append(summary.Fixed, others)
		summaries = append(summaries, summary)
	}
	return summaries
}

func (p *product) statementLink(s changelog.Statement) view.Link {
	return view.Link{URL: href(p.URLs.Statement(s)), Text: catalog.NameOf(s.Release)}
}

func (p cvePages) advisory(a *changelog.Advisory, mentions map[place]int) content {
	v := &view.CVE{
		CVESummary: p.cveSummary(a), Title: a.Title, Index: href(p.URLs.Folder(urls.CVEs)),
		Record: export.RecordAddress(a.ID), OSV: href(p.URLs.OSV(a.ID)), Components: a.Components,
	}
	for _, alias := range a.Aliases {
		v.Aliases = append(v.Aliases, view.Link{URL: export.RecordAddress(alias), Text: alias})
	}
	for _, r := range a.Affected {
		v.Affected = append(v.Affected, r.Text)
	}
	for _, fix := range a.Fixed {
		v.Series, v.Sources = append(v.Series, p.seriesOfFix(fix)), append(v.Sources, p.statementLink(fix.Source))
	}
	p.quote(v, a, mentions)
	description := "The " + p.Label() + "release notes name " + a.ID + ", and state no fix. "
	if len(a.Fixed) > 0 {
		description = a.ID + " is fixed in " + p.Label() + strings.Join(export.FixedVersions(a), ", ") + ". "
	}
	return content{template: "cve", title: a.ID, description: english.Excerpt(description+v.Remark, 200), main: v}
}

func (p cvePages) seriesOfFix(fix changelog.Fix) view.Link {
	if i := slices.IndexFunc(p.Series, func(s *catalog.Series) bool { return s.Releases[0].Version.SameSeries(fix.Version) }); i >= 0 {
		return p.seriesLink(p.Series[i])
	}
	return view.Link{Text: strings.TrimSuffix(fix.Version.String(), strings.TrimPrefix(fix.Version.String(), "v")) + fix.Version.Series()}
}

// quote gives the page the advisory's own section and the changes that name it, and links to the rest.
func (p cvePages) quote(v *view.CVE, a *changelog.Advisory, mentions map[place]int) {
	isShort := func(s changelog.Statement) bool { return mentions[place{s.Section, s.Note}] <= maxQuoted }
	source := a.Source
	if source.Note == nil && isShort(source) && strings.Contains(strings.ToUpper(source.Section.Name()), strings.ToUpper(a.ID)) {
		v.Advisory, v.Source = p.excerptOf(source.Release, source.Section, 3), p.releaseLink(source.Release)
	}
	var changes []*catalog.Change
	for _, s := range a.Statements {
		switch {
		case s.Note != nil && isShort(s):
			changes = append(changes, p.ChangeOf(s.Note))
		case v.Advisory == "" || s.Section != source.Section:
			v.Elsewhere = append(v.Elsewhere, p.statementLink(s))
		}
	}
	v.Changes = p.rowList(collect.Distinct(changes))
}
