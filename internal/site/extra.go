package site

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"

	"changesite/internal/config"
	"changesite/internal/diag"
	"changesite/internal/links/linkcheck"
	"changesite/internal/links/linked"
	"changesite/internal/links/urls"
	"changesite/internal/site/view"
	"changesite/internal/text/english"
	"changesite/internal/text/markdown"
)

// extraPages is the owner's Markdown pages, with the images that they use.
type extraPages struct {
	*product
	in       *Input
	pages    []page
	images   []linked.File
	links    []linkcheck.OwnLink
	problems diag.List
}

// newExtraPages reads the pages, which may have none of the URLs that are taken.
func newExtraPages(p *product, in *Input, taken map[string]bool) (*extraPages, error) {
	e := &extraPages{product: p, in: in}
	own := map[string]bool{}
	for _, file := range in.Pages {
		url := p.site.ExtraPage(file.Path)
		if taken[url] || own[url] || urls.IsReserved(url) {
			return nil, diag.Errorf(diag.Position{File: file.Name}, "the site already uses /%s", url).
				WithHint("Give the page another name.")
		}
		if problem := markdown.CheckLimits(diag.Position{File: file.Name, Line: 1}, string(file.Data)); problem != nil {
			return nil, *problem
		}
		// It is made now, as only its text tells which images the site has.
		made := e.content(pageFile{file, linkcheck.LinesIn(string(file.Data))})
		own[url], e.pages = true, append(e.pages, page{url: url, content: func() content { return made }})
	}
	return e, nil
}

// pageFile is the Markdown of a page.
type pageFile struct {
	config.File
	lines linkcheck.Lines
}

func (e *extraPages) content(file pageFile) content {
	text := markdown.ParseOwnPage(string(file.Data), func(target string) string { return e.imageHref(file, target) })
	changelogLinks := linker{product: e.product, text: text.Text}
	v := view.Text{Content: text.HTML(func(kind markdown.RefKind, target string) string {
		if kind == markdown.RefLink {
			return e.linkHref(file, target)
		}
		return changelogLinks.link(kind, target)
	})}
	title := cmp.Or(text.Title, text.Heading, path.Base(e.site.ExtraPage(file.Path)))
	if text.Heading == "" {
		v.Title = title
	}
	description := cmp.Or(text.Description, strings.TrimSpace(strings.TrimPrefix(text.Plain, text.Heading)), title)
	return content{template: "page", title: english.Excerpt(title, 100), description: english.Excerpt(description, 160), main: v}
}

// beside returns the path, in the folder of pages, that a link from one of them
// names, and its fragment with the "#".
func beside(file pageFile, target string) (name, fragment string) {
	address, err := url.Parse(target)
	if err != nil || address.Scheme != "" || address.Host != "" {
		return "", ""
	}
	if address.Fragment != "" {
		fragment = "#" + address.EscapedFragment()
	}
	if rooted, ok := strings.CutPrefix(address.Path, "/"); ok {
		return rooted, fragment
	}
	return path.Join(path.Dir(file.Path), address.Path), fragment
}

func (e *extraPages) linkHref(file pageFile, target string) string {
	check := func(address string) {
		for _, at := range file.lines.Of(file.Name, target) {
			if link := (linkcheck.OwnLink{At: at, Text: target, Address: address}); !slices.Contains(e.links, link) {
				e.links = append(e.links, link)
			}
		}
	}
	if strings.HasPrefix(target, "#") {
		check(e.site.ExtraPage(file.Path) + target)
		return target
	}
	name, fragment := beside(file, target)
	if url := cmp.Or(e.site.ExtraPage(name), e.publishImage(name)); url != "" {
		check(url + fragment)
		return href(url + fragment)
	}
	check(target)
	return ownersLink(target)
}

func (e *extraPages) imageHref(file pageFile, target string) string {
	name, fragment := beside(file, target)
	if url := e.publishImage(name); url != "" {
		return href(url + fragment)
	}
	for _, at := range file.lines.Of(file.Name, target) {
		missing := diag.Warningf(at, "there is no image %s in the folder of pages", name).
			WithHint("Put it there, or write its whole address.")
		if name != "" && !slices.Contains(e.problems, missing) {
			e.problems = append(e.problems, missing)
		}
	}
	return ownersLink(target)
}

// publishImage adds an image of the folder of pages to the site, and returns its URL, or "" if there is none.
func (e *extraPages) publishImage(name string) string {
	i := slices.IndexFunc(e.in.Images, func(image config.File) bool { return image.Path == name })
	if i < 0 {
		return ""
	}
	url := urls.Image(name, e.in.Images[i].Data)
	if !slices.ContainsFunc(e.images, func(file linked.File) bool { return file.Path == url }) {
		e.images = append(e.images, linked.Bytes(url, e.in.Images[i].Data))
	}
	return url
}
