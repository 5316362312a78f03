package site

import (
	"slices"

	"changesite/internal/links/linked"
	"changesite/internal/links/urls"
	"changesite/internal/site/browser"
	"changesite/internal/site/search"
	"changesite/internal/site/view"
)

// searchPage links to the other products' searches, and offers the site's sections to a reader without JavaScript.
func searchPage(p *parts, chrome *view.Chrome, all []*linked.Product) page {
	return page{url: p.URLs.Folder(urls.Search), content: func() content {
		searches := switcherLinks(all, p.Product, func(u *urls.Product) string { return u.Folder(urls.Search) })
		v := view.Search{SIGLabel: p.SIGLabel, Sections: chrome.Sections, Product: chrome.Product}
		v.Others = slices.DeleteFunc(searches, func(link view.Link) bool { return link.Current })
		return content{
			template: "search", title: "Search", main: v, head: view.Head{Script: "js/search/page.js"}, ownSearch: true,
			description: "Search the " + p.Label() + "release notes by words, flag, PR, CVE or author.",
		}
	}}
}

// searchIndex is a product's index. Its files are named by their content, so
// they can only be made together.
type searchIndex struct{ *product }

func (p searchIndex) write(write WriteFunc) error {
	for _, file := range search.Build(browser.SearchCorpus(p.Product)) {
		if err := write(p.URLs.Folder(urls.Search)+file.Name, file.Data); err != nil {
			return err
		}
	}
	return nil
}
