package site

import (
	"slices"
	"strconv"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/export"
	"changesite/internal/links/urls"
	"changesite/internal/site/view"
	"changesite/internal/text/english"
)

func (p *product) hasRemovalsPage() bool {
	hasAny := slices.ContainsFunc(p.Events, func(e *catalog.Event) bool { return e.Action.Retires() })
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

func (p *parts) removals() *view.Removals {
	var dated, undated []*catalog.Event
	bySeries := map[*catalog.Series][]*catalog.Event{}
	for _, e := range p.Events {
		switch {
		case !e.Action.Retires() || e.Overtaken:
		case !e.Announced:
			bySeries[p.SeriesOf(e.Release)] = append(bySeries[p.SeriesOf(e.Release)], e)
		case e.Due != nil:
			bySeries[p.SeriesOf(e.Due)] = append(bySeries[p.SeriesOf(e.Due)], e)
		case e.Forecast != "":
			dated = append(dated, e)
		default:
			undated = append(undated, e)
		}
	}
	v := &view.Removals{}
	var counts []view.Link
	add := func(section view.Retirements, events []*catalog.Event) {
		rows := make([]view.Retirement, len(events))
		for i, e := range worstFirst(events) {
			rows[i] = p.retirement(e)
		}
		if section.Rows = each(p.fragments, "retirement", rows); len(rows) > 0 {
			v.Sections = append(v.Sections, section)
			counts = append(counts, view.Link{URL: "#" + section.ID, Text: section.Title, Count: len(rows)})
		}
	}
	add(view.Retirements{ID: "announced", Title: "Announced", Summary: "These are announced for releases that are not listed yet."}, dated)
	for _, series := range p.Series {
		add(view.Retirements{ID: series.Name, Title: series.Name, URL: href(p.URLs.Series(series))}, bySeries[series])
	}
	slices.Reverse(undated)
	add(view.Retirements{ID: "undated", Title: "Announced with no date", Summary: "No later note says whether these happened."}, undated)
	v.Series = each(p.fragments, "count", counts)
	return v
}

// worstFirst puts removals and renames before deprecations, and what is done before what is only announced.
func worstFirst(events []*catalog.Event) []*catalog.Event {
	rank := func(e *catalog.Event) int {
		return slices.Index([]bool{e.Action.Ends() && !e.Announced, e.Action.Ends(), true}, true)
	}
	return slices.SortedStableFunc(slices.Values(events), func(a, b *catalog.Event) int { return rank(a) - rank(b) })
}

func (p *product) retirement(e *catalog.Event) view.Retirement {
	v := view.Retirement{
		Class: effectClass(e), Effect: effectName(e), Term: p.termLink(e.Name), Scope: export.ScopeWords(e),
		Replacements: p.replacements(e), Source: p.eventLink(e),
	}
	if e.Type == changelog.Gate { // a gate often goes because its feature is here to stay
		v.Scope = strings.TrimSpace("feature gate " + v.Scope)
	}
	switch {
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
		if i := slices.IndexFunc(e.Passages, func(p changelog.Passage) bool { return p.Release == b.release }); i >= 0 {
			row.Source = view.Link{URL: href(b.PassageURL(e.Passages[i])), Text: "note"}
			if note := e.Passages[i].Note; note != nil && b.ChangeOf(note).PR != 0 {
				row.Source.Text = "#" + strconv.Itoa(b.ChangeOf(note).PR)
			}
		}
		rows = append(rows, row)
	}
	if len(rows) == 0 {
		return
	}
	v := view.Retirements{
		ID: urls.RetirementsID, Title: catalog.GroupDeprecation.Title, Folded: len(rows) > maxUnfoldedRetirements,
		Summary: "As far as the notes name them.", Rows: each(b.fragments, "retirement", rows),
	}
	b.contents = append(b.contents, view.Link{URL: "#" + v.ID, Text: v.Title})
	if v.Folded {
		v.Title += " (" + english.Count(len(rows), "entry") + ")"
	}
	b.writeFragment(b.out, "retirements", &v)
}
