package site

import (
	"slices"
	"time"

	"changesite/internal/changelog"
	"changesite/internal/links/urls"
	"changesite/internal/site/view"
	"changesite/internal/text/english"
)

// productAdvisory is an advisory among those of several products.
type productAdvisory struct {
	*changelog.Advisory
	of *frame
}

func (a allProducts) hasAdvisories() bool {
	return slices.ContainsFunc(a.frames, func(f *frame) bool { return len(f.Advisories) > 0 })
}

// advisories returns those that pick chooses of each product, the newest first and the undated last.
func (a allProducts) advisories(pick func(*product) []*changelog.Advisory) []productAdvisory {
	var all []productAdvisory
	for _, f := range a.frames {
		for _, advisory := range pick(f.product) {
			all = append(all, productAdvisory{advisory, f})
		}
	}
	slices.SortStableFunc(all, func(a, b productAdvisory) int { return b.date().Compare(a.date()) })
	return all
}

// date returns the day of the newest fix, or else of the release that tells of it.
func (a productAdvisory) date() time.Time {
	date, _ := a.Source.Release.Period()
	for _, fix := range a.Fixed {
		if fix.Release != nil && fix.Release.Date.After(date) {
			date = fix.Release.Date
		}
	}
	return date
}

func (a productAdvisory) summary() view.CVESummary {
	summary := a.of.cveSummary(a.Advisory)
	summary.Product = a.of.chrome.Product
	return summary
}

func (a allProducts) recentFixes() []view.CVESummary {
	var summaries []view.CVESummary
	fixed := a.advisories((*product).recentFixes)
	for _, advisory := range fixed[:min(len(fixed), portalFixes)] {
		summaries = append(summaries, advisory.summary())
	}
	return summaries
}

func (a allProducts) advisoriesPage() page {
	return page{url: urls.AllAdvisories, content: func() content {
		v := &view.CVEs{}
		all := a.advisories(func(p *product) []*changelog.Advisory { return p.Advisories })
		for _, advisory := range all {
			addToList(v, advisory.Advisory, advisory.summary())
		}
		description := english.Count(len(all), "advisory") + " in the release notes of all products."
		return content{template: "cves", title: "Security fixes of all products", description: description, main: v}
	}}
}
