package site

import (
	"html/template"

	"changesite/internal/catalog"
	"changesite/internal/diag"
	"changesite/internal/export"
	"changesite/internal/upgrade"
)

// What a series' outline says of effects. assets/js/audit/sections.js describes it from the other side.
type (
	compareEffects struct {
		Regressions []compareRegression `json:"regressions,omitempty"`
		Due         []compareDue        `json:"due,omitempty"`
		Undoings    []compareUndoing    `json:"undoings,omitempty"`
	}
	compareText struct {
		HTML     template.HTML `json:"html"`
		Markdown string        `json:"markdown"`
	}
	compareRegression struct {
		compareText
		In [2]string `json:"in"` // the oldest and the newest release that have it
	}
	compareDue struct {
		compareText
		Release string `json:"release"`
	}
	compareUndoing struct {
		Order     int               `json:"order"`
		Revert    compareReverted   `json:"revert"`
		Originals []compareReverted `json:"originals"`
		Whole     bool              `json:"whole"`
	}
	compareReverted struct {
		compareText
		Key string `json:"key"`
	}
)

func (p comparePages) effects(series *catalog.Series) compareEffects {
	var data compareEffects
	for _, r := range p.RegressionsOf(series) {
		link := p.noteLink(r.Fix)
		link.Remark = export.RegressionText(r)
		data.Regressions = append(data.Regressions, compareRegression{
			compareText{p.fragment("regression", &link), diag.Printable(export.RegressionMarkdown(p.Product, r))},
			[2]string{r.Oldest.Version.String(), r.Newest.Version.String()},
		})
	}
	for _, e := range upgrade.DueIn(p.Catalog, series.Releases) {
		row := p.retirement(e)
		data.Due = append(data.Due, compareDue{compareText{p.fragment("retirement", &row), diag.Printable(export.DueMarkdown(p.Product, e))}, e.Due.Version.String()})
	}
	for _, u := range upgrade.UndoingsOf(series.Changes) {
		undoing := compareUndoing{Order: u.Revert.Index, Revert: p.reverted(u.Revert), Whole: u.IsWhole()}
		for _, original := range u.Originals {
			undoing.Originals = append(undoing.Originals, p.reverted(original))
		}
		data.Undoings = append(data.Undoings, undoing)
	}
	return data
}

func (p comparePages) reverted(change *catalog.Change) compareReverted {
	return compareReverted{compareText{"<li>" + p.row(change) + "</li>", diag.Printable(export.RevertedMarkdown(p.Product, change))}, p.key(change)}
}
