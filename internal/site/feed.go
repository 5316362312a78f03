package site

import (
	"bytes"
	"cmp"
	"math"
	"slices"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/export"
	"changesite/internal/infer/advisory"
	"changesite/internal/links/linked"
	"changesite/internal/links/urls"
	"changesite/internal/site/view"
)

const (
	maxFeedEntries  = 30
	maxEntryChanges = 40
)

// feed is the releases of one Atom feed.
type feed struct {
	url, page, title string
	entries          []feedEntry // newest first
}

// feedEntry is a release with the changes of it that a feed is about.
type feedEntry struct {
	release    *changelog.Release
	changes    []*catalog.Change
	advisories []*changelog.Advisory // that it fixes
	ofOneSIG   bool                  // so it has no introduction
}

// feedsOf returns the feeds that have an entry, ordered by URL. Only a release
// with a date has one.
func feedsOf(p *product) []feed {
	dated := slices.DeleteFunc(slices.Clone(p.Releases), func(r *changelog.Release) bool { return r.Date.IsZero() || !r.IsPublished() })
	slices.SortStableFunc(dated, func(a, b *changelog.Release) int { return b.Date.Compare(a.Date) })
	var all, security []feedEntry
	bySIG := map[string][]feedEntry{}
	for _, release := range dated {
		entry := feedEntry{release: release, changes: p.ChangesIn(release), advisories: advisory.WorstFirst(p.FixedIn(release))}
		all = append(all, entry)
		if fixes := filter(entry.changes, (*catalog.Change).IsSecurityFix); len(fixes)+len(entry.advisories) > 0 {
			security = append(security, feedEntry{release: release, changes: fixes, advisories: entry.advisories})
		}
		ofSIG := map[string][]*catalog.Change{}
		for _, change := range entry.changes {
			for _, sig := range change.SIGs {
				ofSIG[sig] = append(ofSIG[sig], change)
			}
		}
		for sig, changes := range ofSIG {
			bySIG[sig] = append(bySIG[sig], feedEntry{release: release, changes: changes, ofOneSIG: true})
		}
	}
	home, cves := p.URLs.Home(), p.URLs.Folder(urls.CVEs)
	feeds := []feed{{urls.Feed(home), home, "Releases", all}, {urls.Feed(cves), cves, "Security fixes", security}}
	if len(p.Advisories) == 0 {
		feeds[1].page = home
	}
	for _, sig := range p.SIGs {
		for _, slug := range sig.Slugs() {
			url := urls.Feed(p.URLs.Topic(urls.SIGs, slug))
			feeds = append(feeds, feed{url, p.TopicURL(urls.SIGs, sig.Slug), p.SIGTitle(sig.Name), bySIG[sig.Slug]})
		}
	}
	slices.SortFunc(feeds, func(a, b feed) int { return cmp.Compare(a.url, b.url) })
	return slices.DeleteFunc(feeds, func(f feed) bool { return len(f.entries) == 0 })
}

func (f feed) updated() string { return catalog.DateOf(f.entries[0].release) }

func (f feed) file(p *parts, publisher export.Publisher) linked.File {
	return linked.File{Path: f.url, Make: func(out *bytes.Buffer) error {
		atom := export.Feed{URL: f.url, Page: f.page, Title: f.title + " · " + publisher.Name}
		if p.URLs.Home() != "" {
			atom.Title = f.title + " · " + p.Title + " · " + publisher.Name
		}
		for _, entry := range f.entries[:min(len(f.entries), maxFeedEntries)] {
			atom.Entries = append(atom.Entries, entry.render(p))
		}
		return cmp.Or(publisher.WriteFeed(out, atom), p.failed())
	}}
}

func (e feedEntry) render(p *parts) export.Entry {
	changes := p.InReadingOrder(e.changes)
	shown := changes[:min(len(changes), maxEntryChanges)]
	v := view.FeedEntry{Changes: listOf(shown, p.wholeRow), Release: p.releaseLink(e.release)}
	v.Release.Count = len(changes) - len(shown)
	for _, a := range e.advisories {
		if a.ID != "" || a.Source.Note == nil { // a note without an id is among the changes
			link := p.advisoryLink(a)
			if rating := a.Rating(); rating != "" {
				link.Remark = rating + ": " + link.Remark
			}
			v.Advisories = append(v.Advisories, link)
		}
	}
	title := p.headline(e.release, p.Label()+e.release.Version.String())
	if e.release.Yanked {
		title += " (yanked)"
	}
	var html bytes.Buffer
	if !e.ofOneSIG {
		relocate(&html, []byte(p.wholeIntro(e.release, math.MaxInt)), p.site.Absolute("")) // no script could open a long one
	}
	relocate(&html, []byte(p.fragment("entry", &v)), p.site.Absolute(""))
	entry := export.Entry{
		Key: e.release.Version.Key(), URL: p.URLs.Release(e.release), Title: title, Updated: e.release.Date,
		Content: export.Content{Type: "html", Text: html.String()},
	}
	if a := e.release.Announcement; a != nil {
		entry.Summary = a.Summary
	}
	return entry
}
