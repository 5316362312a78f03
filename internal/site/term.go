package site

import (
	"cmp"
	"html/template"
	"slices"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/export"
	"changesite/internal/links/urls"
	"changesite/internal/site/view"
	"changesite/internal/text/english"
)

// effectNames has what a page calls each effect, and its announcement.
var effectNames = map[changelog.Action]struct{ done, announced string }{
	changelog.Added:      {"Added", ""},
	changelog.Alpha:      {"Alpha", ""},
	changelog.Beta:       {"Beta", ""},
	changelog.Enabled:    {"On by default", ""},
	changelog.Disabled:   {"Off by default", ""},
	changelog.Stable:     {"Stable", ""},
	changelog.Locked:     {"Locked", ""},
	changelog.Deprecated: {"Deprecated", "Deprecation announced"},
	changelog.Renamed:    {"Renamed", "Renaming announced"},
	changelog.Removed:    {"Removed", "Removal announced"},
	changelog.Restored:   {"Restored", ""},
}

func effectName(e *catalog.Event) string {
	if names := effectNames[e.Action]; e.Announced {
		return cmp.Or(names.announced, names.done+", announced")
	}
	return effectNames[e.Action].done
}

func effectClass(e *catalog.Event) string {
	if e.Announced {
		return string(e.Action) + " announced"
	}
	return string(e.Action)
}

func (p *product) termTopics() catalog.Topics {
	topics := make(catalog.Topics, len(p.Terms))
	for i, term := range p.Terms {
		topics[i] = &term.Topic
	}
	return topics
}

// termLink has no URL for a name that has no page.
func (p *product) termLink(name string) view.Link {
	if term := p.TermNamed(name); term != nil {
		return view.Link{URL: href(p.URLs.Topic(urls.Terms, term.Slug)), Text: name}
	}
	return view.Link{Text: name}
}

// replacements returns an event's replacement, and those that took over from it.
func (p *product) replacements(e *catalog.Event) []view.Link {
	var links []view.Link
	for _, step := range append([]*catalog.Event{e}, e.Successors()...) {
		if step.Replacement != "" {
			links = append(links, p.termLink(step.Replacement))
		}
	}
	return links
}

// eventLink leads to an event's note, and names the release that shipped it.
func (p *product) eventLink(e *catalog.Event) view.Link {
	return view.Link{URL: href(p.PassageURL(e.Shipped())), Text: catalog.NameOf(e.Release)}
}

// life draws a term's timeline, or several if different programs or kinds have a term of this name.
func (p *parts) life(term *catalog.Term) template.HTML {
	if len(term.Events)+len(term.Spellings) == 0 {
		return ""
	}
	v := view.Life{Spellings: term.Spellings}
	lanes, last := map[catalog.Scope]int{}, map[catalog.Scope]*catalog.Event{}
	oldestFirst := func(a, b *catalog.Event) int { return b.Release.Index - a.Release.Index }
	for _, e := range slices.SortedStableFunc(slices.Values(term.Events), oldestFirst) {
		scope := e.Scope()
		if _, ok := lanes[scope]; !ok {
			lanes[scope] = len(v.Lanes)
			v.Lanes = append(v.Lanes, view.LifeLane{Title: strings.TrimSpace(e.Name + " " + export.ScopeWords(e))})
		}
		if before := last[scope]; before == nil || !isRepeat(before, e) {
			lane := &v.Lanes[lanes[scope]]
			lane.Steps = append(lane.Steps, p.step(e))
		}
		last[scope] = e
	}
	if len(v.Lanes) == 1 && v.Lanes[0].Title == term.Name {
		v.Lanes[0].Title = ""
	}
	return p.fragment("life", &v)
}

func isRepeat(a, b *catalog.Event) bool {
	return a.Action == b.Action && a.Announced == b.Announced && a.Forecast == b.Forecast && a.Release == b.Release &&
		(b.Replacement == "" || b.Replacement == a.Replacement)
}

func (p *product) step(e *catalog.Event) view.LifeStep {
	step := view.LifeStep{Class: effectClass(e), Effect: effectName(e), Release: p.eventLink(e)}
	if e.Forecast != "" {
		step.Remark = "for " + e.Forecast
	}
	if !e.Announced {
		step.Replacements = p.replacements(e)
	}
	return step
}

// maxTermsInRow is the most terms that a note may affect and still be shown whole on each one's page.
const maxTermsInRow = 24

// termRow returns a change as the page of one of its terms shows it.
func (p *parts) termRow(term *catalog.Term, change *catalog.Change) template.HTML {
	if len(change.Effects) <= maxTermsInRow {
		return p.row(change)
	}
	const length = 200
	link := p.noteLink(change.Main)
	link.Remark = english.Excerpt(change.Main.Body.Plain, length)
	if i := slices.IndexFunc(term.Events, func(e *catalog.Event) bool { return e.Change == change }); i >= 0 {
		link.Remark = strings.ReplaceAll(term.Events[i].Sentence, "`", "")
	}
	return p.fragment("excerpt", &link)
}
