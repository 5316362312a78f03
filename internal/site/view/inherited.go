package view

// Inherited is the changes that a final release ships without repeating them, for
// the "inherited" fragment.
type Inherited struct {
	ID      string
	Release string
	Groups  []Group // of "inherited-note" fragments
}
