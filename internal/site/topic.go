package site

import (
	"cmp"
	"slices"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/collect"
	"changesite/internal/links/urls"
	"changesite/internal/site/view"
	"changesite/internal/text/english"
)

// topicPages is the pages of the SIGs, kinds, authors and terms.
type topicPages struct {
	*parts
	author *catalog.Topic // while that one's pages are made
	term   *catalog.Term  // likewise
}

// topicSection is one of the ways to slice the changes.
type topicSection struct {
	folder     urls.Folder
	name       string
	topics     catalog.Topics
	title      func(name string) string
	maxUnsplit int // the most changes that a topic shows on one page
	summary    string
}

func (p *product) topicSections() []*topicSection {
	plain := func(name string) string { return name }
	return []*topicSection{
		{urls.SIGs, english.Plural(p.sigLabel), p.SIGs, p.SIGTitle, maxUnsplit,
			"The parts of the project, each with its number of changes."},
		{urls.Kinds, "Kinds", p.Kinds, plain, maxUnsplit, "The kinds of change, each with its number of changes."},
		{urls.Authors, "Authors", p.Authors, func(handle string) string { return "@" + handle }, maxUnsplit,
			"Everyone whom the notes credit, with their number of changes."},
		{urls.Terms, "Terms", p.termTopics(), plain, 4 * maxUnsplit, p.termsSummary()},
	}
}

// isBySeries reports whether the page of a series links to its share of each topic.
func (s *topicSection) isBySeries() bool { return s.folder == urls.SIGs || s.folder == urls.Kinds }

func (p *product) termsSummary() string {
	examples := "Options, functions"
	if slices.ContainsFunc(p.Terms, func(t *catalog.Term) bool { return t.Type == changelog.Gate }) {
		examples = "Options, " + english.Plural(p.GateNoun)
	}
	return examples + " and other names that you may use in your own files. Choose one to see when it was added, changed or removed."
}

func (p topicPages) all() []page {
	var pages []page
	for _, section := range p.topicSections() {
		if len(section.topics) > 0 {
			pages = append(pages, page{url: p.URLs.Folder(section.folder), content: func() content { return p.index(section) }})
		}
		if len(p.MinorTopics(section.folder)) > 0 {
			pages = append(pages, page{url: p.URLs.MinorTopics(section.folder), content: func() content { return p.minor(section) }})
		}
		for _, topic := range section.topics {
			if !p.IsMinor(section.folder, topic.Slug) {
				pages = append(pages, p.pagesOf(section, topic)...)
			}
		}
	}
	return pages
}

func (p topicPages) index(section *topicSection) content {
	v := view.Index{Title: section.name, Code: section.folder == urls.Terms, Summary: section.summary}
	links := make([]view.Link, len(section.topics))
	for i, topic := range section.topics {
		links[i] = view.Link{URL: href(p.TopicURL(section.folder, topic.Slug)), Text: topic.Name, Count: len(topic.Changes)}
	}
	v.Items = each(p.fragments, "index-entry", links)
	description := section.name + " in the " + p.Label() + "release notes. " + v.Summary
	return content{template: "index", title: section.name, description: description, main: v}
}

func (p topicPages) indexLink(section *topicSection) view.Link {
	return view.Link{URL: href(p.URLs.Folder(section.folder)), Text: section.name}
}

// minor is the page of all the topics that have too few changes for one each.
func (p topicPages) minor(section *topicSection) content {
	topics := p.MinorTopics(section.folder)
	v := &view.Topic{
		Trail: []view.Link{p.indexLink(section)}, Title: section.name + " with one or two changes",
		Summary: "Those with more changes have a page each.",
	}
	for _, topic := range topics {
		id := urls.TopicID(section.folder, topic.Slug)
		v.Groups = append(v.Groups, view.Group{ID: id, Title: topic.Name, List: p.list(topic.Changes)})
	}
	return content{template: "topic", title: v.Title, description: v.Title + " in the " + p.Label() + "release notes.", main: v}
}

func (p topicPages) pagesOf(section *topicSection, topic *catalog.Topic) []page {
	switch section.folder {
	case urls.Authors:
		p.author = topic
	case urls.Terms:
		p.term = p.TermNamed(topic.Name)
	}
	split := p.layout.pages[topic]
	pages := []page{{url: p.URLs.Topic(section.folder, topic.Slug), content: func() content {
		switch {
		case split != nil:
			return p.complete(section, topic, p.overview(section, topic))
		case section.isBySeries():
			return p.complete(section, topic, p.whole(section, topic))
		}
		return p.complete(section, topic, p.timeline(topic, section.folder == urls.Terms))
	}}}
	for _, part := range split {
		pages = append(pages, page{url: part.url, content: func() content { return p.inSeries(section, topic, part.parts) }})
	}
	return pages
}

// inSeries is the page of a long topic's changes in one series, or in several adjacent ones.
func (p topicPages) inSeries(section *topicSection, topic *catalog.Topic, parts []seriesPart) content {
	title, newest, oldest := section.title(topic.Name), parts[0], parts[len(parts)-1]
	v := &view.Topic{
		Trail:  []view.Link{p.indexLink(section), {URL: href(p.URLs.Topic(section.folder, topic.Slug)), Text: title}},
		Series: each(p.fragments, "count", nearby(p.seriesCounts(section, topic), newest.Name, oldest.Name)),
	}
	span := oldest.Name
	if len(parts) == 1 {
		v.Summary, v.Groups = english.Count(len(newest.changes), "change"), p.groups(newest.changes)
		v.Links = []view.Link{{URL: href(p.URLs.Series(newest.Series)), Text: "All of " + newest.Name}}
	} else {
		span += " to " + newest.Name
		v.Summary, v.Groups = p.bySeries(parts)
	}
	v.Title = title + " in " + span
	return content{template: "topic", title: v.Title, description: title + " in " + p.Label() + span + ": " + v.Summary + ".", main: v}
}

// seriesCounts links to a topic's changes in each series.
func (p topicPages) seriesCounts(section *topicSection, topic *catalog.Topic) []view.Link {
	pages := p.layout.pages[topic]
	if pages == nil {
		pages = []seriesPage{{parts: p.partsOf(topic)}}
	}
	var links []view.Link
	for _, page := range pages {
		for _, part := range page.parts {
			url := p.topicIn(section.folder, topic.Slug, part.Series)
			links = append(links, view.Link{URL: href(url), Text: part.Name, Count: len(part.changes)})
		}
	}
	return links
}

// bySeries lists a change under every series that has it, so that a link to one series' section misses no backport.
func (p topicPages) bySeries(parts []seriesPart) (summary string, groups []view.Group) {
	var listed []*catalog.Change
	for _, part := range parts {
		listed = append(listed, part.changes...)
		groups = append(groups, view.Group{ID: part.Name, Title: part.Name, URL: p.seriesLink(part.Series).URL, List: p.list(part.changes)})
	}
	rows, changes := len(listed), len(collect.Distinct(listed))
	if summary = english.Count(changes, "change"); rows > changes {
		summary += ", with backports repeated in each series"
	}
	return summary, groups
}

// whole shows all of a component or kind that fits on one page.
func (p topicPages) whole(section *topicSection, topic *catalog.Topic) *view.Topic {
	v := &view.Topic{}
	v.Summary, v.Groups = p.bySeries(p.partsOf(topic))
	if section.folder != urls.SIGs || len(topic.Changes) < minSeriesPage {
		return v // short enough to take in without a way around it
	}
	v.Chart, v.Series = p.chart(topic.BySeries()), each(p.fragments, "count", p.seriesCounts(section, topic))
	v.Groups = append(p.requiredActions(v, topic), v.Groups...)
	return v
}

// complete makes the main page of a topic from its lists.
func (p topicPages) complete(section *topicSection, topic *catalog.Topic, v *view.Topic) content {
	v.Trail, v.Title, v.Code = []view.Link{p.indexLink(section)}, section.title(topic.Name), section.folder == urls.Terms
	size := english.Count(len(topic.Changes), "change")
	v.Summary = cmp.Or(v.Summary, size)
	c := content{template: "topic", title: v.Title, main: v}
	c.description = v.Title + " in the " + p.Label() + "release notes: " + size + ", by series."
	if feed := p.feedHref(p.URLs.Topic(section.folder, topic.Slug)); feed != "" {
		c.head.Feeds = []view.Link{{URL: feed, Text: v.Title}}
		v.Links = append(v.Links, view.Link{URL: feed, Text: "Feed"})
	}
	switch section.folder {
	case urls.SIGs, urls.Kinds:
		v.Links = append(v.Links, view.Link{URL: href(p.URLs.SearchTopic(section.folder, topic.Slug)), Text: "Search these changes"})
		if section.folder == urls.Kinds {
			c.title = "Kind: " + v.Title
		}
	case urls.Terms:
		if v.Life = p.life(p.term); len(topic.Changes) == 0 {
			v.Summary = "No change in the release notes names it."
		}
	case urls.Authors:
		if profile := p.Repository.Profile(topic.Name); profile != "" {
			v.Links = append(v.Links, view.Link{URL: profile, Text: "Profile"})
		}
	}
	return c
}

// timeline lists each change once, under the series of its main note. A term's
// page has the oldest first, so that it reads as a history.
func (p topicPages) timeline(topic *catalog.Topic, oldestFirst bool) *view.Topic {
	v := &view.Topic{}
	for changes := topic.Changes; len(changes) > 0; {
		series := p.SeriesOf(changes[0].Main.Release)
		n := 1
		for n < len(changes) && p.SeriesOf(changes[n].Main.Release) == series {
			n++
		}
		run := changes[:n]
		if oldestFirst {
			run = slices.Clone(run)
			slices.Reverse(run)
		}
		v.Groups = append(v.Groups, view.Group{ID: series.Name, Title: series.Name, URL: href(p.URLs.Series(series)), List: p.list(run)})
		changes = changes[n:]
	}
	if oldestFirst {
		slices.Reverse(v.Groups)
	}
	return v
}

// overview shows the series, the newest changes that are out, and then every required action.
func (p topicPages) overview(section *topicSection, topic *catalog.Topic) *view.Topic {
	const newest = 10
	v := &view.Topic{Chart: p.chart(topic.BySeries()), Series: each(p.fragments, "count", p.seriesCounts(section, topic))}
	shown := filter(topic.Changes, func(c *catalog.Change) bool { return !isChore(c) && newestPublished(c) != nil })
	slices.SortStableFunc(shown, func(a, b *catalog.Change) int { return newestPublished(a).Index - newestPublished(b).Index })
	if len(shown) == 0 {
		shown = topic.Changes
	}
	v.Groups = []view.Group{{ID: "newest", Title: "Newest changes", List: p.list(shown[:min(len(shown), newest)])}}
	v.Groups = append(v.Groups, p.requiredActions(v, topic)...)
	return v
}

// requiredActions returns the group of a topic's required actions, if it has any, and links to it from v.
func (p topicPages) requiredActions(v *view.Topic, topic *catalog.Topic) []view.Group {
	actions := filter(topic.Changes, needsAction)
	if len(actions) == 0 {
		return nil
	}
	v.Links = append(v.Links, view.Link{URL: "#action-required", Text: english.Count(len(actions), "required action")})
	return []view.Group{{ID: "action-required", Title: "Action required", List: p.list(actions)}}
}

// newestPublished returns the newest release that lists a change and is out, or nil.
func newestPublished(change *catalog.Change) *changelog.Release {
	for _, note := range change.Listings {
		if note.Release.IsPublished() {
			return note.Release
		}
	}
	return nil
}

// nearby returns the links from one series to an older one, and a few on each side. It marks a lone series as current.
func nearby(links []view.Link, newest, oldest string) []view.Link {
	const reach = 3
	first := slices.IndexFunc(links, func(link view.Link) bool { return link.Text == newest })
	last := slices.IndexFunc(links, func(link view.Link) bool { return link.Text == oldest })
	links[first].Current = first == last
	return links[max(0, first-reach):min(len(links), last+reach+1)]
}

// groups puts changes under headings, the most urgent first.
func (p topicPages) groups(changes []*catalog.Change) []view.Group {
	var views []view.Group
	for _, run := range p.Grouped(changes) {
		id := "group-" + strings.ReplaceAll(strings.ToLower(run.Title), " ", "-")
		views = append(views, view.Group{ID: id, Title: run.Title, List: p.list(run.Changes)})
	}
	return views
}
