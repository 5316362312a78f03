package browser

import (
	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/site/search"
)

// statedDocuments returns what published data says of a release, with one document for each term. The steps of
// a version that the changelogs lack are found by their words, but under no release.
func (p searchable) statedDocuments(release *changelog.Release) []search.Document {
	events := p.StatedIn(release)
	if release.Index == 0 {
		events = append(events[:len(events):len(events)], p.Upcoming...)
	}
	var documents []search.Document
	places := map[[2]string]int{}
	for _, e := range catalog.JoinKinds(events) {
		key := [2]string{e.Name, e.When()}
		if _, seen := places[key]; !seen {
			doc := search.Document{Prose: true, Title: e.Name, URL: p.EventURL(e), Text: "Stated in " + e.Fact.Publisher + ":"}
			if e.Fact.Listed {
				doc.Releases = []string{release.Version.String()}
			}
			places[key], documents = len(documents), append(documents, doc)
		}
		doc := &documents[places[key]]
		doc.Text += " " + e.Sentence
		doc.Effects = effectFilters(doc.Effects, []changelog.Effect{e.Effect})
	}
	return documents
}
