package site

import (
	"cmp"

	"changesite/internal/changelog"
	"changesite/internal/export"
	"changesite/internal/infer/advisory"
	"changesite/internal/links/urls"
	"changesite/internal/site/view"
)

// maxAdvised keeps the advice at the top of a release's page brief.
const maxAdvised = 4

// advice returns what an audit says of a release, or nil if it has no known issues.
func (p *product) advice(release *changelog.Release) *view.Advice {
	target := advisory.TargetOf(release)
	advice := p.adviser.Advise(target, target)
	v := &view.Advice{Standing: export.Standing(advice), Recommendation: export.Recommendation(advice)}
	if v.Recommendation == "" {
		return nil
	}
	open := advice.Open()
	for _, a := range open[:min(len(open), maxAdvised)] {
		link := p.advisoryLink(a)
		link.Remark = a.Rating()
		if a.ID == "" {
			link.Text += " in " + a.Source.Release.Version.String()
		}
		v.Advisories = append(v.Advisories, link)
	}
	v.More = view.Link{URL: href(p.URLs.Folder(urls.CVEs)), Count: len(open) - len(v.Advisories)}
	for _, r := range advice.Regressions[max(0, len(advice.Regressions)-maxAdvised):] {
		link := view.Link{URL: href(p.PassageURL(r.Fix)), Text: "a paragraph"}
		if r.Change != nil {
			link = p.changeLink(r.Change)
		}
		link.Remark = "regression, fixed in " + r.Fix.Release.Version.String()
		v.Advisories = append(v.Advisories, link)
	}
	if to := cmp.Or(advice.Recommended, advice.Beyond, advice.Best); to != nil && to.Listed {
		v.Upgrade = view.Link{URL: href(p.URLs.Upgrade(release, to.Release)), Text: to.Version.String()}
	}
	return v
}
