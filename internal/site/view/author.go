package view

import "html/template"

// Credited is a change on the page of an author whom its row does not credit for all
// that they did, for the "credited-change" fragment.
type Credited struct {
	Row     template.HTML
	Author  string
	Credits []Credit
}

// Credit is a note that credits the author.
type Credit struct {
	PR       template.HTML // "" if it has none
	Release  Link
	Backport bool
}
