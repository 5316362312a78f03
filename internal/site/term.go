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
	if names := effectNames[e.Action]; e.Announced && e.Fact == nil {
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

// replacements returns an event's replacement, and those that took over from it. If the last
// is retired with nothing in its place, its Remark says so.
func (p *product) replacements(e *catalog.Event) []view.Link {
	if e.Replacement == "" {
		return nil
	}
	links := []view.Link{p.termLink(e.Replacement)}
	for _, next := range e.Successors() {
		if next.Replacement != "" {
			links = append(links, p.termLink(next.Replacement))
		} else {
			links[len(links)-1].Remark = strings.ToLower(effectName(next)) + " in " + next.When()
		}
	}
	return links
}

// eventLink leads to an event's note, and names the release that shipped it. For a fact it leads to the release.
func (p *product) eventLink(e *catalog.Event) view.Link {
	if e.Fact != nil && !e.Fact.Listed {
		return view.Link{Text: e.When()}
	}
	return view.Link{URL: href(p.PassageURL(e.Shipped())), Text: e.When()}
}

// statedLink returns where an event is stated, or nil if it is only read from a note.
func statedLink(e *catalog.Event) *view.Link {
	switch {
	case e.Fact != nil:
		return &view.Link{URL: e.Fact.URL, Text: e.Fact.Publisher}
	case e.ByConfig:
		return &view.Link{Text: "this site's corrections"}
	}
	return nil
}

// life draws a timeline for each of a term's lives.
func (p *parts) life(term *catalog.Term) template.HTML {
	if len(term.Lives)+len(term.Spellings) == 0 {
		return ""
	}
	v := view.Life{Spellings: term.Spellings}
	taken := map[string]bool{}
	for _, life := range catalog.JoinLives(term.Lives) {
		first := life.Subject()
		lane := view.LifeLane{Title: strings.TrimSpace(first.Name + " " + export.ScopeWords(first))}
		if taken[lane.Title] {
			lane.Title += ", from " + life.Steps[0].When()
		}
		for _, e := range life.Steps {
			lane.Steps = append(lane.Steps, p.step(e, life))
		}
		withoutRepeatedNotes(lane.Steps)
		if status := statusOf(life); status != "" {
			lane.Status = phrasesOf(status)
		}
		taken[lane.Title], v.Lanes = true, append(v.Lanes, lane)
	}
	if len(v.Lanes) == 1 && v.Lanes[0].Title == term.Name {
		v.Lanes[0].Title = ""
	}
	return p.fragment("life", &v)
}

// withoutRepeatedNotes quotes a note once, where it tells of several stated steps in a row.
func withoutRepeatedNotes(steps []view.LifeStep) {
	for i := len(steps) - 1; i > 0; i-- {
		step, before := &steps[i], &steps[i-1]
		if step.Note != nil && slices.Equal(step.Sentence, before.Sentence) && step.Release.Text == before.Release.Text {
			step.Note, step.Sentence = nil, nil
		}
	}
}

// notConfirmed is said of an announcement whose release has come, since plans change without a note.
const notConfirmed = "not confirmed"

// step returns one of a life's steps.
func (p *product) step(e *catalog.Event, life *catalog.Life) view.LifeStep {
	step := view.LifeStep{Class: effectClass(e), Effect: effectName(e), Release: p.eventLink(e), Stated: statedLink(e)}
	if e.Fact == nil {
		step.Sentence = phrasesOf(e.Sentence)
	} else if step.Detail = e.Fact.Detail; e.Fact.Note != nil && !slices.Contains(life.Steps, e.Fact.Note) {
		step.Note, step.Sentence = new(p.eventLink(e.Fact.Note)), phrasesOf(e.Fact.Note.Sentence)
		step.Note.Remark = export.NoteLead(e)
	}
	var remarks []string
	if scope := export.ScopeWords(e); scope != "" && e.Scope() != life.Subject().Scope() {
		remarks = append(remarks, scope)
	}
	if e.Forecast != "" {
		remarks = append(remarks, "for "+e.Forecast)
	}
	if life.IsPutOff(e) {
		remarks = append(remarks, "postponed")
	}
	if e.IsDue() {
		remarks = append(remarks, notConfirmed)
	}
	if e.Undone != nil && e.Undone.Action != changelog.Restored {
		remarks = append(remarks, comeback(e.Undone))
	}
	if step.Remark = strings.Join(remarks, ", "); !e.Announced {
		step.Replacements = p.replacements(e)
	}
	return step
}

// comeback says when a retired term was back. Only some notes say that it is; the others just show it in use.
func comeback(e *catalog.Event) string {
	if e.Action == changelog.Restored || e.Action == changelog.Added || e.Fact != nil {
		return "back in " + e.When()
	}
	return "in use again by " + catalog.NameOf(e.Release)
}

// phrasesOf cuts a sentence at its backticks.
func phrasesOf(sentence string) []view.Phrase {
	texts := strings.Split(sentence, "`")
	phrases := make([]view.Phrase, len(texts))
	for i, text := range texts {
		phrases[i] = view.Phrase{Text: text, Code: i%2 == 1 && i < len(texts)-1}
	}
	return phrases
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
