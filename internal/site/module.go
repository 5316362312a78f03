package site

import (
	"html/template"

	"changesite/internal/catalog"
	"changesite/internal/links/urls"
	"changesite/internal/site/view"
	"changesite/internal/text/english"
)

// modulePages is the list of dependencies, and a page for each.
type modulePages struct{ *parts }

func (p modulePages) all() []page {
	if len(p.Modules) == 0 {
		return nil
	}
	pages := []page{{url: p.URLs.Folder(urls.Dependencies), content: p.index}}
	for _, module := range p.Modules {
		pages = append(pages, page{url: p.URLs.Module(module.Path), content: func() content {
			description := "Which version of " + module.Path + " each " + p.Label() + "release uses, and when it changed."
			return content{template: "dependency", title: module.Path, description: description, main: p.module(module)}
		}})
	}
	return pages
}

func (p modulePages) index() content {
	v := view.Index{Title: "Dependencies", Code: true, Summary: "Each dependency, with how often it changed."}
	links := make([]view.Link, len(p.Modules))
	for i, module := range p.Modules {
		links[i] = view.Link{URL: href(p.URLs.Module(module.Path)), Text: module.Path, Count: len(module.Steps)}
	}
	v.Items = each(p.fragments, "index-entry", links)
	description := english.Count(len(p.Modules), "module") + " that " + p.Label() + "releases added, changed or removed."
	return content{template: "index", title: v.Title, description: description, main: v}
}

func (p modulePages) module(module *catalog.Module) *view.Module {
	var spans []template.HTML
	var steps []view.Step
	for _, span := range p.Spans(module) {
		row := view.Span{First: p.releaseFact(span.First), Version: span.Version}
		if span.Last != span.First {
			row.Last = p.releaseFact(span.Last)
		}
		if span.Source == nil {
			spans = append(spans, p.fragment("unstated-span", &row))
		} else {
			row.Source = p.releaseFact(span.Source)
			spans = append(spans, p.fragment("span", &row))
		}
	}
	for _, step := range module.Steps {
		row := view.Step{Release: p.releaseFact(step.Release), What: step.Action(), Versions: versionsLink(step.Dependency)}
		if step.Module != module.Path {
			row.Path = step.Module
		}
		steps = append(steps, row)
	}
	return &view.Module{
		Path: module.Path, Index: href(p.URLs.Folder(urls.Dependencies)),
		Spans: joinHTML(spans), Steps: each(p.fragments, "step", steps),
	}
}
