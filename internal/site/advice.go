package site

import (
	"html"
	"html/template"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/export"
	"changesite/internal/infer/advisory"
	"changesite/internal/site/view"
	"changesite/internal/text/english"
	"changesite/internal/upgrade"
)

const (
	// maxAdvised keeps the advice at the top of a release's page brief. The rest is folded.
	maxAdvised = 4
	// maxFolded keeps the pages of old releases light. Past it, the compare page lists a release's advisories.
	maxFolded = 16
)

func (p *product) adviceOn(release *changelog.Release) upgrade.Advice {
	target := advisory.TargetOf(release)
	return p.adviser.Advise(target, target)
}

// advice returns what an audit says of a release, or nil if it has no known issues.
func (p *product) advice(release *changelog.Release, advice upgrade.Advice) *view.Advice {
	v := &view.Advice{Standing: export.Standing(advice), Recommendation: export.Recommendation(advice), Doubts: export.WithoutNotes(advice)}
	isLikely := func(a *changelog.Advisory) bool { return a.IsStated() || !p.History.Branches && len(a.Fixed) > 0 }
	if v.Recommendation == "" && !slices.ContainsFunc(advice.NotStated, isLikely) {
		return nil
	}
	if len(advice.LacksFix) > 0 && len(advice.Affects) == 0 {
		v.Doubts = strings.TrimSpace("The notes don't say which versions are affected, so assume that this one is. " + v.Doubts)
	}
	v.Steps, v.Support = stressed(v.Recommendation, advice.Named()), p.advisedSupport(advice)
	open, regressions := advisory.WorstFirst(advice.Open()), p.regressionLinks(advice)
	worst, latest := min(len(open), maxAdvised), max(0, len(regressions)-maxAdvised)
	v.Advisories = append(p.issueLinks(open[:worst]), regressions[latest:]...)
	v.More = view.Link{URL: href(p.URLs.Upgrade(release, release)) + "#" + firstList(advice), Count: len(open) - worst + latest}
	if v.More.Count <= maxFolded {
		v.Rest = append(p.issueLinks(open[worst:]), regressions[:latest]...)
	}
	if len(v.Rest)+len(advice.NotStated) <= maxFolded {
		v.Possible = p.issueLinks(advice.NotStated)
	} else {
		v.Unlisted = len(advice.NotStated)
	}
	noun := "advisory"
	if len(open) > 0 {
		noun = "other advisory"
	}
	v.Uncertain = english.Count(len(advice.NotStated), noun) + " may affect this version: check by hand"
	if to := advice.First(); to != nil && to.Listed {
		v.Upgrade = view.Link{URL: href(p.URLs.Upgrade(release, to.Release)), Text: to.Version.String()}
	}
	return v
}

// stressed returns a recommendation with the versions that it leads to in bold.
func stressed(recommendation string, targets []*advisory.Target) template.HTML {
	text := html.EscapeString(recommendation)
	for _, target := range targets {
		name := html.EscapeString(target.Version.String())
		text = strings.Replace(text, " "+name+" ", " <b>"+name+"</b> ", 1)
	}
	return template.HTML(text)
}

// firstList names the first of a release's lists of advisories on the compare page.
func firstList(advice upgrade.Advice) string {
	switch {
	case len(advice.Affects) > 0:
		return string(upgrade.Affects)
	case len(advice.LacksFix) > 0:
		return string(upgrade.LacksFix)
	}
	return string(upgrade.NotStated)
}

func (p *product) issueLinks(advisories []*changelog.Advisory) (links []view.Link) {
	for _, a := range advisories {
		link := view.Link{URL: href(p.URLs.Advisory(a)), Text: a.ID, Remark: a.Rating()}
		if a.ID == "" {
			link.Text = "Security note in " + a.Source.Release.Version.String()
		} else if !a.IsStated() && len(p.Facts.Advisories) > 0 {
			link.Remark = strings.TrimSpace(link.Remark + " from the notes")
		}
		links = append(links, link)
	}
	return links
}

func (p *product) regressionLinks(advice upgrade.Advice) (links []view.Link) {
	for _, r := range advice.Regressions {
		link := view.Link{URL: href(p.PassageURL(r.Fix)), Text: "a paragraph"}
		if r.Change != nil {
			link = p.changeLink(r.Change)
		}
		link.Remark = "regression, fixed in " + r.Fix.Release.Version.String()
		links = append(links, link)
	}
	return links
}

// newerThan returns the newest later release of the series that has no known advisory, unless the advice has named it.
func (p *product) newerThan(release *changelog.Release, advice upgrade.Advice) *changelog.Release {
	series := p.SeriesOf(release)
	for _, newer := range series.Releases[slices.Index(series.Releases, series.Latest()):] {
		target := advisory.TargetOf(newer)
		switch first := advice.First(); {
		case newer.Index >= release.Index, first != nil && version.Compare(first.Version, newer.Version) >= 0:
			return nil
		case newer.IsPublished() && (newer == series.Latest() || upgrade.IsRecommendable(target)) &&
			!slices.ContainsFunc(p.ExposuresOf(target), advisory.Exposure.IsOpen):
			return newer
		}
	}
	return nil
}
