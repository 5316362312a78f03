package view

import "html/template"

// Module is what dependency.html is given.
type Module struct {
	Path  string
	Index string
	Spans template.HTML // "span" and "unstated-span" fragments
	Steps template.HTML // "step" fragments
}

// Span is a run of releases that have one version of a module.
type Span struct {
	First, Last template.HTML // Last is empty for a single release
	Version     string        // "" if the module is not used
	Source      template.HTML // the release whose list says so
}

// Step is a line about the module in one release.
type Step struct {
	Release  template.HTML
	What     string // "added", "changed" or "removed"
	Versions Link
	Path     string // set if the release spells the path in another case
}
