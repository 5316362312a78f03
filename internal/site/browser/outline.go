package browser

import (
	"slices"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/collect"
	"changesite/internal/diag"
	"changesite/internal/export"
	"changesite/internal/upgrade"
)

type (
	// seriesOutline has what it takes to count and order a series' changes, and
	// none of their text. The page waits only for outlines.
	seriesOutline struct {
		Releases     []string               `json:"releases"`
		Groups       []outlineGroup         `json:"groups"`
		Dependencies map[string][][3]string `json:"dependencies"`
		Issues       map[string][2]string   `json:"issues"` // as HTML and as Markdown
		Intros       map[string]introData   `json:"intros"`
		Presences    map[string][][2]any    `json:"presences,omitempty"` // by the key of a reverted change
		Effects      effectData             `json:"effects"`
	}
	introData struct {
		HTML     string `json:"html"`
		Markdown string `json:"markdown"`
		Alone    bool   `json:"alone"` // the release has no notes
		Breaks   bool   `json:"breaks,omitempty"`
	}
	outlineGroup struct {
		Rank    int     `json:"rank"`
		Title   string  `json:"title"`
		Changes [][]any `json:"changes"` // lists, as the names of fields would be half of the file
	}
	remarkData struct {
		Text string `json:"text"`
		*remarkSubject
		Needs upgrade.Side `json:"needs"`
	}
	remarkSubject struct {
		Name     string   `json:"about"`
		URL      string   `json:"url"`
		Releases []string `json:"releases"`
	}
)

// outliner makes the outlines of a product's series.
type outliner struct {
	comparison
	first  []int                            // the Index of each release's first change
	abouts collect.LazyList[*remarkSubject] // by a change's Index
}

func newOutliner(p comparison) outliner {
	first := make([]int, len(p.Releases))
	for _, change := range slices.Backward(p.Changes) {
		first[change.Main.Release.Index] = change.Index
	}
	return outliner{p, first, make(collect.LazyList[*remarkSubject], len(p.Changes))}
}

func (p outliner) outline(series *catalog.Series) *seriesOutline {
	outline := &seriesOutline{Groups: []outlineGroup{}, Dependencies: map[string][][3]string{}, Issues: map[string][2]string{}}
	outline.Effects, outline.Intros = p.effects(series), map[string]introData{}
	outline.Presences = map[string][][2]any{}
	for _, run := range p.Grouped(series.Changes) {
		group := outlineGroup{Rank: run.Rank, Title: run.Title}
		for _, change := range run.Changes {
			group.Changes = append(group.Changes, p.entry(change))
			for _, presence := range change.Presences() {
				key := p.key(change)
				outline.Presences[key] = append(outline.Presences[key], [2]any{presence.Release.Version.String(), presence.Present})
			}
		}
		outline.Groups = append(outline.Groups, group)
	}
	for _, release := range series.Releases {
		name := release.Version.String()
		outline.Releases = append(outline.Releases, name)
		for _, d := range release.Dependencies {
			outline.Dependencies[name] = append(outline.Dependencies[name], [3]string{d.Module, d.From, d.To})
		}
		if intro, ok := upgrade.IntroOf(release); ok {
			quoted := diag.Printable(export.IntroMarkdown(p.Product, intro))
			outline.Intros[name] = introData{string(p.html.Intro(release)), quoted, intro.IsAllThereIs(), intro.TellsOfBreak()}
		}
		if issues := catalog.KnownIssuesOf(release); len(issues) > 0 {
			outline.Issues[name] = [2]string{string(p.html.KnownIssues(issues)), p.issuesMarkdown(issues)}
		}
	}
	return outline
}

func (p outliner) issuesMarkdown(all []catalog.KnownIssues) string {
	texts := make([]string, len(all))
	for i, issues := range all {
		texts[i] = export.SectionMarkdown(p.Product, issues.Section)
	}
	return diag.Printable(strings.Join(texts, "\n\n"))
}

func (p outliner) entry(change *catalog.Change) []any {
	place := change.Index - p.first[change.Main.Release.Index]
	entry := []any{p.key(change), place, releaseNames(change), append([]int{}, change.PRs...), strings.Join(upgrade.Tags(change), " ")}
	for _, remark := range upgrade.RemarksOn(p.Catalog, change) {
		entry = append(entry, &remarkData{remark.Text, p.about(remark.About), remark.Needs})
	}
	return entry
}

func (p outliner) about(change *catalog.Change) *remarkSubject {
	return p.abouts.Get(change.Index, func() *remarkSubject {
		return &remarkSubject{Name: export.ChangeName(change), URL: p.html.Href(p.URLs.Change(change)), Releases: releaseNames(change)}
	})
}

func releaseNames(change *catalog.Change) []string {
	names := make([]string, 0, len(change.Listings))
	for _, release := range upgrade.ReleasesOf(change) {
		names = append(names, release.Version.String())
	}
	return names
}
