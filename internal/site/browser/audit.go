package browser

import (
	"slices"

	"changesite/internal/catalog"
	"changesite/internal/changelog/version"
	"changesite/internal/collect"
	"changesite/internal/diag"
	"changesite/internal/export"
	"changesite/internal/infer/advisory"
	"changesite/internal/upgrade"
	"changesite/internal/upgrade/scan"
)

// The data of the audit on the compare page. assets/js/audit/data.js has the same types.
type (
	auditData struct {
		Stamp       string            `json:"stamp"`
		MaxFileSize int               `json:"maxFileSize"`
		MaxSkipped  int               `json:"maxSkipped"`
		Ignored     []string          `json:"ignored"`
		Documents   string            `json:"documents"`
		Vocabulary  *scan.Vocabulary  `json:"vocabulary"`
		Languages   []scan.Language   `json:"languages"`
		Weights     []upgrade.Weights `json:"weights"`
		Classes     []auditClass      `json:"classes"`
		Checks      []auditCheck      `json:"checks"`
	}
	auditClass struct {
		Order       upgrade.Group `json:"order"`
		Title       string        `json:"title"`
		Remark      string        `json:"remark,omitempty"`
		Unconfirmed bool          `json:"unconfirmed,omitempty"`
		// Roles is by the status of FROM, the status of TO, and the span.
		Roles [upgrade.Statuses][upgrade.Statuses][upgrade.Spans]*upgrade.Role `json:"roles"`
	}
	auditCheck struct {
		Name      string    `json:"name"`
		Scope     string    `json:"scope,omitempty"`
		Predicate string    `json:"predicate"`
		Sentence  string    `json:"sentence"`
		URL       string    `json:"url"`
		Markdown  [3]string `json:"markdown"`
		Outlook   string    `json:"outlook,omitempty"`
		Advice    []string  `json:"advice,omitempty"` // by how many successors have taken over

		// A fact has its source. When and Series name its release, if the changelogs lack that.
		Source *auditLink `json:"source,omitempty"`
		Note   *auditNote `json:"note,omitempty"`
		When   string     `json:"when,omitempty"`
		Series string     `json:"series,omitempty"`

		Class  int        `json:"class"`
		States []stateRun `json:"states"`

		Keys      []string      `json:"keys"`
		Stem      string        `json:"stem,omitempty"`
		Except    []string      `json:"except,omitempty"`
		Kindless  bool          `json:"kindless,omitempty"`
		NewHome   string        `json:"newHome,omitempty"`
		Programs  []string      `json:"programs,omitempty"`
		InOther   upgrade.Match `json:"inOther"`
		InForeign upgrade.Match `json:"inForeign"`
		InUnknown upgrade.Match `json:"inUnknown"`
		Weights   *int          `json:"weights,omitempty"` // a place in the list of them
		upgrade.Place
	}
	auditLink struct {
		Text string `json:"text"`
		URL  string `json:"url,omitempty"`
	}
	auditNote struct {
		auditLink
		Lead     string `json:"lead"`
		Sentence string `json:"sentence"`
	}
	// stateRun is a start, as in runsOf, and the check's state from there to the next run: its
	// status and, if it holds, the Index of the release that brought it and how often it was replaced.
	stateRun []any
)

func (p comparison) audit() *auditData {
	list := upgrade.ChecklistOf(p.Catalog)
	data := &auditData{
		Stamp: p.stamp(), MaxFileSize: scan.MaxFileSize, MaxSkipped: export.MaxSkippedNames, Ignored: scan.IgnoredFolders,
		Documents: scan.IgnoredFiles, Vocabulary: list.Vocabulary, Languages: scan.Languages,
		Checks: make([]auditCheck, len(list.Checks)),
	}
	var classes []upgrade.Class
	states := map[string][]stateRun{}
	for i, check := range list.Checks {
		classes = collect.AppendNew(classes, check.Class())
		key := check.StateKey()
		if states[key] == nil {
			states[key] = p.states(check)
		}
		data.Checks[i] = p.check(check, slices.Index(classes, check.Class()), states[key])
		if check.Weights != nil {
			data.Weights = collect.AppendNew(data.Weights, *check.Weights)
			data.Checks[i].Weights = new(slices.Index(data.Weights, *check.Weights))
		}
	}
	for _, class := range classes {
		data.Classes = append(data.Classes, auditClassOf(class))
	}
	return data
}

func auditClassOf(class upgrade.Class) auditClass {
	data := auditClass{Order: class.Group(), Unconfirmed: class.Group() == upgrade.AnnouncedRemovals}
	data.Title, data.Remark = export.GroupHeading(class.Group())
	for from := range upgrade.Statuses {
		for to := range upgrade.Statuses {
			for span := range upgrade.Spans {
				data.Roles[from][to][span] = class.Role(from, to, span)
			}
		}
	}
	return data
}

func (p comparison) check(c *upgrade.Check, class int, states []stateRun) auditCheck {
	e := c.Event
	data := auditCheck{
		Name: e.Name, Scope: export.ScopeWords(e), Predicate: export.Predicate(c), Sentence: e.Sentence, URL: p.html.Href(p.EventURL(e)),
		Class: class, States: states,
		Keys: c.Keys, Stem: c.Stem, Except: c.Except, Kindless: c.Kindless, NewHome: c.NewHome, Programs: c.Programs,
		InOther: c.InOther, InForeign: c.InForeign, InUnknown: c.InUnknown, Place: c.Place,
	}
	for i, text := range [...]string{export.TermMarkdown(e), export.EventCredit(p.Product, e), export.SentenceMarkdown(p.Product, e)} {
		data.Markdown[i] = diag.Printable(text)
	}
	if e.Fact != nil {
		p.addFact(&data, e)
	}
	if c.Concern == upgrade.Removal {
		data.Outlook = export.Outlook(c)
	}
	if e.Replacement != "" || len(c.Successors) > 0 {
		for replaced := range len(c.Successors) + 1 {
			data.Advice = append(data.Advice, diag.Printable(export.ReplacementAdvice(c, replaced)))
		}
	}
	return data
}

func (p comparison) addFact(data *auditCheck, e *catalog.Event) {
	data.Source, data.Sentence = &auditLink{e.Fact.Publisher, e.Fact.URL}, e.Fact.Detail
	if note := e.Fact.Note; note != nil {
		data.Note = &auditNote{auditLink{note.When(), p.html.Href(p.EventURL(note))}, export.NoteLead(e), note.Sentence}
	}
	if !e.Fact.Listed {
		data.When, data.Series = e.When(), e.Fact.Series
	}
}

func (p comparison) states(check *upgrade.Check) []stateRun {
	var named []version.Version
	for e := check.Event; e != nil && e.Fact != nil; e = e.Undone {
		named = append(named, e.Version())
	}
	var runs []stateRun
	for _, found := range runsOf(p, p.earlier(named), func(at advisory.Target) upgrade.State { return check.StateIn(p.Catalog, at) }) {
		state, _ := found[1].(upgrade.State)
		run := stateRun{found[0], state.Status}
		if state.Release != nil {
			run = append(run, state.Release.Index, state.Replaced)
		}
		runs = append(runs, run)
	}
	return runs
}
