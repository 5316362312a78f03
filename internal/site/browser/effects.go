package browser

import (
	"html/template"

	"changesite/internal/catalog"
	"changesite/internal/diag"
	"changesite/internal/export"
	"changesite/internal/upgrade"
)

// What a series' outline says of effects. assets/js/compare/effects.js has the same types.
type (
	effectData struct {
		Regressions []regressionItem `json:"regressions,omitempty"`
		Due         []dueItem        `json:"due,omitempty"`
		Stated      []statedItem     `json:"stated,omitempty"`
		Undoings    []undoingData    `json:"undoings,omitempty"`
	}
	listItem struct {
		HTML     template.HTML `json:"html"`
		Markdown string        `json:"markdown"`
	}
	regressionItem struct {
		listItem
		In [2]string `json:"in"` // the oldest and the newest release that have it
	}
	dueItem struct {
		listItem
		Release string `json:"release"`
	}
	statedItem struct {
		dueItem
		Untold  bool   `json:"untold,omitempty"`
		Earlier string `json:"earlier,omitempty"` // its version, if that is from before the changelogs
	}
	undoingData struct {
		Order     int            `json:"order"`
		Revert    revertedItem   `json:"revert"`
		Originals []revertedItem `json:"originals"`
		Whole     bool           `json:"whole"`
	}
	revertedItem struct {
		listItem
		Key string `json:"key"`
	}
)

func (p comparison) effects(series *catalog.Series) effectData {
	var data effectData
	for _, r := range p.RegressionsOf(series) {
		data.Regressions = append(data.Regressions, regressionItem{
			listItem{p.html.Regression(r), diag.Printable(export.RegressionMarkdown(p.Product, r))},
			[2]string{r.Oldest.Version.String(), r.Newest.Version.String()},
		})
	}
	for _, e := range upgrade.DueIn(p.Catalog, series.Releases) {
		item := listItem{p.html.Retirement(e), diag.Printable(export.DueMarkdown(p.Product, e))}
		data.Due = append(data.Due, dueItem{item, e.Due.Version.String()})
	}
	for _, e := range catalog.JoinKinds(upgrade.StatedIn(p.Catalog, series.Releases)) {
		item := listItem{p.html.Retirement(e), diag.Printable(export.StatedMarkdown(p.Product, e))}
		stated := statedItem{dueItem: dueItem{item, e.Release.Version.String()}, Untold: upgrade.IsUntold(e)}
		if p.isEarlier(e.Version()) {
			stated.Earlier = e.Version().String()
		}
		data.Stated = append(data.Stated, stated)
	}
	for _, u := range upgrade.UndoingsOf(series.Changes) {
		undoing := undoingData{Order: u.Revert.Index, Revert: p.reverted(u.Revert), Whole: u.IsWhole()}
		for _, original := range u.Originals {
			undoing.Originals = append(undoing.Originals, p.reverted(original))
		}
		data.Undoings = append(data.Undoings, undoing)
	}
	return data
}

func (p comparison) reverted(change *catalog.Change) revertedItem {
	item := listItem{"<li>" + p.html.Row(change) + "</li>", diag.Printable(export.RevertedMarkdown(p.Product, change))}
	return revertedItem{item, p.key(change)}
}
