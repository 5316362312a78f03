package browser

import (
	"changesite/internal/links/urls"
	"changesite/internal/site/search"
)

// subjects returns the pages of the series, terms, dependencies and SIGs, which a search for their names puts first.
func (p searchable) subjects() []search.Subject {
	var subjects []search.Subject
	add := func(url, title, about string, names ...string) {
		subjects = append(subjects, search.Subject{Names: append([]string{title}, names...), URL: url, Title: title, About: about})
	}
	for _, series := range p.Series {
		if !series.Releases[len(series.Releases)-1].Version.IsUnreleased() {
			add(p.URLs.Series(series), series.Name, "All releases of this series", series.Name+".x")
		}
	}
	for _, term := range p.Terms {
		add(p.URLs.Topic(urls.Terms, term.Slug), term.Name, "Its history, release by release", term.Spellings...)
	}
	for _, module := range p.Modules {
		add(p.URLs.Module(module.Path), module.Path, "Which version of this dependency each release uses")
	}
	for _, sig := range p.SIGs {
		add(p.TopicURL(urls.SIGs, sig.Slug), p.SIGTitle(sig.Name), "All of its changes", append(sig.Slugs(), sig.Name)...)
	}
	return subjects
}
