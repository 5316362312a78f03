package site

import (
	"cmp"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"changesite/internal/catalog"
)

// LinkList is links that fold when there are many, for the "links" fragment.
type LinkList struct {
	Label   string
	Links   []Link
	Summary string // set if the list is folded
}

// Label is a kind or a flag, for the "label" fragment.
type Label struct {
	Class, Text, URL string
}

// maxUnfolded keeps a note with eleven SIGs from drowning in them.
const maxUnfolded = 3

// sharedFacts holds the labels and links that stand on thousands of pages.
type sharedFacts struct {
	action   template.HTML
	kinds    map[string]template.HTML // by slug
	authors  map[string]template.HTML // by handle
	sigs     []*sigFacts              // by a change's Index
	releases []template.HTML          // by a release's Index
	series   map[*catalog.Series]template.HTML
}

// sigFacts is a change's SIGs, as a list shows them and as its own page does.
type sigFacts struct{ folded, whole template.HTML }

func (p *productPages) renderSharedFacts() sharedFacts {
	facts := sharedFacts{
		action: p.fragment("label", Label{Class: "action", Text: "Action required"}),
		kinds:  map[string]template.HTML{}, authors: map[string]template.HTML{}, series: map[*catalog.Series]template.HTML{},
	}
	for _, kind := range p.Kinds {
		facts.kinds[kind.Slug] = p.kindLabel(kind.Slug, "")
	}
	bySIGs := map[string]*sigFacts{}
	for _, change := range p.Changes {
		for _, handle := range change.Authors {
			if facts.authors[handle] == "" {
				facts.authors[handle] = p.fragment("link", Link{URL: p.href(p.authorURL(handle)), Text: "@" + handle})
			}
		}
		key := strings.Join(change.SIGs, " ")
		if bySIGs[key] == nil {
			bySIGs[key] = p.renderSIGs(change.SIGs)
		}
		facts.sigs = append(facts.sigs, bySIGs[key])
	}
	for _, series := range p.Series {
		facts.series[series] = p.fragment("link", p.seriesLink(series))
	}
	for _, release := range p.Releases {
		facts.releases = append(facts.releases, p.fragment("link", p.releaseLink(release)))
	}
	return facts
}

func (p *productPages) renderSIGs(slugs []string) *sigFacts {
	if len(slugs) == 0 {
		return &sigFacts{}
	}
	var links []Link
	for _, slug := range slices.Sorted(slices.Values(slugs)) {
		links = append(links, Link{URL: p.href(p.topicURL("sig", slug)), Text: p.SIGNames[slug]})
	}
	label := ""
	if p.HasSIGs {
		label = p.sigLabel()
	}
	return &sigFacts{folded: p.linkList(label, links, p.sigLabel()), whole: p.fragment("links", &LinkList{Label: p.sigLabel(), Links: links})}
}

func (p *productPages) labels(change *catalog.Change) []template.HTML {
	labels := make([]template.HTML, 0, 8) // callers add more
	if change.ActionRequired {
		labels = append(labels, p.facts.action)
	}
	for _, kind := range change.Kinds {
		labels = append(labels, p.facts.kinds[kind])
	}
	return labels
}

// kindLabel shows a kind by its name, or by the tag that the changelog used.
func (p *productPages) kindLabel(slug, tag string) template.HTML {
	return p.fragment("label", &Label{Class: slug, Text: cmp.Or(tag, p.KindNames[slug]), URL: p.href(p.topicURL("kind", slug))})
}

func (p *productPages) prFact(number int) template.HTML {
	return p.fragment("link", &Link{URL: p.href(p.prURL(number)), Text: "#" + strconv.Itoa(number)})
}

func (p *productPages) authorFacts(facts []template.HTML, handles []string) []template.HTML {
	for _, handle := range handles {
		facts = append(facts, p.facts.authors[handle])
	}
	return facts
}

func (p *productPages) linkList(label string, links []Link, noun string) template.HTML {
	if len(links) == 0 {
		return ""
	}
	list := LinkList{Label: label, Links: links}
	if len(links) > maxUnfolded {
		list.Summary = count(len(links), noun)
		if label != noun && label != "" {
			list.Summary = label + " " + links[0].Text + " and " + strconv.Itoa(len(links)-1) + " more"
		}
	}
	return p.fragment("links", &list)
}
