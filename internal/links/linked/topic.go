package linked

import (
	"slices"
	"strings"
	"unicode/utf8"

	"changesite/internal/catalog"
	"changesite/internal/links/urls"
)

const (
	// maxMinorChanges is the most changes that a minor component or kind has.
	maxMinorChanges = 2
	// minMinorTopics is how many minor topics it takes to share a page. A young project's few keep their own.
	minMinorTopics = 10
)

func minorOf(topics catalog.Topics) catalog.Topics {
	minor := slices.DeleteFunc(slices.Clone(topics), func(t *catalog.Topic) bool { return len(t.Changes) > maxMinorChanges })
	if len(minor) < minMinorTopics {
		return nil
	}
	return minor
}

// SIGTitle returns "SIG Node" or "Component: cli".
func (p *Product) SIGTitle(name string) string {
	if p.SIGLabel == "SIG" {
		return "SIG " + name
	}
	return p.SIGLabel + ": " + name
}

// MinorTopics returns the components or kinds that have too few changes for a page each, and share one.
func (p *Product) MinorTopics(folder urls.Folder) catalog.Topics { return p.minor[folder] }

// IsMinor reports whether a topic is among the [Product.MinorTopics].
func (p *Product) IsMinor(folder urls.Folder, slug string) bool {
	return p.minor[folder].Find(slug) != nil
}

// TopicURL returns the page of a topic, or its section if it shares a page.
func (p *Product) TopicURL(folder urls.Folder, slug string) string {
	if p.IsMinor(folder, slug) {
		return p.URLs.MinorTopics(folder) + "#" + urls.TopicID(folder, slug)
	}
	return p.URLs.Topic(folder, slug)
}

// SIGNoun returns SIGLabel as it is written inside a sentence: "component", but "SIG".
func (p *Product) SIGNoun() string {
	_, size := utf8.DecodeRuneInString(p.SIGLabel)
	if rest := p.SIGLabel[size:]; rest == strings.ToLower(rest) {
		return strings.ToLower(p.SIGLabel)
	}
	return p.SIGLabel
}
