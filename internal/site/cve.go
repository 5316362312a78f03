package site

import (
	"cmp"
	"html/template"
	"regexp"
	"strings"

	"changesite/internal/catalog"
)

// CVESummary is a vulnerability in a list.
type CVESummary struct {
	Link   // Note is its title
	Rating string
	Fixed  []Link
}

// CVEView is what cve.html is given.
type CVEView struct {
	CVESummary
	Title    string // the advisory's
	Index    string
	Record   string // at cve.org
	Series   []Link // for each of Fixed
	Advisory template.HTML
	Source   Link // the release whose advisory it is
	Changes  template.HTML
}

// CVEsView is what cves.html is given.
type CVEsView struct {
	CVEs []CVESummary
	Feed string
}

func (p *productPages) planCVEs() {
	if len(p.CVEs) == 0 {
		return
	}
	p.addPage(p.prefix+"cve/", func() Page {
		view := &CVEsView{}
		for _, cve := range p.CVEs {
			view.CVEs = append(view.CVEs, p.cveSummary(cve))
		}
		page := Page{template: "cves", Title: "Security fixes", Main: view}
		page.Description = count(len(p.CVEs), "CVE") + " in the " + p.label() + "release notes, with the first release of each series that lists the fix."
		if feed := p.prefix + "cve/feed.xml"; p.feeds[feed] {
			view.Feed, page.head.Feeds = p.href(feed), []Link{{URL: p.href(feed), Text: "Security fixes"}}
		}
		return page
	})
	for _, cve := range p.CVEs {
		p.addPage(p.cveURL(cve.ID), func() Page { return p.cvePage(cve) })
	}
}

var leadingCVEs = regexp.MustCompile(`^(CVE-\d+-\d+[ ,]*)+: *`)

func (p *productPages) cveSummary(cve *catalog.CVE) CVESummary {
	title := cve.Title
	if len(cve.Changes) > 0 {
		title = cmp.Or(title, leadingCVEs.ReplaceAllString(cve.Changes[0].Main.Body.Plain, ""))
	}
	summary := CVESummary{Link: Link{URL: p.href(p.cveURL(cve.ID)), Text: cve.ID, Note: excerpt(title, 130)}, Rating: cve.Rating}
	for _, release := range cve.Fixed {
		summary.Fixed = append(summary.Fixed, p.releaseLink(release))
	}
	return summary
}

func (p *productPages) cvePage(cve *catalog.CVE) Page {
	view := &CVEView{
		CVESummary: p.cveSummary(cve), Title: strings.ReplaceAll(cve.Title, "`", ""), Index: p.href(p.prefix + "cve/"),
		Record: "https://www.cve.org/CVERecord?id=" + cve.ID, Changes: p.rowList(cve.Changes),
	}
	var fixed []string
	for _, release := range cve.Fixed {
		view.Series, fixed = append(view.Series, p.seriesLink(p.SeriesOf(release))), append(fixed, release.Version.String())
	}
	if cve.Advisory != nil {
		view.Advisory, view.Source = p.excerptOf(cve.AdvisoryIn, cve.Advisory, 3), p.releaseLink(cve.AdvisoryIn)
	}
	description := cve.ID + " is addressed in " + p.label() + strings.Join(fixed, ", ") + ". " + view.Note
	return Page{template: "cve", Title: cve.ID, Description: excerpt(description, 200), Main: view}
}
