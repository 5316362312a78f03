package site

import (
	"html/template"
	"slices"
	"strings"

	"changesite/internal/catalog"
)

// IndexView is what index.html is given: all SIGs, kinds, authors, terms or modules.
type IndexView struct {
	Title   string
	Summary string
	Links   []Link
	Entries template.HTML // Links, as "index-entry" fragments
	Code    bool          // the names are code
}

// TopicView is what topic.html is given: one SIG, kind, author or term, in all
// series or in one.
type TopicView struct {
	Trail   []Link
	Title   string
	Code    bool
	Summary string
	Links   []Link // feed, profile, search
	Chart   template.HTML
	Series  template.HTML // "count" fragments
	Groups  []GroupView
}

// GroupView is changes under a heading.
type GroupView struct {
	ID, Title string
	URL       string
	Changes   template.HTML
}

// topicSection is one of the ways to slice the changes.
type topicSection struct {
	folder, name string
	topics       catalog.Topics
	title        func(name string) string
	split        func(*catalog.Topic) bool // whether each series gets a page
}

// maxUnsplit is the most changes that a kind or author shows on one page.
const maxUnsplit = 150

func isLong(topic *catalog.Topic) bool { return len(topic.Changes) > maxUnsplit }

func (p *productPages) planTopics() {
	plain := func(name string) string { return name }
	for _, section := range []topicSection{
		{"sig", plural(p.sigLabel()), p.SIGs, p.sigTitle, func(*catalog.Topic) bool { return true }},
		{"kind", "Kinds", p.Kinds, plain, isLong},
		{"author", "Authors", p.Authors, func(handle string) string { return "@" + handle }, isLong},
		{"term", "Terms", p.Terms, plain, func(t *catalog.Topic) bool { return len(t.Changes) > 4*maxUnsplit }},
	} {
		if len(section.topics) > 0 {
			p.planSection(section)
		}
	}
}

func (p *productPages) sigTitle(name string) string {
	if p.sigLabel() == "SIG" {
		return "SIG " + name
	}
	return p.sigLabel() + ": " + name
}

func (p *productPages) planSection(section topicSection) {
	index := Link{URL: p.href(p.prefix + section.folder + "/"), Text: section.name}
	p.addPage(p.prefix+section.folder+"/", func() Page {
		view := IndexView{Title: section.name, Code: section.folder == "term", Summary: "Each with the number of its changes."}
		if view.Code {
			view.Summary = "The feature gates, flags, metrics and other names in code that at least three changes mention."
		}
		for _, topic := range section.topics {
			view.Links = append(view.Links, Link{URL: p.href(p.topicURL(section.folder, topic.Slug)), Text: topic.Name, Count: len(topic.Changes)})
		}
		view.Entries = each(p.renderer, "index-entry", view.Links)
		return Page{template: "index", Title: section.name, Description: section.name + " in the " + p.label() + "release notes. " + view.Summary, Main: view}
	})
	for _, topic := range section.topics {
		url, title := p.topicURL(section.folder, topic.Slug), section.title(topic.Name)
		if !section.split(topic) {
			p.addPage(url, func() Page {
				return p.topicPage(section, topic, []Link{index}, p.timeline(topic, section.folder == "term"))
			})
			continue
		}
		bySeries := topic.BySeries()
		counts := p.seriesCounts(url, bySeries)
		p.addPage(url, func() Page {
			return p.topicPage(section, topic, []Link{index}, p.topicOverview(topic, counts, bySeries))
		})
		for _, series := range p.Series {
			if changes := bySeries[series]; changes != nil {
				p.addPage(url+series.Name+"/", func() Page {
					view := &TopicView{
						Trail: []Link{index, {URL: p.href(url), Text: title}}, Title: title + " in " + series.Name, Summary: count(len(changes), "change"),
						Links:  []Link{{URL: p.href(p.seriesURL(series)), Text: "All of " + series.Name}},
						Series: each(p.renderer, "count", nearby(counts, series)), Groups: p.groups(changes),
					}
					return Page{template: "topic", Title: view.Title, Description: title + " in " + p.label() + series.Name + ": " + view.Summary + ".", Main: view}
				})
			}
		}
	}
}

// topicPage completes the main page of a topic.
func (p *productPages) topicPage(section topicSection, topic *catalog.Topic, trail []Link, view *TopicView) Page {
	view.Trail, view.Title, view.Code, view.Summary = trail, section.title(topic.Name), section.folder == "term", count(len(topic.Changes), "change")
	page := Page{template: "topic", Title: view.Title, Main: view}
	page.Description = view.Title + " in the " + p.label() + "release notes: " + view.Summary + ", by series."
	if feed := p.topicURL(section.folder, topic.Slug) + "feed.xml"; p.feeds[feed] {
		page.head.Feeds = []Link{{URL: p.href(feed), Text: view.Title}}
		view.Links = append(view.Links, Link{URL: p.href(feed), Text: "Feed"})
	}
	switch section.folder {
	case "sig", "kind":
		view.Links = append(view.Links, Link{URL: p.href(p.prefix + "search/?" + section.folder + "=" + topic.Slug), Text: "Search these"})
		if section.folder == "kind" {
			page.Title = "Kind: " + view.Title
		}
	case "author":
		if profile := p.Repository.Profile(topic.Name); profile != "" {
			view.Links = append(view.Links, Link{URL: profile, Text: "Profile"})
		}
	}
	return page
}

// timeline lists each change once, under the series of its main note. A story
// is told from its start.
func (p *productPages) timeline(topic *catalog.Topic, oldestFirst bool) *TopicView {
	view := &TopicView{}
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
		view.Groups = append(view.Groups, GroupView{ID: series.Name, Title: series.Name, URL: p.href(p.seriesURL(series)), Changes: p.rowList(run)})
		changes = changes[n:]
	}
	if oldestFirst {
		slices.Reverse(view.Groups)
	}
	return view
}

// topicOverview shows the series, the required actions and the newest changes.
func (p *productPages) topicOverview(topic *catalog.Topic, counts []Link, bySeries map[*catalog.Series][]*catalog.Change) *TopicView {
	const newest = 10
	view := &TopicView{Chart: p.chart(bySeries), Series: each(p.renderer, "count", counts)}
	if actions := filter(topic.Changes, needsAction); len(actions) > 0 {
		view.Groups = append(view.Groups, GroupView{ID: "action-required", Title: "Action required", Changes: p.rowList(actions)})
	}
	if others := filter(topic.Changes, func(c *catalog.Change) bool { return !c.ActionRequired }); len(others) > 0 {
		group := GroupView{ID: "newest", Title: "Newest changes", Changes: p.rowList(others[:min(len(others), newest)])}
		view.Groups = append(view.Groups, group)
	}
	return view
}

func (p *productPages) seriesCounts(url string, bySeries map[*catalog.Series][]*catalog.Change) []Link {
	var links []Link
	for _, series := range p.Series {
		if n := len(bySeries[series]); n > 0 {
			links = append(links, Link{URL: p.href(url + series.Name + "/"), Text: series.Name, Count: n})
		}
	}
	return links
}

// nearby returns the links around one series, which it marks as current.
func nearby(links []Link, series *catalog.Series) []Link {
	const reach = 3
	i := slices.IndexFunc(links, func(link Link) bool { return link.Text == series.Name })
	near := slices.Clone(links[max(0, i-reach):min(len(links), i+reach+1)])
	near[min(i, reach)].Current = true
	return near
}

// groups puts changes under headings, the most pressing first.
func (p *productPages) groups(changes []*catalog.Change) []GroupView {
	var views []GroupView
	for _, run := range p.Grouped(changes) {
		id := "group-" + strings.ReplaceAll(strings.ToLower(run.Title), " ", "-")
		views = append(views, GroupView{ID: id, Title: run.Title, Changes: p.rowList(run.Changes)})
	}
	return views
}
