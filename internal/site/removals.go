package site

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/export"
	"changesite/internal/links/urls"
	"changesite/internal/site/view"
	"changesite/internal/text/english"
)

func retires(e *catalog.Event) bool { return e.Action.Retires() }

func (p *product) hasRemovalsPage() bool {
	hasAny := slices.ContainsFunc(p.Events, retires) || slices.ContainsFunc(p.Upcoming, retires)
	return hasAny && !p.site.IsTaken(p.URLs.Folder(urls.Removals))
}

// removalsPages returns the page of all deprecations and removals, if there are any.
func removalsPages(p *parts) []page {
	if !p.hasRemovalsPage() {
		return nil
	}
	return []page{{url: p.URLs.Folder(urls.Removals), content: func() content {
		return content{
			template: "removals", title: catalog.GroupDeprecation.Title, main: p.removals(),
			description: "What the " + p.Label() + "release notes deprecate and remove, by series, and the removals that they announce.",
		}
	}}}
}

// seriesRetirements is what one series deprecates and removes. The changelogs may lack a series that a fact names.
type seriesRetirements struct {
	name, url string
	version   version.Version
	events    []*catalog.Event
}

// retirementsBySeries sorts all retirements by series, the newest first. The others are announced for a later release, or for none.
func (p *product) retirementsBySeries() (all []*seriesRetirements, dated, undated []*catalog.Event) {
	bySeries := map[string]*seriesRetirements{}
	for _, series := range p.Series {
		v := series.Releases[0].Version
		bySeries[v.Series()] = &seriesRetirements{name: series.Name, url: href(p.URLs.Series(series)), version: v}
		all = append(all, bySeries[v.Series()])
	}
	for _, e := range slices.Concat(p.Events, p.Upcoming) {
		switch series := e.Version().Series(); {
		case !e.Action.Retires() || e.Overtaken:
		case e.Fact != nil && bySeries[series] == nil:
			bySeries[series] = &seriesRetirements{name: e.Fact.Series, version: e.Version(), events: []*catalog.Event{e}}
			all = append(all, bySeries[series])
		case !e.Announced || e.Fact != nil:
			bySeries[series].events = append(bySeries[series].events, e)
		case e.Due != nil:
			due := bySeries[e.Due.Version.Series()]
			due.events = append(due.events, e)
		case e.Forecast != "":
			dated = append(dated, e)
		default:
			undated = append(undated, e)
		}
	}
	slices.SortStableFunc(all, func(a, b *seriesRetirements) int { return version.Compare(b.version, a.version) })
	return all, dated, undated
}

func (p *parts) removals() *view.Removals {
	bySeries, dated, undated := p.retirementsBySeries()
	v := &view.Removals{HasFacts: len(p.Facts.Terms) > 0}
	var counts []view.Link
	add := func(section view.Retirements, events []*catalog.Event) {
		var rows []view.Retirement
		for _, e := range worstFirst(byName(events)) {
			rows = append(rows, p.briefRetirement(e, section.Title))
		}
		if section.Rows = each(p.fragments, "retirement", rows); len(rows) > 0 {
			v.Sections = append(v.Sections, section)
			counts = append(counts, view.Link{URL: "#" + section.ID, Text: section.Title, Count: len(rows)})
		}
	}
	add(view.Retirements{ID: "announced", Title: "Announced", Summary: "Planned for future releases."}, dated)
	for _, series := range bySeries {
		section := view.Retirements{ID: series.name, Title: series.name, URL: series.url}
		if series.url == "" {
			section.Summary = "This site has no notes for " + series.name + "."
		}
		add(section, series.events)
	}
	add(view.Retirements{ID: "undated", Title: "Announced with no date", Summary: "No later note says whether these happened."}, undated)
	v.Series = each(p.fragments, "count", counts)
	return v
}

// byName puts like terms side by side, which makes a long list easier to scan and smaller to send.
func byName(events []*catalog.Event) []*catalog.Event {
	return slices.SortedStableFunc(slices.Values(events), func(a, b *catalog.Event) int {
		return cmp.Or(cmp.Compare(a.Action, b.Action), cmp.Compare(a.Name, b.Name))
	})
}

// briefRetirement leaves out what the series' heading or the term's page says, since hundreds of rows add up.
func (p *product) briefRetirement(e *catalog.Event, series string) view.Retirement {
	row := p.retirement(e)
	if row.Stated != nil && row.Term.URL != "" {
		row.Stated.URL = ""
		if row.Stated.Text == e.Name+".md" {
			row.Stated.Text = "its own file"
		}
	}
	if row.Remark == "(in "+series+".0)" {
		row.Remark = ""
	}
	switch {
	case row.Source.Text != series+".0":
	case e.Fact != nil && e.Fact.Note == nil:
		row.Source = view.Link{} // there is no note to lead to
	default:
		row.Source.Text = "note"
	}
	return row
}

// worstFirst puts removals and renames before deprecations, and what is done before what is only announced.
// It gives one line to the kinds of an API that go together.
func worstFirst(events []*catalog.Event) []*catalog.Event {
	rank := func(e *catalog.Event) int {
		return slices.Index([]bool{e.Action.Ends() && !e.Announced, e.Action.Ends(), true}, true)
	}
	return slices.SortedStableFunc(slices.Values(catalog.JoinKinds(events)), func(a, b *catalog.Event) int { return rank(a) - rank(b) })
}

func (p *product) retirement(e *catalog.Event) view.Retirement {
	v := view.Retirement{
		Class: effectClass(e), Effect: effectName(e), Term: p.termLink(e.Name), Scope: export.ScopeWords(e),
		Replacements: p.replacements(e), Source: p.eventLink(e), Stated: statedLink(e),
	}
	if e.Type == changelog.Gate { // a gate often goes because its feature is here to stay
		v.Scope = strings.TrimSpace(p.GateNoun + " " + v.Scope)
	}
	if e.Fact != nil && e.Fact.Note != nil {
		v.Source = p.eventLink(e.Fact.Note)
		if v.Source.Text != e.When() {
			v.Source.Text = "note in " + v.Source.Text
		}
	}
	switch {
	case e.Dispute() != nil:
		v.Remark = "(in " + e.When() + ", though a note says " + e.Dispute().When() + ")"
	case e.Fact != nil && (!e.Fact.Listed || v.Source.Text != e.When()):
		v.Remark = "(in " + e.When() + ")"
	case e.Undone != nil:
		v.Remark = "(" + comeback(e.Undone) + ")"
	case e.IsDue():
		v.Remark = "(for " + e.Forecast + ", " + notConfirmed + ")"
	case e.Forecast != "":
		v.Remark = "(for " + e.Forecast + ")"
	}
	return v
}

// maxUnfoldedRetirements keeps a long list from pushing a release's notes out of sight.
const maxUnfoldedRetirements = 12

// retirements renders what a release deprecates and removes, whatever headings
// its notes have, and what earlier ones announced for it.
func (b *body) retirements() {
	var rows []view.Retirement
	for _, e := range worstFirst(b.RetiredIn(b.release)) {
		row := b.retirement(e)
		told := e.Told()
		if i := slices.IndexFunc(told, func(p changelog.Passage) bool { return p.Release == b.release }); i >= 0 {
			row.Source = view.Link{URL: href(b.PassageURL(told[i])), Text: "note"}
			if note := told[i].Note; note != nil && b.ChangeOf(note).PR != 0 {
				row.Source.Text = "#" + strconv.Itoa(b.ChangeOf(note).PR)
			}
		} else if e.Fact != nil && e.Fact.Note == nil {
			row.Source = view.Link{} // it would lead to this page
		}
		rows = append(rows, row)
	}
	if len(rows) == 0 {
		return
	}
	v := view.Retirements{
		ID: urls.RetirementsID, Title: catalog.GroupDeprecation.Title, Folded: len(rows) > maxUnfoldedRetirements,
		Summary: "Things can also be removed without a note.", Rows: each(b.fragments, "retirement", rows),
	}
	b.contents = append(b.contents, view.Link{URL: "#" + v.ID, Text: v.Title})
	if v.Folded {
		v.Title += " (" + english.Count(len(rows), "entry") + ")"
	}
	b.writeFragment(b.out, "retirements", &v)
}
