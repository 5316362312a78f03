package site

import (
	"slices"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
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
	folder urls.Folder
	name   string
	topics catalog.Topics
	title  func(name string) string
	split  func(*catalog.Topic) bool // whether each series gets a page
}

// maxUnsplit is the most changes that a kind or author shows on one page.
const maxUnsplit = 150

func isLong(topic *catalog.Topic) bool { return len(topic.Changes) > maxUnsplit }

func (p topicPages) all() []page {
	var pages []page
	plain := func(name string) string { return name }
	for _, section := range []*topicSection{
		{urls.SIGs, english.Plural(p.sigLabel), p.SIGs, p.sigTitle, func(*catalog.Topic) bool { return true }},
		{urls.Kinds, "Kinds", p.Kinds, plain, isLong},
		{urls.Authors, "Authors", p.Authors, func(handle string) string { return "@" + handle }, isLong},
		{urls.Terms, "Terms", p.termTopics(), plain, func(t *catalog.Topic) bool { return len(t.Changes) > 4*maxUnsplit }},
	} {
		if len(section.topics) > 0 {
			pages = append(pages, page{url: p.URLs.Folder(section.folder), content: func() content { return p.index(section) }})
		}
		for _, topic := range section.topics {
			pages = append(pages, p.pagesOf(section, topic)...)
		}
	}
	return pages
}

func (p topicPages) index(section *topicSection) content {
	v := view.Index{Title: section.name, Code: section.folder == urls.Terms, Summary: "Each with the number of its changes."}
	if v.Code {
		v.Summary = "The feature gates, flags, metrics and other names in code that a note adds, promotes or removes, " +
			"or that at least three changes mention."
	}
	links := make([]view.Link, len(section.topics))
	for i, topic := range section.topics {
		links[i] = view.Link{URL: href(p.URLs.Topic(section.folder, topic.Slug)), Text: topic.Name, Count: len(topic.Changes)}
	}
	v.Items = each(p.fragments, "index-entry", links)
	description := section.name + " in the " + p.Label() + "release notes. " + v.Summary
	return content{template: "index", title: section.name, description: description, main: v}
}

func (p topicPages) indexLink(section *topicSection) view.Link {
	return view.Link{URL: href(p.URLs.Folder(section.folder)), Text: section.name}
}

func (p topicPages) pagesOf(section *topicSection, topic *catalog.Topic) []page {
	url := p.URLs.Topic(section.folder, topic.Slug)
	switch section.folder {
	case urls.Authors:
		p.author = topic
	case urls.Terms:
		p.term = p.TermNamed(topic.Name)
	}
	if !section.split(topic) {
		return []page{{url: url, content: func() content {
			return p.complete(section, topic, p.timeline(topic, section.folder == urls.Terms))
		}}}
	}
	bySeries := topic.BySeries()
	var counts []view.Link
	pages := []page{{url: url, content: func() content { return p.complete(section, topic, p.overview(topic, counts, bySeries)) }}}
	for _, series := range p.Series {
		changes := bySeries[series]
		if changes == nil {
			continue
		}
		inSeries := p.URLs.TopicIn(section.folder, topic.Slug, series)
		counts = append(counts, view.Link{URL: href(inSeries), Text: series.Name, Count: len(changes)})
		pages = append(pages, page{url: inSeries, content: func() content {
			title := section.title(topic.Name)
			v := &view.Topic{
				Trail: []view.Link{p.indexLink(section), {URL: href(url), Text: title}}, Title: title + " in " + series.Name,
				Summary: english.Count(len(changes), "change"),
				Links:   []view.Link{{URL: href(p.URLs.Series(series)), Text: "All of " + series.Name}},
				Series:  each(p.fragments, "count", nearby(counts, series)), Groups: p.groups(changes),
			}
			description := title + " in " + p.Label() + series.Name + ": " + v.Summary + "."
			return content{template: "topic", title: v.Title, description: description, main: v}
		}})
	}
	return pages
}

// complete makes the main page of a topic from its lists.
func (p topicPages) complete(section *topicSection, topic *catalog.Topic, v *view.Topic) content {
	v.Trail, v.Title, v.Code = []view.Link{p.indexLink(section)}, section.title(topic.Name), section.folder == urls.Terms
	v.Summary = english.Count(len(topic.Changes), "change")
	c := content{template: "topic", title: v.Title, main: v}
	c.description = v.Title + " in the " + p.Label() + "release notes: " + v.Summary + ", by series."
	if feed := p.feedHref(p.URLs.Topic(section.folder, topic.Slug)); feed != "" {
		c.head.Feeds = []view.Link{{URL: feed, Text: v.Title}}
		v.Links = append(v.Links, view.Link{URL: feed, Text: "Feed"})
	}
	switch section.folder {
	case urls.SIGs, urls.Kinds:
		v.Links = append(v.Links, view.Link{URL: href(p.URLs.SearchTopic(section.folder, topic.Slug)), Text: "Search these"})
		if section.folder == urls.Kinds {
			c.title = "Kind: " + v.Title
		}
	case urls.Terms:
		v.Life = p.life(p.term)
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
func (p topicPages) overview(topic *catalog.Topic, counts []view.Link, bySeries map[*catalog.Series][]*catalog.Change) *view.Topic {
	const newest = 10
	v := &view.Topic{Chart: p.chart(bySeries), Series: each(p.fragments, "count", counts)}
	shown := filter(topic.Changes, func(c *catalog.Change) bool { return !isChore(c) && newestPublished(c) != nil })
	slices.SortStableFunc(shown, func(a, b *catalog.Change) int { return newestPublished(a).Index - newestPublished(b).Index })
	if len(shown) == 0 {
		shown = topic.Changes
	}
	v.Groups = []view.Group{{ID: "newest", Title: "Newest changes", List: p.list(shown[:min(len(shown), newest)])}}
	if actions := filter(topic.Changes, needsAction); len(actions) > 0 {
		v.Groups = append(v.Groups, view.Group{ID: "action-required", Title: "Action required", List: p.list(actions)})
		v.Links = []view.Link{{URL: "#action-required", Text: english.Count(len(actions), "required action")}}
	}
	return v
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

// nearby returns the links around one series, which it marks as current.
func nearby(links []view.Link, series *catalog.Series) []view.Link {
	const reach = 3
	i := slices.IndexFunc(links, func(link view.Link) bool { return link.Text == series.Name })
	near := slices.Clone(links[max(0, i-reach):min(len(links), i+reach+1)])
	near[min(i, reach)].Current = true
	return near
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
