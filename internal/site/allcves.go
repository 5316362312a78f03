package site

import (
	"cmp"
	"slices"
	"time"

	"changesite/internal/changelog"
	"changesite/internal/infer/advisory"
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
	date, _ := cmp.Or(a.Source.Release, advisory.Debut(a.of.Product.Product, a.Advisory)).Period()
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

// isSameAs reports whether two products tell of one fix: by its id, or else
// in the same words in one repository, under one PR or on one day.
func (a productAdvisory) isSameAs(other productAdvisory) bool {
	switch {
	case a.of == other.of:
		return false
	case a.ID != "" || other.ID != "":
		return a.ID == other.ID || slices.Contains(a.Aliases, other.ID) || slices.Contains(other.Aliases, a.ID)
	case a.Title != other.Title || a.of.Repository.URL != other.of.Repository.URL:
		return false
	}
	ours, theirs := a.Source.Note, other.Source.Note
	if ours != nil && theirs != nil && len(ours.PRs) > 0 && len(theirs.PRs) > 0 {
		return theirs.Credits(ours.PRs[0].Number)
	}
	return a.date().Equal(other.date())
}

// recentFixes lists a fix that several products share once, with the fixed releases of each.
func (a allProducts) recentFixes() []view.CVESummary {
	var shown []productAdvisory
	var summaries []view.CVESummary
	for _, advisory := range a.advisories((*product).recentFixes) {
		if i := slices.IndexFunc(shown, advisory.isSameAs); i >= 0 {
			summaries[i].Others = append(summaries[i].Others, advisory.summary())
		} else if len(shown) < portalFixes {
			shown, summaries = append(shown, advisory), append(summaries, advisory.summary())
		}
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
		description := english.Count(len(all), "advisory") + " of all products."
		return content{template: "cves", title: "Security fixes of all products", description: description, main: v}
	}}
}
