package site

import (
	"cmp"
	"strings"
	"time"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/collect"
	"changesite/internal/export"
	"changesite/internal/infer/advisory"
	"changesite/internal/links/urls"
	"changesite/internal/site/view"
	"changesite/internal/text/english"
	"changesite/internal/text/markdown"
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
		for _, alias := range a.Aliases {
			pages = append(pages, p.aliasPage(a, alias))
		}
	}
	return pages
}

func (p cvePages) index() content {
	v := &view.CVEs{Feed: p.feedHref(p.URLs.Folder(urls.CVEs)), JSON: href(p.URLs.AdvisoriesJSON())}
	for _, a := range p.Advisories {
		addToList(v, a, p.cveSummary(a))
	}
	if latest := newestOut(p.Releases); latest != nil {
		advice := p.adviceOn(latest)
		v.Latest = &view.Advice{Standing: export.Standing(advice), Recommendation: export.Recommendation(advice)}
		v.Releases = href(p.URLs.Folder(urls.Releases))
	}
	c := content{template: "cves", title: "Security fixes", main: v}
	c.description = english.Count(len(p.Advisories), "advisory") + " for " + p.Label() + "releases, with their fixes."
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
	summary := view.CVESummary{Link: p.advisoryLink(a), Rating: a.Rating(), Stated: a.IsStated()}
	for _, fix := range fixes {
		summary.Fixed = append(summary.Fixed, p.fixLink(fix))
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
	if s.Record != nil {
		return view.Link{URL: s.Record.URL, Text: "its OSV record"}
	}
	return view.Link{URL: href(p.URLs.Statement(s)), Text: catalog.NameOf(s.Release)}
}

// aliasPage leads from another id of an advisory to its page, which may have been published under that id.
func (p cvePages) aliasPage(a *changelog.Advisory, alias string) page {
	return page{url: p.URLs.CVE(alias), unlisted: true, content: func() content {
		link := p.advisoryLink(a)
		return content{
			template: "latest", title: alias, description: alias + " is " + a.ID + ".", main: &view.Latest{Title: alias, Release: &link},
			canonical: p.URLs.Advisory(a), head: view.Head{NoIndex: true, Redirect: link.URL},
		}
	}}
}

func (p cvePages) advisory(a *changelog.Advisory, mentions map[place]int) content {
	strips := p.stripsOf(a)
	v := &view.CVE{
		CVESummary: p.cveSummary(a), Title: a.TitleAfterID(), Index: href(p.URLs.Folder(urls.CVEs)), Chart: p.exposureChart(a, strips),
		Record: changelog.AdvisoryAddress(a.ID), OSV: href(p.URLs.OSV(a.ID)), Components: a.Components,
		Affected: export.AffectedVersions(a), ByRecord: a.VersionsStated, Disagreements: a.Disagreements,
	}
	v.Answer, v.Next = p.answerOn(a, strips)
	for _, alias := range a.Aliases {
		v.Aliases = append(v.Aliases, view.Link{URL: changelog.AdvisoryAddress(alias), Text: alias})
	}
	for _, fix := range a.Fixed {
		v.Series, v.Sources = append(v.Series, p.seriesOfVersion(fix.Version)), append(v.Sources, p.statementLink(fix.Source))
	}
	if a.IsStated() {
		v.Record = cmp.Or(a.Records[0].URL, v.Record)
		p.quoteRecords(v, a.Records)
	}
	if len(a.Statements) > 0 {
		p.quote(v, cmp.Or(a.Noted, a), mentions)
	}
	description := v.Answer + " " + v.Remark
	return content{template: "cve", title: a.ID, description: english.Excerpt(description, 160), main: v}
}

func (p cvePages) quoteRecords(v *view.CVE, records []*changelog.Record) {
	for _, r := range records {
		link := view.Link{URL: r.URL, Text: r.ID, Remark: r.Publisher}
		if !r.Withdrawn.IsZero() {
			link.Remark += ", withdrawn on " + r.Withdrawn.Format(time.DateOnly)
		}
		if v.Records = append(v.Records, link); v.Details == "" && r.Details != "" {
			v.Details = markdown.Parse(r.Details).HTML(p.linkInRecord)
		}
	}
}

// linkInRecord links only what does not depend on the repository that a text is from.
func (p cvePages) linkInRecord(kind markdown.RefKind, target string) string {
	switch {
	case kind == markdown.RefLink && markdown.Scheme(target) != "":
		return target
	case kind == markdown.RefCVE && p.Advisory(target) != nil:
		return href(p.URLs.Advisory(p.Advisory(target)))
	}
	return ""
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
