package site

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/collect"
	"changesite/internal/export"
	"changesite/internal/links/linked"
	"changesite/internal/links/urls"
	"changesite/internal/site/view"
	"changesite/internal/text/english"
)

const (
	// maxSwitcherProducts keeps every page from growing with the number of products.
	maxSwitcherProducts = 30
	productsDigests     = 20
	portalDigests       = 10
	portalAnnouncements = 3
	portalFixes         = 4
	shownProducts       = 10
)

// switcherLinks returns the products that a header offers: the first ones, and the current.
func switcherLinks(all []*linked.Product, current *linked.Product) []view.Link {
	shown := slices.Clip(all[:min(len(all), maxSwitcherProducts)])
	if !slices.Contains(shown, current) {
		shown = append(shown, current)
	}
	links := make([]view.Link, len(shown))
	for i, product := range shown {
		links[i] = view.Link{URL: href(product.URLs.Overview()), Text: cmp.Or(product.Title, product.Name), Current: product == current}
	}
	return links
}

// allProducts is the pages and the feed that span a site's products.
type allProducts struct {
	frames []*frame
	dated  []productEntry // newest first
}

type productEntry struct {
	*parts
	feedEntry
}

func newAllProducts(frames []*frame) allProducts {
	all := allProducts{frames: frames}
	for _, f := range frames {
		for _, entry := range f.feedOf(f.URLs.Home()).entries {
			all.dated = append(all.dated, productEntry{f.parts, entry})
		}
	}
	slices.SortStableFunc(all.dated, func(a, b productEntry) int { return b.release.Date.Compare(a.release.Date) })
	return all
}

// allProductsURL returns the page that introduces all products.
func allProductsURL(site *urls.Site) string {
	if site.IsPortal() {
		return ""
	}
	return urls.AllProducts
}

// sharedName returns the name of the repository that most products are in, or else of the one owner of them all, or "".
func sharedName(products []*linked.Product) string {
	var owners []string
	counts := map[string]int{}
	for _, p := range products {
		if address := p.Repository.URL; address != "" {
			counts[address]++
			owners = collect.AppendNew(owners, path.Dir(address))
		}
	}
	var name string
	switch most := collect.Commonest(counts); {
	case len(counts) == 1 || 2*counts[most] > len(products): // a package that moved in may still link to its old home
		name = path.Base(most)
	case len(owners) == 1:
		name = path.Base(owners[0])
	}
	if i := slices.IndexFunc(products, func(p *linked.Product) bool { return strings.EqualFold(p.Title, name) }); i >= 0 {
		return products[i].Title // as the changelogs spell it
	}
	return name
}

// frame returns the frame of the pages that belong to no one product.
func (a allProducts) frame(in *Input) *frame {
	chrome := *a.frames[0].chrome
	chrome.Root, chrome.Product, chrome.Products = chrome.Home, "", slices.Clone(chrome.Products)
	chrome.Products[0].Current = false
	if slices.ContainsFunc(a.frames, func(f *frame) bool { return f.Repository.URL != chrome.Repository }) {
		chrome.Repository = ""
	}
	chrome.Sections = []view.Link{{URL: href(urls.AllProducts), Text: "Releases"}}
	if a.hasAdvisories() {
		chrome.Sections = append(chrome.Sections, view.Link{URL: href(urls.AllAdvisories), Text: "Security"})
	}
	chrome.Nav = slices.Concat(chrome.Sections, chrome.Nav[len(chrome.Nav)-len(in.Config.Nav):])
	feed := view.Link{URL: a.feedHref(), Text: "All products"}
	if feed.URL != "" {
		chrome.Sections = append(chrome.Sections, view.Link{URL: feed.URL, Text: "Feed"})
	}
	return frameWith(a.frames[0].parts, &chrome, feed)
}

func (a allProducts) feedHref() string {
	if len(a.dated) == 0 {
		return ""
	}
	return href(urls.Feed(urls.AllProducts))
}

func (a allProducts) page() page {
	return page{url: urls.AllProducts, content: func() content {
		v := a.view("All products", productsDigests)
		return content{template: "products", title: v.Title, description: "What's new across " + v.Summary + ".", main: v}
	}}
}

// portal is the home page of a site whose products are peers.
func (a allProducts) portal(in *Input) page {
	return page{url: "", content: func() content {
		v := a.view(in.title(), portalDigests)
		v.Description, v.AllReleases = cmp.Or(in.Config.Description, "Browse and search "+v.Summary+"."), href(urls.AllProducts)
		return content{template: "products", title: v.Title, description: v.Description, main: v}
	}}
}

func (a allProducts) view(title string, digests int) *view.Products {
	v := &view.Products{
		Masthead: view.Masthead{Title: title, Search: href(urls.SiteSearch)},
		Feed:     a.feedHref(), CVEs: a.recentFixes(), AllCVEs: href(urls.AllAdvisories),
	}
	v.Announcements = a.announcements()
	releases := 0
	for _, f := range a.frames {
		releases += len(f.Releases)
		latest := catalog.Latest(f.Releases)
		v.Products = append(v.Products, view.SeriesSummary{
			Link:     view.Link{URL: href(f.URLs.Overview()), Text: f.chrome.Product},
			Releases: []view.ReleaseSummary{f.summarize(latest)}, Support: f.support(latest.Version),
		})
	}
	if len(v.Products) > shownProducts {
		v.Products, v.MoreProducts = v.Products[:shownProducts], v.Products[shownProducts:]
	}
	for _, entry := range a.newest(digests) {
		digest := entry.digest(entry.release)
		digest.Product = cmp.Or(entry.Title, entry.Name)
		v.Digests = append(v.Digests, digest)
	}
	v.Summary = english.Count(releases, "release") + " of " + english.Count(len(a.frames), "product")
	return v
}

// announcements returns the newest ones, which later patches would soon push out of sight.
func (a allProducts) announcements() []view.Digest {
	var all []view.Digest
	for _, f := range a.frames {
		for _, release := range f.Releases {
			if post := release.Announcement; post != nil && release.IsPublished() && !release.Yanked {
				link := view.Link{URL: href(f.URLs.Release(release)), Text: post.Title, Remark: post.Summary}
				all = append(all, view.Digest{ReleaseSummary: f.summarize(release), Product: f.chrome.Product, Announcement: &link})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b view.Digest) int { return cmp.Compare(b.Date, a.Date) })
	return all[:min(len(all), portalAnnouncements)]
}

// newest returns the releases to read, without the pre-releases of those that are out. Only dates
// can order the releases of different products, so a product whose latest has none follows, with that one alone.
func (a allProducts) newest(limit int) []productEntry {
	var undated []productEntry
	for _, f := range a.frames {
		if latest := newestOut(f.Releases); latest != nil && latest.Date.IsZero() {
			undated = append(undated, productEntry{f.parts, feedEntry{release: latest}})
		}
	}
	dated := slices.DeleteFunc(slices.Clone(a.dated), func(entry productEntry) bool {
		final := entry.FinalOf(entry.release)
		isStale := slices.ContainsFunc(undated, func(latest productEntry) bool { return latest.parts == entry.parts })
		return isStale || final != nil && final.IsPublished()
	})
	room := limit - min(len(undated), limit/2)
	entries := slices.Concat(dated[:min(len(dated), room)], undated)
	return entries[:min(len(entries), limit)]
}

// feed needs a dated release.
func (a allProducts) feed(publisher export.Publisher) linked.File {
	url := urls.Feed(urls.AllProducts)
	return linked.File{Path: url, Make: func(out *bytes.Buffer) error {
		atom := export.Feed{URL: url, Page: urls.AllProducts, Title: "All products · " + publisher.Name}
		// One day may bring a release of every product, and a subscriber must miss none.
		for _, entry := range a.dated[:min(len(a.dated), maxFeedEntries+len(a.frames))] {
			rendered := entry.render(entry.parts)
			if err := entry.failed(); err != nil {
				return err
			}
			rendered.Key = entry.Name + "/" + rendered.Key
			atom.Entries = append(atom.Entries, rendered)
		}
		return publisher.WriteFeed(out, atom)
	}}
}

// addAllProducts returns the frame of the pages that it adds.
func (p *plan) addAllProducts(frames []*frame, publisher export.Publisher, in *Input) *frame {
	all := newAllProducts(frames)
	pages := []page{all.page()}
	if in.URLs.IsPortal() {
		pages = append(pages, all.portal(in))
	}
	if all.hasAdvisories() {
		pages = append(pages, all.advisoriesPage())
	}
	spanning := all.frame(in)
	p.addPages(spanning, pages)
	if len(all.dated) > 0 {
		feed := all.feed(publisher)
		p.published.Feeds[feed.Path] = catalog.DateOf(all.dated[0].release)
		p.addLasting(feed)
	}
	return spanning
}
