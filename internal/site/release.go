package site

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/links/urls"
	"changesite/internal/site/view"
	"changesite/internal/text/markdown"
)

// releasePages is a page for each release.
type releasePages struct{ *parts }

func (p releasePages) all() []page {
	var pages []page
	for _, release := range p.Releases {
		pages = append(pages, page{url: p.URLs.Release(release), content: func() content {
			summary := p.summarize(release)
			c := content{
				template: "release", title: p.headline(release, p.Label()+catalog.NameOf(release)), main: p.release(release, summary),
				description: p.describe(release, summary), head: view.Head{Script: "js/release.js"},
			}
			if a := release.Announcement; a != nil {
				c.description, c.head.Image = cmp.Or(a.Summary, c.description), p.sharedImage(a)
			}
			return c
		}})
	}
	return pages
}

func (p releasePages) describe(release *changelog.Release, summary view.ReleaseSummary) string {
	counts := append([]string{summary.Notes}, urgentCounts(summary)...)
	return "What changed in " + p.Label() + catalog.NameOf(release) + ": " + strings.Join(counts, ", ") + "."
}

func (p releasePages) release(release *changelog.Release, summary view.ReleaseSummary) *view.Release {
	index, series := release.Index, p.SeriesOf(release)
	notes := slices.Concat(release.Notes, p.Inherited(release))
	v := &view.Release{
		Link: summary.Link, Flags: summary.Flags, Notes: summary.Notes, Product: p.Label(), Heading: release.Heading,
		Series: p.seriesLink(series), Releases: href(p.URLs.Folder(urls.Releases)), Source: p.sourceLink(release.Origin),
		SIGLabel: p.SIGNoun(), Filter: len(notes) > 1,
	}
	if strings.HasPrefix(markdown.Scheme(release.Link), "http") {
		v.Upstream = release.Link
	}
	if release.Announcement != nil {
		if v.Announcement = p.byline(release); v.Announcement.Date == v.Date {
			v.Date = "" // the byline has it
		}
		if release.PostIsNotes() && len(notes) == 0 {
			v.Notes = ""
		}
	}
	if index > 0 {
		v.Next = new(p.releaseLink(p.Releases[index-1]))
	}
	if index+1 < len(p.Releases) {
		v.Previous = new(p.releaseLink(p.Releases[index+1]))
	}
	advice := p.adviceOn(release)
	v.Advice, v.IsLatest = p.advice(release, advice), release == newestOut(p.Releases) && !release.Version.IsPrerelease()
	v.Support = p.releaseSupport(release, v.Advice)
	if newer := p.newerThan(release, advice); newer != nil {
		v.Newer = new(p.releaseLink(newer))
	}
	if from := p.UpgradeFrom(release); from != nil {
		v.Compare = view.Link{URL: href(p.URLs.Upgrade(from, release)), Text: from.Version.String()}
	}
	changes, shipped := make([]*catalog.Change, len(notes)), 0
	for i, note := range notes {
		if changes[i] = p.ChangeOf(note); p.ShippedBefore(note) {
			shipped++
		}
	}
	if shipped > 0 {
		v.Shipped = strconv.Itoa(shipped)
	}
	kinds, sigs := tally(changes)
	kindLinks := p.kindCounts(kinds)
	v.KindOptions = each(p.fragments, "option", kindLinks)
	v.Chips, v.Empty = each(p.fragments, "chip", kindLinks), p.isEmpty(release)
	v.SIGOptions = each(p.fragments, "option", p.counts(urls.SIGs, sigs, p.SIGNames))
	v.Fixes = p.summariesIn(series, slices.DeleteFunc(p.FixedIn(release), func(a *changelog.Advisory) bool {
		return slices.ContainsFunc(a.Statements, func(s changelog.Statement) bool { return s.Release == release })
	}))
	// Between a post's first paragraph and its next, a filter would only be in the way.
	v.Filter = v.Filter && !release.PostIsNotes()
	newReleaseBody(p.parts, release).fill(v)
	v.Gone = goneAnchors(p.product, p.URLs.Release(release))
	return v
}

// isUrgent reports whether a change is read before all others.
func isUrgent(change *catalog.Change) bool { return change.ActionRequired || change.IsSecurityFix() }
