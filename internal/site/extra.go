package site

import (
	"cmp"
	"html/template"
	"path"
	"slices"
	"strings"

	"changesite/internal/diag"
	"changesite/internal/markdown"
)

// TextView is what page.html is given: one of the owner's Markdown pages.
type TextView struct {
	Title   string // set if the text has no title of its own
	Content template.HTML
}

func (r *renderer) planExtraPages() error {
	home := r.products[0]
	urls := map[string]string{}
	for _, file := range r.Extras.Pages {
		name := strings.TrimSuffix(strings.TrimSuffix(file.Path, path.Ext(file.Path)), "/index")
		urls[file.Path] = r.nestedURL("", name)
	}
	for _, file := range r.Extras.Pages {
		at, url := diag.Position{File: file.Name}, urls[file.Path]
		first, _, _ := strings.Cut(strings.ToLower(url), "/")
		if r.live[url] || slices.Contains(sections, first) {
			return diag.Errorf(at, "the site already uses /%s", url).WithHint("Give the page another name.")
		}
		if problem := markdown.CheckLimits(diag.Position{File: file.Name, Line: 1}, string(file.Data)); problem != nil {
			return *problem
		}
		home.addPage(url, func() Page {
			text := markdown.ParsePage(string(file.Data))
			changelogLinks := linker{productPages: home, text: text}
			view := TextView{Content: text.HTML(func(kind markdown.RefKind, target string) string {
				if kind != markdown.RefLink {
					return changelogLinks.link(kind, target)
				}
				if strings.HasPrefix(target, "#") {
					return target
				}
				name, id, hasID := strings.Cut(target, "#")
				if page := urls[path.Join(path.Dir(file.Path), name)]; page != "" {
					if target = page; hasID {
						target += "#" + id
					}
				}
				return r.ownersLink(target)
			})}
			title, rest, _ := strings.Cut(text.Plain, "\n")
			if !strings.HasPrefix(string(view.Content), "<h1") {
				title, rest = path.Base(url), text.Plain
				view.Title = title
			}
			return Page{template: "page", Title: excerpt(title, 100), Description: excerpt(cmp.Or(rest, title), 160), Main: view}
		})
	}
	return nil
}

// planNotFound writes 404.html. It is served at any path, so its links cannot be relative.
func (r *renderer) planNotFound() {
	home := r.products[0]
	home.addHTML("404.html", "404.html", r.basePath, func() Page {
		return Page{template: "404", Title: "Page not found", Description: "There is no page at this address.", Main: home.chrome, head: Head{NoIndex: true}}
	})
}
