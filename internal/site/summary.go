package site

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/links/urls"
	"changesite/internal/site/view"
	"changesite/internal/text/english"
)

func (p *product) summarize(release *changelog.Release) view.ReleaseSummary {
	s := view.ReleaseSummary{Link: p.releaseLink(release), Prerelease: isPrerelease(release)}
	s.Notes = english.Count(len(release.Notes), "note")
	if n := len(p.Inherited(release)); n > 0 {
		s.Notes += " and " + strconv.Itoa(n) + " from pre-releases"
	}
	if release.Yanked {
		s.Flags = append(s.Flags, view.Label{Class: "action", Text: "Yanked"})
	}
	if release.Draft {
		s.Text, s.Flags = release.Version.String(), append(s.Flags, view.Label{Class: "deprecation", Text: "Draft"})
	}
	s.Security = len(p.FixedIn(release))
	for _, change := range p.ChangesIn(release) {
		if change.ActionRequired {
			s.Actions++
		}
	}
	return s
}

// counts returns links to topics by name.
func (p *product) counts(folder urls.Folder, counts map[string]int, names map[string]string) []view.Link {
	var links []view.Link
	for _, slug := range slices.Sorted(maps.Keys(counts)) {
		links = append(links, view.Link{URL: href(p.TopicURL(folder, slug)), Text: names[slug], Slug: slug, Count: counts[slug]})
	}
	return links
}

func (p *product) kindCounts(counts map[string]int) []view.Link {
	links := p.counts(urls.Kinds, counts, p.KindNames)
	slices.SortStableFunc(links, func(a, b view.Link) int { return cmp.Compare(changelog.KindRank(a.Slug), changelog.KindRank(b.Slug)) })
	return links
}

// tally counts changes by kind and by SIG.
func tally(changes []*catalog.Change) (kinds, sigs map[string]int) {
	kinds, sigs = map[string]int{}, map[string]int{}
	for _, change := range changes {
		for _, kind := range change.Kinds {
			kinds[kind]++
		}
		for _, sig := range change.SIGs {
			sigs[sig]++
		}
	}
	return kinds, sigs
}
