package site

import (
	"cmp"
	"html/template"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/manifest"
	"changesite/internal/markdown"
)

// ReleaseView is what release.html is given.
type ReleaseView struct {
	Link     // Note is the date
	Flags    []Label
	Notes    string // "12 notes"
	Product  string
	Heading  string // the changelog's heading, if it says more
	Series   Link
	Releases string // the list of all releases
	Source   Link
	Upstream string // where the changelog's heading links to
	Compare  Link
	Previous *Link
	Next     *Link
	Newer    *Link // a later patch of the series
	Leads    []template.HTML

	Kinds                   template.HTML // "count" fragments
	KindOptions, SIGOptions template.HTML // "option" fragments, for the filter
	SIGLabel                string
	Filter                  bool   // whether there are enough notes to need one
	Shipped                 string // how many notes earlier releases had, if any

	Contents template.HTML // "contents-entry" fragments
	Body     template.HTML
	Retired  []string // ids of headings that are gone
	Gone     []GoneAnchor
}

// ReleaseSummary is a release in a list.
type ReleaseSummary struct {
	Link        // Note is the date
	Flags       []Label
	Notes       string // "12 notes"
	Actions     int
	Security    int
	Prereleases []ReleaseSummary
}

// GoneAnchor is a note that a page once had.
type GoneAnchor struct {
	ID  string
	Now *Link
}

func (p *productPages) planReleases() {
	for i, release := range p.Releases {
		p.addPage(p.releaseURL(release), func() Page {
			summary := p.summarize(release)
			return Page{
				template: "release", Title: p.label() + release.Version.String(), Main: p.releaseView(i, summary),
				Description: p.describeRelease(release, summary), head: Head{Script: "js/release.js"},
			}
		})
	}
}

func (p *productPages) describeRelease(release *changelog.Release, summary ReleaseSummary) string {
	text := "What changed in " + p.label() + release.Version.String() + ": " + summary.Notes
	if summary.Security > 0 {
		text += ", " + count(summary.Security, "security fix")
	}
	if summary.Actions > 0 {
		text += ", " + count(summary.Actions, "required action")
	}
	return text + "."
}

func (p *productPages) summarize(release *changelog.Release) ReleaseSummary {
	s := ReleaseSummary{Link: p.releaseLink(release), Notes: count(len(release.Notes), "note")}
	if release.Yanked {
		s.Flags = append(s.Flags, Label{Class: "action", Text: "Yanked"})
	}
	if release.Draft {
		s.Flags = append(s.Flags, Label{Class: "deprecation", Text: "Draft"})
	}
	cves := release.Advisories()
	for _, change := range p.ChangesIn(release) {
		if change.ActionRequired {
			s.Actions++
		}
		if cves = append(cves, change.CVEs...); change.IsSecurityFix() && len(change.CVEs) == 0 {
			s.Security++
		}
	}
	slices.Sort(cves)
	s.Security += len(slices.Compact(cves))
	return s
}

func (p *productPages) releaseView(index int, summary ReleaseSummary) *ReleaseView {
	release := p.Releases[index]
	series := p.SeriesOf(release)
	view := &ReleaseView{
		Link: summary.Link, Flags: summary.Flags, Notes: summary.Notes, Product: p.label(), Heading: release.Heading, Series: p.seriesLink(series),
		Releases: p.href(p.prefix + "releases/"), Source: p.sourceLink(release.Origin), SIGLabel: p.sigLabel(), Filter: len(release.Notes) > 1,
	}
	if strings.HasPrefix(markdown.Scheme(release.Link), "http") {
		view.Upstream = release.Link
	}
	if index > 0 {
		view.Next = new(p.releaseLink(p.Releases[index-1]))
	}
	if index+1 < len(p.Releases) {
		view.Previous = new(p.releaseLink(p.Releases[index+1]))
	}
	if latest := series.Latest(); latest.IsPublished() && slices.Index(series.Releases, latest) < slices.Index(series.Releases, release) {
		view.Newer = new(p.releaseLink(latest))
	}
	if from := p.upgradeFrom(index); from != nil {
		view.Compare = Link{URL: p.href(p.compareURL(from, release)), Text: from.Version.String()}
	}
	changes, shipped := make([]*catalog.Change, len(release.Notes)), 0
	for i, note := range release.Notes {
		if changes[i] = p.ChangeOf(note); p.ShippedBefore(note) {
			shipped++
		}
	}
	if shipped > 0 {
		view.Shipped = strconv.Itoa(shipped)
	}
	kinds, sigs := tally(changes)
	kindLinks := p.kindCounts(kinds)
	view.Kinds, view.KindOptions = each(p.renderer, "count", kindLinks), each(p.renderer, "option", kindLinks)
	view.SIGOptions = each(p.renderer, "option", p.counts("sig", sigs, p.SIGNames))
	newReleaseBody(p, release).fill(view)
	view.Gone = p.goneAnchors(p.records[release.Index])
	return view
}

// upgradeFrom returns the release that most readers of this one come from.
func (p *productPages) upgradeFrom(index int) *changelog.Release {
	older := p.Releases[index+1:]
	if len(older) == 0 {
		return nil
	}
	i := slices.IndexFunc(older, func(r *changelog.Release) bool {
		return r.IsPublished() && (!r.Version.IsPrerelease() || p.Releases[index].Version.IsPrerelease())
	})
	return older[max(i, 0)]
}

// counts returns links to topics by name. Each link's Note is the slug.
func (p *productPages) counts(section string, counts map[string]int, names map[string]string) []Link {
	var links []Link
	for _, slug := range slices.Sorted(maps.Keys(counts)) {
		links = append(links, Link{URL: p.href(p.topicURL(section, slug)), Text: names[slug], Note: slug, Count: counts[slug]})
	}
	return links
}

func (p *productPages) kindCounts(counts map[string]int) []Link {
	links := p.counts("kind", counts, p.KindNames)
	slices.SortStableFunc(links, func(a, b Link) int { return cmp.Compare(changelog.KindRank(a.Note), changelog.KindRank(b.Note)) })
	return links
}

// goneAnchors says what became of each note that has left a page.
func (p *productPages) goneAnchors(record *manifest.Page) []GoneAnchor {
	var gone []GoneAnchor
	for _, id := range slices.Sorted(maps.Keys(record.Gone)) {
		anchor := GoneAnchor{ID: id}
		number, _ := strconv.Atoi(strings.TrimPrefix(id, "pr-"))
		if page, _, _ := strings.Cut(record.Gone[id], "#"); p.live[page] && page != "" {
			anchor.Now = &Link{URL: p.href(record.Gone[id]), Text: path.Base(page)}
		} else if p.PR(number) != nil {
			anchor.Now = &Link{URL: p.href(p.prURL(number)), Text: "#" + strconv.Itoa(number)}
		}
		gone = append(gone, anchor)
	}
	return gone
}

// isUrgent reports whether a change is read before all others.
func isUrgent(change *catalog.Change) bool { return change.ActionRequired || change.IsSecurityFix() }
