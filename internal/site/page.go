package site

import (
	"cmp"
	"html/template"
	"strings"
	"sync"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/lazy"
	"changesite/internal/markdown"
)

// Page is what layout.html is given. The exported fields of this and the other
// views are what theme authors write against: add to them, but remove none.
type Page struct {
	Title       string // without the site's name
	FullTitle   string
	Description string
	Canonical   string
	Root        string // a link to the product's home page
	Head        template.HTML
	Header      template.HTML
	Footer      template.HTML
	Main        any // for the "main" template of the page's own file

	template  string
	canonical string // a URL, if it is not the page's own
	head      Head
}

// Head is what a page adds to the "head" fragment.
type Head struct {
	Site     *Chrome
	Feeds    []Link
	Script   string
	Preloads []string
	NoIndex  bool
	Redirect string
}

// Chrome is what the "head", "header" and "footer" fragments show on every page.
type Chrome struct {
	Title      string
	Home       string
	Root       string // the product's home
	Assets     string // the folder of assets
	Logo       string
	Banner     template.HTML
	Footer     template.HTML
	Nav        []Link
	Products   []Link
	Sections   []Link
	Repository string
	Search     bool // whether the header has a search box
}

// Link is a link's address and text, with a count or a remark where a list has those.
type Link struct {
	URL, Text string
	Note      string
	Count     int
	Current   bool
}

// productPages renders one product.
type productPages struct {
	*product
	*renderer

	chrome         *Chrome
	header, footer func() template.HTML
	feeds          map[string]bool   // by URL
	moduleURLs     map[string]string // by lower-case path
	facts          sharedFacts
	rows           lazy.List[template.HTML]        // by a change's Index
	texts          lazy.List[template.HTML]        // by a note's Index
	heads          lazy.Map[string, template.HTML] // by script
}

func newProductPages(r *renderer, p *product) *productPages {
	pages := &productPages{
		product: p, renderer: r, feeds: map[string]bool{}, moduleURLs: map[string]string{},
		rows: make(lazy.List[template.HTML], len(p.Changes)), texts: make(lazy.List[template.HTML], p.NoteCount),
	}
	for _, module := range p.Modules {
		pages.moduleURLs[strings.ToLower(module.Path)] = r.nestedURL(p.prefix+"dependency/", module.Path)
	}
	pages.header = sync.OnceValue(func() template.HTML { return r.fragment("header", pages.chrome) })
	pages.footer = sync.OnceValue(func() template.HTML { return r.fragment("footer", pages.chrome) })
	return pages
}

// plan lists the product's jobs. The small ones come last, so that no core waits at the end.
func (p *productPages) plan() {
	p.planSearch()
	p.facts = p.renderSharedFacts()
	p.planAPI()
	p.planFeeds()
	p.chrome = p.newChrome()
	p.planReleases()
	p.planOverviews()
	p.planTopics()
	p.planCVEs()
	p.planModules()
	p.planCompare()
	p.planPRs()
}

func (p *productPages) newChrome() *Chrome {
	c := &Chrome{
		Title: p.title(), Home: p.href(""), Root: p.href(p.prefix), Assets: p.href(p.theme.assetFolder),
		Banner: p.ownersText(p.Config.Banner), Footer: p.ownersText(p.Config.Footer), Repository: p.Repository.URL, Search: true,
	}
	if p.Extras.Logo != nil {
		c.Logo = c.Assets + logoName(p.Extras.Logo)
	}
	for _, section := range []struct {
		folder, name string
		has, inNav   bool
	}{
		{"releases", "Releases", true, true},
		{"compare", "Compare", len(p.Releases) > 1, true},
		{"sig", plural(p.sigLabel()), len(p.SIGs) > 0, true},
		{"cve", "Security", len(p.CVEs) > 0, true},
		{"kind", "Kinds", len(p.Kinds) > 0, false},
		{"term", "Terms", len(p.Terms) > 0, false},
		{"dependency", "Dependencies", len(p.Modules) > 0, false},
		{"author", "Authors", len(p.Authors) > 0, false},
	} {
		link := Link{URL: p.href(p.prefix + section.folder + "/"), Text: section.name}
		if section.has {
			c.Sections = append(c.Sections, link)
		}
		if section.has && section.inNav {
			c.Nav = append(c.Nav, link)
		}
	}
	for _, link := range p.Config.Nav {
		c.Nav = append(c.Nav, Link{URL: p.ownersLink(link.URL), Text: link.Title})
	}
	if url := p.prefix + "feed.xml"; p.feeds[url] {
		c.Sections = append(c.Sections, Link{URL: p.href(url), Text: "Feed"})
	}
	for _, other := range p.Site.products {
		if len(p.Site.products) > 1 {
			c.Products = append(c.Products, Link{URL: p.href(other.prefix), Text: other.Title, Current: other == p.product})
		}
	}
	return c
}

// ownersText renders Markdown from the config.
func (p *productPages) ownersText(source string) template.HTML {
	return markdown.Parse(source).HTML(func(kind markdown.RefKind, target string) string {
		if kind != markdown.RefLink && kind != markdown.RefNumberLink {
			return ""
		}
		return p.ownersLink(target)
	})
}

// ownersLink takes an address without a host as a path from the site's root.
func (s *Site) ownersLink(address string) string {
	if markdown.Scheme(address) != "" || strings.HasPrefix(address, "//") {
		return address
	}
	return s.href(strings.TrimPrefix(address, "/"))
}

func (p *productPages) renderHead(head Head) template.HTML {
	head.Site = p.chrome
	if url := p.prefix + "feed.xml"; p.feeds[url] {
		head.Feeds = append(head.Feeds, Link{URL: p.href(url), Text: p.label() + "releases"})
	}
	if head.Script != "" {
		for _, module := range p.theme.imports(head.Script) {
			head.Preloads = append(head.Preloads, p.chrome.Assets+module)
		}
		head.Script = p.chrome.Assets + head.Script
	}
	return p.fragment("head", head)
}

// addPage plans a page that search engines should list.
func (p *productPages) addPage(url string, view func() Page) {
	if !p.live[url] { // two odd names can be made safe in the same way; the first keeps the page
		p.sitemap = append(p.sitemap, url)
		p.addUnlistedPage(url, view)
	}
}

func (p *productPages) addUnlistedPage(url string, view func() Page) {
	p.live[url] = true
	p.addHTML(url, url+"index.html", wayToRoot(url), view)
}

func (p *productPages) addHTML(url, path, way string, view func() Page) {
	p.pages++
	p.jobs = append(p.jobs, func(buffers *scratch) error {
		page := view()
		p.complete(&page, url)
		buffers.raw.Reset()
		if err := p.theme.pages[page.template].Execute(&buffers.raw, &page); err != nil {
			return p.theme.templateProblem(err)
		}
		if err := p.failed(); err != nil {
			return err
		}
		buffers.out = p.relocate(buffers.out[:0], buffers.raw.Bytes(), way)
		return p.write(path, buffers.out)
	})
}

// complete fills in what every page has.
func (p *productPages) complete(page *Page, url string) {
	page.FullTitle = p.chrome.Title
	if page.Title != p.chrome.Title {
		page.FullTitle = page.Title + " · " + p.chrome.Title
		if p.prefix != "" && !strings.HasPrefix(page.Title, p.Title) {
			page.FullTitle = page.Title + " · " + p.Title + " · " + p.chrome.Title
		}
	}
	page.Canonical = p.absolute(cmp.Or(page.canonical, url))
	page.Root, page.Footer = p.chrome.Root, p.footer()
	page.Header = cmp.Or(page.Header, p.header())
	if h := page.head; h.Feeds != nil || h.NoIndex {
		page.Head = p.renderHead(h)
	} else {
		page.Head = p.heads.Get(h.Script, func() template.HTML { return p.renderHead(h) })
	}
}

func (p *productPages) releaseLink(release *changelog.Release) Link {
	return Link{URL: p.href(p.releaseURL(release)), Text: release.Version.String(), Note: dateOf(release)}
}

func (p *productPages) noteLink(note *changelog.Note) Link {
	return Link{URL: p.noteHrefs[note.Index], Text: note.Release.Version.String()}
}

func (p *productPages) seriesLink(series *catalog.Series) Link {
	return Link{URL: p.href(p.seriesURL(series)), Text: series.Name}
}
