package site

import (
	"bytes"
	"cmp"
	"html/template"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/export"
	"changesite/internal/links/linked"
	"changesite/internal/links/urls"
	"changesite/internal/site/browser"
	"changesite/internal/site/view"
)

// comparePages is the compare page. It is also the [browser.Renderer] of the page's data.
type comparePages struct{ *parts }

func (p comparePages) all() []page {
	return []page{{url: p.URLs.Folder(urls.Compare), content: func() content {
		return content{
			template: "compare", title: "Compare versions", main: p.compareForm(false),
			head:        view.Head{Script: "js/compare/page.js"},
			description: "See what an upgrade between two " + p.Label() + "releases brings, with each change once.",
		}
	}}}
}

// data returns the files that the page loads, with links that are relative to the page.
func (p comparePages) data() []linked.File {
	files := browser.CompareFiles(p.Product, p)
	for i, file := range files {
		files[i].Make = func(out *bytes.Buffer) error {
			marked := borrowBuffer()
			defer buffers.Put(marked)
			err := file.Make(marked)
			relocate(out, marked.Bytes(), urls.WayToRoot(p.URLs.Folder(urls.Compare)))
			return cmp.Or(err, p.failed())
		}
	}
	return files
}

func (comparePages) Href(url string) string { return href(url) }

func (p comparePages) Row(change *catalog.Change) template.HTML { return p.row(change) }

func (p comparePages) Regression(r *catalog.Regression) template.HTML {
	link := view.Link{URL: href(p.PassageURL(r.Fix)), Text: catalog.NameOf(r.Fix.Release), Remark: export.RegressionText(r)}
	return p.fragment("regression", &link)
}

func (p comparePages) Retirement(e *catalog.Event) template.HTML {
	return p.fragment("retirement", new(p.retirement(e)))
}

func (p comparePages) Intro(release *changelog.Release) template.HTML {
	const maxLines = 16
	return p.wholeIntro(release, maxLines)
}

func (p comparePages) KnownIssues(all []catalog.KnownIssues) template.HTML {
	const headingLevel = 4
	html := make([]template.HTML, len(all))
	for i, issues := range all {
		html[i] = p.excerptOf(issues.Release, issues.Section, headingLevel)
	}
	return joinHTML(html)
}
