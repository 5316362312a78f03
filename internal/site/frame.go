package site

import (
	"bytes"
	"cmp"
	"html/template"
	"strings"
	"sync"

	"changesite/internal/collect"
	"changesite/internal/links/linked"
	"changesite/internal/links/urls"
	"changesite/internal/site/theme"
	"changesite/internal/site/view"
	"changesite/internal/text/english"
	"changesite/internal/text/markdown"
)

// frame wraps a page's content in its product's head, header and footer.
type frame struct {
	*parts
	chrome         *view.Chrome
	feed           view.Link // that every page announces, if it has a URL
	header, footer func() template.HTML
	heads          collect.LazyMap[string, template.HTML] // by script
}

func newFrame(p *parts, in *Input) *frame {
	return frameWith(p, newChrome(p.product, in), view.Link{URL: p.feedHref(p.URLs.Home()), Text: p.Label() + "releases"})
}

func frameWith(p *parts, chrome *view.Chrome, feed view.Link) *frame {
	return &frame{
		parts: p, chrome: chrome, feed: feed,
		header: sync.OnceValue(func() template.HTML { return p.fragment("header", chrome) }),
		footer: sync.OnceValue(func() template.HTML { return p.fragment("footer", chrome) }),
	}
}

func newChrome(p *product, in *Input) *view.Chrome {
	c := &view.Chrome{
		Title: in.title(), Home: href(""), Root: href(p.URLs.Home()), Assets: href(in.Theme.AssetFolder),
		Banner: ownersText(in.Config.Banner, ownersLink), Footer: ownersText(in.Config.Footer, ownersLink),
		Repository: p.Repository.URL, Search: true,
	}
	c.Image = in.URLs.Absolute(in.previewImage().Path)
	if in.Theme.Logo != "" {
		c.Logo = c.Assets + in.Theme.Logo
	}
	for _, section := range []struct {
		folder     urls.Folder
		name       string
		has, inNav bool
	}{
		{urls.Releases, "Releases", true, true},
		{urls.Compare, "Compare", len(p.Releases) > 1, true},
		{urls.SIGs, english.Plural(p.sigLabel), len(p.SIGs) > 0, true},
		{urls.CVEs, "Security", len(p.Advisories) > 0, true},
		{urls.Kinds, "Kinds", len(p.Kinds) > 0, false},
		{urls.Removals, "Removals", p.hasRemovalsPage(), false},
		{urls.Terms, "Terms", len(p.Terms) > 0, false},
		{urls.Dependencies, "Dependencies", len(p.Modules) > 0, false},
		{urls.Authors, "Authors", len(p.Authors) > 0, false},
	} {
		link := view.Link{URL: href(p.URLs.Folder(section.folder)), Text: section.name}
		if section.has {
			c.Sections = append(c.Sections, link)
		}
		if section.has && section.inNav {
			c.Nav = append(c.Nav, link)
		}
	}
	for _, link := range in.Config.Nav {
		c.Nav = append(c.Nav, view.Link{URL: ownersLink(link.URL), Text: link.Title})
	}
	if feed := p.feedHref(p.URLs.Home()); feed != "" {
		c.Sections = append(c.Sections, view.Link{URL: feed, Text: "Feed"})
	}
	if feed := p.feedHref(p.URLs.Folder(urls.CVEs)); feed != "" {
		c.Sections = append(c.Sections, view.Link{URL: feed, Text: "Security feed"})
	}
	if len(in.Products) > 1 {
		c.Products = switcherLinks(in.Products, p.Product)
		c.Product, c.AllProducts = cmp.Or(p.Title, p.Name), href(allProductsURL(in.URLs))
	}
	return c
}

// ownersText renders Markdown from the config.
func ownersText(source string, resolve func(address string) string) template.HTML {
	return markdown.Parse(markdown.StripComments(source)).HTML(func(kind markdown.RefKind, target string) string {
		if kind != markdown.RefLink && kind != markdown.RefNumberLink {
			return ""
		}
		return resolve(target)
	})
}

func (f *frame) file(p page) linked.File {
	return linked.File{Path: p.url + "index.html", Make: func(out *bytes.Buffer) error {
		return f.write(out, p.content(), p.url, urls.WayToRoot(p.url))
	}}
}

// notFound is served at any path, so its links cannot be relative.
func (f *frame) notFound() linked.File {
	c := content{
		template: "404", title: "Page not found", description: "There is no page at this address.",
		main: f.chrome, head: view.Head{NoIndex: true},
	}
	return linked.File{Path: urls.NotFound, Make: func(out *bytes.Buffer) error {
		return f.write(out, c, urls.NotFound, f.site.BasePath())
	}}
}

func (f *frame) write(out *bytes.Buffer, c content, url, wayToRoot string) error {
	c.head.Styles = theme.StylesOf(c.template)
	whole := view.Page{
		Title: c.title, FullTitle: f.fullTitle(c.title), Description: c.description, Canonical: f.site.Absolute(cmp.Or(c.canonical, url)),
		Root: f.chrome.Root, Head: f.head(c.head), Header: f.header(), Footer: f.footer(), Main: c.main,
	}
	if c.ownSearch {
		chrome := *f.chrome
		chrome.Search = false
		whole.Header = f.fragment("header", &chrome)
	}
	if c.template != "gone" {
		whole.Header += f.reusedNotice(url)
	}
	marked := borrowBuffer()
	defer buffers.Put(marked)
	if err := f.theme.Pages[c.template].Execute(marked, "layout", &whole); err != nil {
		return err
	}
	relocate(out, marked.Bytes(), wayToRoot)
	return f.failed()
}

func (f *frame) fullTitle(title string) string {
	switch {
	case title == f.chrome.Title:
		return title
	case f.chrome.Product != "" && f.URLs.Overview() != "" && !strings.HasPrefix(title, f.Title):
		return title + " · " + f.Title + " · " + f.chrome.Title
	}
	return title + " · " + f.chrome.Title
}

func (f *frame) head(head view.Head) template.HTML {
	if head.Feeds != nil || head.NoIndex || head.Image != "" {
		return f.renderHead(head)
	}
	return f.heads.Get(head.Script+head.Styles, func() template.HTML { return f.renderHead(head) })
}

func (f *frame) renderHead(head view.Head) template.HTML {
	head.Site = f.chrome
	if f.feed.URL != "" {
		head.Feeds = append(head.Feeds, f.feed)
	}
	if head.Script != "" {
		for _, module := range f.theme.Imports(head.Script) {
			head.Preloads = append(head.Preloads, f.chrome.Assets+module)
		}
		head.Script = f.chrome.Assets + head.Script
	}
	if head.Styles != "" {
		return f.fragment("head", head) + f.fragment("stylesheet", f.chrome.Assets+head.Styles)
	}
	return f.fragment("head", head)
}
