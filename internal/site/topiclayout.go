package site

import (
	"slices"

	"changesite/internal/catalog"
	"changesite/internal/links/urls"
)

const (
	// maxUnsplit is the most changes that a component, kind or author shows on one page.
	maxUnsplit = 150
	// minSeriesPage is how many of a topic's changes a series needs for a page of its own.
	minSeriesPage = 20
	// fullSharedPage is how many changes fill a page that smaller series share.
	fullSharedPage = 80
)

// topicLayout says which page has each part of each topic.
type topicLayout struct {
	pages  map[*catalog.Topic][]seriesPage // of the topics that are too long for one, newest first
	places map[string]string               // as in [urls.Published]
}

// seriesPage is a topic's changes in one series, or in several adjacent ones.
type seriesPage struct {
	url   string
	parts []seriesPart // newest first
}

// seriesPart is a topic's changes that one series lists.
type seriesPart struct {
	*catalog.Series
	changes []*catalog.Change
}

func layOutTopics(p *product) topicLayout {
	l := topicLayout{pages: map[*catalog.Topic][]seriesPage{}, places: map[string]string{}}
	for _, section := range p.topicSections() {
		l.places[p.URLs.MinorTopics(section.folder)] = p.URLs.Folder(section.folder)
		for _, topic := range section.topics {
			switch {
			case len(topic.Changes) > section.maxUnsplit || p.isTeam(section.folder):
				l.pages[topic] = p.splitTopic(section.folder, topic)
				for _, page := range l.pages[topic] {
					l.addSections(p, section.folder, topic, page)
				}
			case p.IsMinor(section.folder, topic.Slug):
				place := p.TopicURL(section.folder, topic.Slug)
				l.places[p.URLs.Topic(section.folder, topic.Slug)] = place
				for _, part := range p.partsOf(topic) {
					l.places[p.URLs.TopicIn(section.folder, topic.Slug, part.Series)] = place
				}
			case section.isBySeries():
				l.addSections(p, section.folder, topic, seriesPage{p.URLs.Topic(section.folder, topic.Slug), p.partsOf(topic)})
			}
		}
	}
	return l
}

// isTeam reports whether a folder's topics are SIGs proper. Unlike components they are few, and each
// points its users to its page of a series, however little that has.
func (p *product) isTeam(folder urls.Folder) bool { return folder == urls.SIGs && p.HasSIGs }

// addSections records the series that are only a section of a page.
func (l topicLayout) addSections(p *product, folder urls.Folder, topic *catalog.Topic, page seriesPage) {
	for _, part := range page.parts {
		if own := p.URLs.TopicIn(folder, topic.Slug, part.Series); own != page.url {
			l.places[own] = page.url + "#" + part.Name
		}
	}
}

// partsOf returns a topic's changes in each series that has any, newest first.
func (p *product) partsOf(topic *catalog.Topic) []seriesPart {
	var parts []seriesPart
	bySeries := topic.BySeries()
	for _, series := range p.Series {
		if changes := bySeries[series]; changes != nil {
			parts = append(parts, seriesPart{series, changes})
		}
	}
	return parts
}

// splitTopic gives each large series a page, and lets the small ones between them share pages.
// It starts from the oldest, so that a new release leaves the earlier pages as they are.
func (p *product) splitTopic(folder urls.Folder, topic *catalog.Topic) []seriesPage {
	var pages []seriesPage
	room := 0 // on the last page
	for _, part := range slices.Backward(p.partsOf(topic)) {
		n, alone := len(part.changes), seriesPage{p.URLs.TopicIn(folder, topic.Slug, part.Series), []seriesPart{part}}
		switch {
		case n >= minSeriesPage || p.isTeam(folder):
			pages, room = append(pages, alone), 0
		case room <= 0:
			pages, room = append(pages, alone), fullSharedPage-n
		default:
			last := &pages[len(pages)-1]
			last.url = p.URLs.TopicFrom(folder, topic.Slug, last.parts[len(last.parts)-1].Series)
			last.parts, room = slices.Insert(last.parts, 0, part), room-n
		}
	}
	slices.Reverse(pages)
	return pages
}

// topicIn returns the page or section that lists a topic's changes in one series.
func (p *product) topicIn(folder urls.Folder, slug string, series *catalog.Series) string {
	own := p.URLs.TopicIn(folder, slug, series)
	if place, shared := p.layout.places[own]; shared {
		return place
	}
	return own
}
