package site

import (
	"cmp"
	"errors"
	"net/url"
	"path"
	"slices"
	"strings"

	"changesite/internal/collect"
	"changesite/internal/config"
	"changesite/internal/diag"
	"changesite/internal/format/pictures"
	"changesite/internal/links/linkcheck"
	"changesite/internal/links/urls"
	"changesite/internal/site/view"
	"changesite/internal/text/english"
	"changesite/internal/text/markdown"
	"changesite/internal/text/picture"
)

// extraPages is the owner's Markdown pages, with the images that they use.
type extraPages struct {
	*parts
	announced map[string]announcedPage // by the file's path
	in        *Input
	pages     []page
	searched  []searchedPage
	images    []*picture.File
	links     []linkcheck.OwnLink
	problems  diag.List
}

// newExtraPages reads the pages, which may have none of the URLs that are taken.
func newExtraPages(p *parts, in *Input, taken map[string]bool) (*extraPages, error) {
	e := &extraPages{parts: p, in: in, announced: announcedPages(in.Products)}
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
		if announced, ok := e.announced[file.Path]; ok {
			e.checkAnnouncement(pageFile{file, linkcheck.LinesIn(string(file.Data))})
			own[url], e.pages = true, append(e.pages, page{url: url, content: announced.content, unlisted: true})
			continue
		}
		// It is made now, as only its text tells which images the site has.
		made := e.content(pageFile{file, linkcheck.LinesIn(string(file.Data))})
		own[url], e.pages = true, append(e.pages, page{url: url, content: func() content { return made }})
	}
	return e, nil
}

// checkAnnouncement has the links checked that lead from an announcement to other pages.
func (e *extraPages) checkAnnouncement(file pageFile) {
	for _, target := range markdown.ParseOwnPage(string(file.Data)).Refs(markdown.RefLink) {
		if !strings.HasPrefix(target, "#") {
			e.linkHref(file, target)
		}
	}
}

// pageFile is the Markdown of a page.
type pageFile struct {
	config.File
	lines linkcheck.Lines
}

func (e *extraPages) content(file pageFile) content {
	text := markdown.ParseOwnPage(string(file.Data))
	text.Text = text.WithPictures(func(target string) markdown.Source { return e.findPicture(file, target) })
	changelogLinks := linker{product: e.product, text: text.Text}
	written := text.HTML(func(kind markdown.RefKind, target string) string {
		if kind == markdown.RefLink {
			return e.linkHref(file, target)
		}
		return changelogLinks.link(kind, target)
	})
	v := view.Text{Content: e.embeds.render(written)}
	title := cmp.Or(text.Title, text.Heading, path.Base(e.site.ExtraPage(file.Path)))
	if text.Heading == "" {
		v.Title = title
	}
	e.searched = append(e.searched, searchedPage{e.site.ExtraPage(file.Path), english.Excerpt(title, 100), withoutEmbeds(written)})
	description := cmp.Or(text.Description, strings.TrimSpace(strings.TrimPrefix(withoutEmbedTags(text.Plain), text.Heading)), title)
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
	if link, _, _ := strings.Cut(target, "#"); file.RepositoryLinks[link] != "" {
		return file.RepositoryLinks[link] + fragment
	}
	url := cmp.Or(e.announced[name].url, e.site.ExtraPage(name))
	if image, _ := e.publishImage(name); image != nil {
		url = urls.Picture(image.ID)
	}
	if url != "" {
		check(url + fragment)
		return href(url + fragment)
	}
	check(target)
	return ownersLink(target)
}

var errUnreadable = errors.New("it is missing, hidden, ignored, too large or outside the project")

// findPicture looks among the pages' images. Any other address is the owner's own choice, and is used as it is.
func (e *extraPages) findPicture(file pageFile, target string) markdown.Source {
	name, _ := beside(file, target)
	image, err := e.publishImage(name)
	if image != nil {
		return markdown.Source{Written: target, File: image}
	}
	for _, at := range file.lines.Of(file.Name, target) {
		switch {
		case err != nil:
			e.problems = collect.AppendNew(e.problems, pictures.Warning(at, name, err))
		case strings.HasPrefix(name, "../"):
			e.problems = collect.AppendNew(e.problems, pictures.Warning(at, name, errUnreadable))
		case name != "":
			e.problems = collect.AppendNew(e.problems, diag.Warningf(at, "there is no image %s in the folder of pages", name).
				WithHint("Put it there, or write its whole address."))
		}
	}
	if err != nil {
		return markdown.Source{}
	}
	return markdown.Source{Written: target, Address: ownersLink(target)}
}

// publishImage adds a picture of the folder of pages to the site. It returns nil and no error if there is none.
func (e *extraPages) publishImage(name string) (image *picture.File, err error) {
	if i := slices.IndexFunc(e.in.Images, func(image config.File) bool { return image.Path == name }); i >= 0 {
		image, err = picture.Read(name, e.in.Images[i].Data)
	}
	if image != nil {
		e.images = append(e.images, image)
	}
	return image, err
}
