package site

import (
	"cmp"
	"html/template"

	"changesite/internal/links/linked"
	"changesite/internal/links/urls"
	"changesite/internal/site/browser"
	"changesite/internal/site/search"
	"changesite/internal/site/view"
)

// siteSearchPage searches all products and pages.
func siteSearchPage(f *frame, in *Input) page {
	subject := "the release notes of all products"
	if len(in.Products) == 1 {
		subject = "the " + f.Label() + "release notes"
	}
	return searchPage(urls.SiteSearch, subject, view.Search{SIGLabel: f.SIGLabel, Sections: f.chrome.Sections})
}

// productSearchPage keeps to a product that has a folder of its own.
func productSearchPage(f *frame) page {
	return searchPage(f.URLs.Folder(urls.Search), "the "+f.Label()+"release notes", view.Search{
		SIGLabel: f.SIGLabel, Sections: f.chrome.Sections, Product: cmp.Or(f.Title, f.Name), Scope: f.Name,
		Others: []view.Link{{URL: href(urls.SiteSearch), Text: "the whole site"}},
	})
}

func searchPage(url, subject string, v view.Search) page {
	return page{url: url, content: func() content {
		return content{
			template: "search", title: "Search", main: v, head: view.Head{Script: "js/search/page.js"}, ownSearch: true,
			description: "Search " + subject + " by words, flag, PR, CVE or author.",
		}
	}}
}

// searchIndex is the site's one index. Its files are named by their content, so
// they can only be made together.
type searchIndex struct {
	products []*linked.Product
	pages    []searchedPage
}

// searchedPage is one of the owner's pages.
type searchedPage struct {
	url, title string
	content    template.HTML
}

func (x searchIndex) write(write WriteFunc) error {
	var corpora []search.Corpus
	for _, product := range x.products {
		corpora = append(corpora, browser.SearchCorpus(product))
	}
	var own search.Corpus
	for _, page := range x.pages {
		own.Documents = append(own.Documents, browser.PageDocuments(page.url, page.title, page.content)...)
	}
	for _, file := range search.Build(append(corpora, own)...) {
		if err := write(urls.SiteSearch+file.Name, file.Data); err != nil {
			return err
		}
	}
	return nil
}
