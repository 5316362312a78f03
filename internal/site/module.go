package site

import (
	"html/template"
	"strings"

	"changesite/internal/catalog"
)

// ModuleView is what dependency.html is given.
type ModuleView struct {
	Path  string
	Index string
	Spans template.HTML // "span" fragments
	Steps template.HTML // "step" fragments
}

// SpanView is a run of releases that have one version of a module.
type SpanView struct {
	First, Last template.HTML // Last is empty for a single release
	Version     string        // "" if the module is not used
}

// StepView is a line about the module in one release.
type StepView struct {
	Release  template.HTML
	What     string // "added", "changed" or "removed"
	Versions Link
	Path     string // set if the release spells the path in another case
}

func (p *productPages) planModules() {
	if len(p.Modules) == 0 {
		return
	}
	index := p.prefix + "dependency/"
	p.addPage(index, func() Page {
		view := IndexView{Title: "Dependencies", Code: true, Summary: "Each module, with how often a release changed it."}
		for _, module := range p.Modules {
			view.Links = append(view.Links, Link{URL: p.href(p.moduleURLs[strings.ToLower(module.Path)]), Text: module.Path, Count: len(module.Steps)})
		}
		view.Entries = each(p.renderer, "index-entry", view.Links)
		return Page{template: "index", Title: view.Title, Description: count(len(p.Modules), "module") + " that " + p.label() + "releases added, changed or removed.", Main: view}
	})
	for _, module := range p.Modules {
		p.addPage(p.moduleURLs[strings.ToLower(module.Path)], func() Page {
			view := p.moduleView(module)
			view.Index = p.href(index)
			return Page{template: "dependency", Title: module.Path, Description: "Which version of " + module.Path + " each " + p.label() + "release has.", Main: view}
		})
	}
}

func (p *productPages) moduleView(module *catalog.Module) *ModuleView {
	var spans []SpanView
	var steps []StepView
	for _, span := range p.Spans(module) {
		row := SpanView{First: p.facts.releases[span.First.Index], Version: span.Version}
		if span.Last != span.First {
			row.Last = p.facts.releases[span.Last.Index]
		}
		spans = append(spans, row)
	}
	for _, step := range module.Steps {
		row := StepView{Release: p.facts.releases[step.Release.Index], What: step.Action(), Versions: versionsLink(step.Dependency)}
		if step.Module != module.Path {
			row.Path = step.Module
		}
		steps = append(steps, row)
	}
	return &ModuleView{Path: module.Path, Spans: each(p.renderer, "span", spans), Steps: each(p.renderer, "step", steps)}
}
