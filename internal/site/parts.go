package site

import (
	"cmp"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/collect"
	"changesite/internal/links/urls"
	"changesite/internal/site/theme"
	"changesite/internal/site/view"
	"changesite/internal/text/english"
)

// maxUnfolded is the most links that a note shows in a row. A longer list is collapsed.
const maxUnfolded = 3

// parts renders what appears on several of a product's pages, each piece once.
type parts struct {
	*product
	*fragments
	embeds *embedder // of the whole site

	texts    collect.LazyList[template.HTML] // by a note's Index
	rows     collect.LazyList[template.HTML] // by a change's Index
	since    collect.LazyList[string]        // likewise
	sigsOf   collect.LazyList[*sigFacts]     // likewise
	prs      collect.LazyList[template.HTML] // by a PR's Index
	releases collect.LazyList[template.HTML] // by a release's Index
	series   collect.LazyMap[*catalog.Series, template.HTML]
	authors  collect.LazyMap[string, template.HTML]    // by handle
	kinds    collect.LazyMap[[2]string, template.HTML] // by slug and tag
	sigs     collect.LazyMap[string, *sigFacts]        // by their slugs
	pictures collect.LazyMap[string, template.HTML]    // see [prPages.picture]
}

func newParts(p *product, t *theme.Theme) *parts {
	return &parts{
		product: p, fragments: &fragments{theme: t},
		texts: make(collect.LazyList[template.HTML], p.NoteCount), rows: make(collect.LazyList[template.HTML], len(p.Changes)),
		since: make(collect.LazyList[string], len(p.Changes)), releases: make(collect.LazyList[template.HTML], len(p.Releases)),
		sigsOf: make(collect.LazyList[*sigFacts], len(p.Changes)), prs: make(collect.LazyList[template.HTML], len(p.PRs)),
	}
}

// sigFacts is a change's SIGs, as a list shows them and as its own page does.
type sigFacts struct{ folded, whole template.HTML }

func (p *parts) sigFacts(change *catalog.Change) *sigFacts {
	return p.sigsOf.Get(change.Index, func() *sigFacts {
		return p.sigs.Get(strings.Join(change.SIGs, " "), func() *sigFacts { return p.renderSIGs(change.SIGs) })
	})
}

func (p *parts) releaseFact(release *changelog.Release) template.HTML {
	return p.releases.Get(release.Index, func() template.HTML { return p.fragment("link", p.releaseLink(release)) })
}

func (p *parts) seriesFact(series *catalog.Series) template.HTML {
	return p.series.Get(series, func() template.HTML { return p.fragment("link", p.seriesLink(series)) })
}

func (p *parts) actionLabel() template.HTML {
	return p.fragment("label", &view.Label{Class: "action", Text: "Action required"})
}

func (p *parts) renderSIGs(slugs []string) *sigFacts {
	if len(slugs) == 0 {
		return &sigFacts{}
	}
	var links []view.Link
	for _, slug := range slices.Sorted(slices.Values(slugs)) {
		links = append(links, view.Link{URL: href(p.TopicURL(urls.SIGs, slug)), Text: p.SIGNames[slug]})
	}
	label := ""
	if p.HasSIGs {
		label = p.sigLabel
	}
	whole := p.fragment("links", &view.LinkList{Label: p.sigLabel, Links: links})
	return &sigFacts{folded: p.linkList(label, links, p.sigLabel), whole: whole}
}

// usualFacts is room for the facts of most notes, so that their list stays on the stack.
const usualFacts = 12

func (p *parts) labelFacts(facts []template.HTML, change *catalog.Change) []template.HTML {
	if change.ActionRequired {
		facts = append(facts, p.actionLabel())
	}
	for _, kind := range change.Kinds {
		facts = append(facts, p.kindLabel(kind, ""))
	}
	return facts
}

// kindLabel shows a kind by its name, or by the tag that the changelog used.
func (p *parts) kindLabel(slug, tag string) template.HTML {
	return p.kinds.Get([2]string{slug, tag}, func() template.HTML {
		url := href(p.TopicURL(urls.Kinds, slug))
		return p.fragment("label", &view.Label{Class: slug, Text: cmp.Or(tag, p.KindNames[slug]), URL: url})
	})
}

// prFact renders the link to a PR. Some note must credit that PR.
func (p *parts) prFact(number int) template.HTML {
	return p.prs.Get(p.PR(number).Index, func() template.HTML {
		return p.fragment("link", &view.Link{URL: href(p.URLs.PR(number)), Text: "#" + strconv.Itoa(number)})
	})
}

func (p *parts) authorFacts(facts []template.HTML, handles []string) []template.HTML {
	for _, handle := range handles {
		facts = append(facts, p.authors.Get(handle, func() template.HTML {
			return p.fragment("link", &view.Link{URL: href(p.URLs.Author(handle)), Text: "@" + handle})
		}))
	}
	return facts
}

func (p *parts) linkList(label string, links []view.Link, noun string) template.HTML {
	if len(links) == 0 {
		return ""
	}
	list := view.LinkList{Label: label, Links: links}
	if len(links) > maxUnfolded {
		list.Summary = english.Count(len(links), noun)
		if label != noun && label != "" {
			list.Summary = label + " " + links[0].Text + " and " + strconv.Itoa(len(links)-1) + " more"
		}
	}
	return p.fragment("links", &list)
}
