package site

import (
	"cmp"
	"crypto/sha1"
	"encoding/xml"
	"fmt"
	"html/template"
	"slices"
	"time"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
)

// The elements of an Atom feed, from RFC 4287.
type (
	atomFeed struct {
		XMLName xml.Name    `xml:"http://www.w3.org/2005/Atom feed"`
		ID      string      `xml:"id"`
		Title   string      `xml:"title"`
		Updated string      `xml:"updated"`
		Author  string      `xml:"author>name"`
		Links   []atomLink  `xml:"link"`
		Entries []atomEntry `xml:"entry"`
	}
	atomEntry struct {
		ID      string      `xml:"id"`
		Title   string      `xml:"title"`
		Updated string      `xml:"updated"`
		Link    atomLink    `xml:"link"`
		Content atomContent `xml:"content"`
	}
	atomLink struct {
		Rel  string `xml:"rel,attr"`
		Href string `xml:"href,attr"`
	}
	atomContent struct {
		Type string `xml:"type,attr"`
		Text string `xml:",chardata"`
	}
)

// FeedEntryView is one release in a feed, for the "entry" fragment.
type FeedEntryView struct {
	Advisories []Link
	Changes    template.HTML
	Release    Link // Count is the changes that are left out
}

const (
	maxFeedEntries  = 30
	maxEntryChanges = 40
)

// feedItem is a release with the changes of it that a feed is about.
type feedItem struct {
	release *changelog.Release
	changes []*catalog.Change
	cves    []string // of its advisories
}

// planFeeds writes a feed only if it has an entry, and an entry only for a
// release that has a date.
func (p *productPages) planFeeds() {
	dated := slices.DeleteFunc(slices.Clone(p.Releases), func(r *changelog.Release) bool { return r.Date.IsZero() || !r.IsPublished() })
	slices.SortStableFunc(dated, func(a, b *changelog.Release) int { return b.Date.Compare(a.Date) })
	var all, security []feedItem
	bySIG := map[string][]feedItem{}
	for _, release := range dated {
		item := feedItem{release: release, changes: p.ChangesIn(release), cves: release.Advisories()}
		all = append(all, item)
		if fixes := filter(item.changes, (*catalog.Change).IsSecurityFix); len(fixes)+len(item.cves) > 0 {
			security = append(security, feedItem{release, fixes, item.cves})
		}
		ofSIG := map[string][]*catalog.Change{}
		for _, change := range item.changes {
			for _, sig := range change.SIGs {
				ofSIG[sig] = append(ofSIG[sig], change)
			}
		}
		for sig, changes := range ofSIG {
			bySIG[sig] = append(bySIG[sig], feedItem{release: release, changes: changes})
		}
	}
	p.addFeed(p.prefix+"feed.xml", p.prefix, "Releases", all)
	securityPage := p.prefix
	if len(p.CVEs) > 0 {
		securityPage += "cve/"
	}
	p.addFeed(p.prefix+"cve/feed.xml", securityPage, "Security fixes", security)
	for _, sig := range p.SIGs {
		page := p.topicURL("sig", sig.Slug)
		p.addFeed(page+"feed.xml", page, p.sigTitle(sig.Name), bySIG[sig.Slug])
	}
}

func (p *productPages) addFeed(url, page, title string, items []feedItem) {
	if len(items) == 0 {
		return
	}
	p.feeds[url], p.record.Feeds[url] = true, dateOf(items[0].release)
	p.addData(url, func() ([]byte, error) {
		feed := p.newFeed(url, page, title+" · "+p.label()+"release notes", items[0].release.Date)
		for _, item := range items[:min(len(items), maxFeedEntries)] {
			feed.Entries = append(feed.Entries, p.feedEntry(url, item))
		}
		return encodeXML(feed)
	})
}

func (r *renderer) newFeed(url, page, title string, updated time.Time) *atomFeed {
	return &atomFeed{
		ID: r.feedID(url), Title: title, Updated: updated.Format(time.RFC3339), Author: r.title(),
		Links: []atomLink{{"self", r.absolute(url)}, {"alternate", r.absolute(page)}},
	}
}

func (p *productPages) feedEntry(feed string, item feedItem) atomEntry {
	release := item.release
	changes := p.InReadingOrder(item.changes)
	shown := changes[:min(len(changes), maxEntryChanges)]
	view := FeedEntryView{Changes: p.rowList(shown), Release: p.releaseLink(release)}
	view.Release.Count = len(changes) - len(shown)
	for _, id := range item.cves {
		view.Advisories = append(view.Advisories, p.cveSummary(p.CVE(id)).Link)
	}
	title := p.label() + release.Version.String()
	if release.Yanked {
		title += " (yanked)"
	}
	return atomEntry{
		ID: p.feedID(feed + "#" + release.Version.Key()), Title: title, Updated: release.Date.Format(time.RFC3339),
		Link:    atomLink{"alternate", p.absolute(p.releaseURL(release))},
		Content: atomContent{"html", string(p.relocate(nil, []byte(p.fragment("entry", &view)), p.absolute("")))},
	}
}

// feedID returns a name-based UUID, which does not change with the site's address.
func (r *renderer) feedID(name string) string {
	sum := sha1.Sum([]byte(r.record.FeedID + "\n" + name))
	sum[6], sum[8] = sum[6]&0x0f|0x50, sum[8]&0x3f|0x80
	return fmt.Sprintf("urn:uuid:%x-%x-%x-%x-%x", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:16])
}

// feedSeed is what makes this site's ids differ from another's.
func (s *Site) feedSeed() string {
	return cmp.Or(s.Previous.FeedID, s.products[0].Repository.URL, s.title())
}

func encodeXML(value any) ([]byte, error) {
	data, err := xml.Marshal(value)
	return append([]byte(xml.Header), data...), err
}
