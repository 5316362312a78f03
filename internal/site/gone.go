package site

import (
	"cmp"
	"html/template"
	"path"
	"strconv"
	"strings"

	"changesite/internal/links/urls"
	"changesite/internal/site/view"
)

// gonePage stands in the place of a page that an earlier build had.
func gonePage(p *product, gone urls.Gone) page {
	return page{url: gone.URL, content: func() content {
		v := &view.Gone{
			Name: strings.TrimSuffix(gone.URL, "/"), Parent: view.Link{URL: href(gone.Parent), Text: "/" + gone.Parent},
			Search: href(p.URLs.Folder(urls.Search)), Anchors: goneAnchors(p, gone.URL), Headings: gone.Headings,
		}
		c := content{
			template: "gone", title: "No longer listed: " + v.Name, description: "This site no longer has a page at " + v.Name + ".",
			main: v, head: view.Head{NoIndex: true},
		}
		if moved := gone.MovedTo; gone.Moved {
			v.Moved, c.canonical = href(moved), moved
			if gone.Section != "" {
				v.Moved += "#" + gone.Section
			}
			c.title, c.description = "Moved: "+cmp.Or(v.Name, "/"), "This page has moved to /"+moved+"."
		}
		if gone.Redirects {
			c.head.Redirect = v.Moved
		}
		return c
	}}
}

// goneAnchors says what became of each note that has left a page.
func goneAnchors(p *product, url string) []view.GoneAnchor {
	var views []view.GoneAnchor
	for _, gone := range p.site.GoneAnchors(url) {
		v := view.GoneAnchor{ID: gone.ID, Guessed: gone.Guessed && gone.Now != ""}
		if page, _, _ := strings.Cut(gone.Now, "#"); page != "" {
			v.Now = &view.Link{URL: href(gone.Now), Text: path.Base(page)}
		} else if p.PR(gone.PR) != nil {
			v.Now = &view.Link{URL: href(p.URLs.PR(gone.PR)), Text: "#" + strconv.Itoa(gone.PR)}
		}
		views = append(views, v)
	}
	return views
}

// guessMarks returns the notice for readers who reach a note by a guessed link. The
// notice holds the anchors, so a theme cannot keep the anchors and lose the notice.
func (p *parts) guessMarks(anchors []string) template.HTML {
	if len(anchors) == 0 {
		return ""
	}
	return p.fragment("guesses", anchors)
}

// reusedNotice returns the notice of a page that once showed another product, or "".
func (f *frame) reusedNotice(url string) template.HTML {
	now, reused := f.site.Reused(url)
	if !reused {
		return ""
	}
	link := view.Link{}
	if now != "" {
		link = view.Link{URL: href(now), Text: "/" + now}
	}
	return f.fragment("reused", &link)
}
