// Package facts reads what projects publish as data: advisories, the lives of
// APIs and feature gates, and support dates. Such a fact outranks what is read from a note.
package facts

import (
	"slices"

	"changesite/internal/changelog"
)

// Set is the facts of some files, or of one product, in the order in which they were read.
type Set struct {
	Advisories []Advisory
	Terms      []Term
	Support    []Support
}

// Fact is what facts of all kinds have.
type Fact struct {
	Package changelog.Package // zero unless the format may cover several things
	Origin  Origin
}

// Origin is where a fact is stated.
type Origin struct {
	changelog.Origin
	URL       string // where readers can see it, or "" if that is unknown
	Publisher string // what a page calls it: the repository, or else the file
}

// Add appends the facts of other.
func (s *Set) Add(other Set) {
	s.Advisories = append(s.Advisories, other.Advisories...)
	s.Terms = append(s.Terms, other.Terms...)
	s.Support = append(s.Support, other.Support...)
}

// Len returns the number of facts.
func (s Set) Len() int { return len(s.Advisories) + len(s.Terms) + len(s.Support) }

// where returns the facts about the packages that keep accepts.
func (s Set) where(keep func(changelog.Package) bool) Set {
	return Set{
		Advisories: slices.DeleteFunc(slices.Clone(s.Advisories), func(a Advisory) bool { return !keep(a.Package) }),
		Terms:      slices.DeleteFunc(slices.Clone(s.Terms), func(t Term) bool { return !keep(t.Package) }),
		Support:    slices.DeleteFunc(slices.Clone(s.Support), func(s Support) bool { return !keep(s.Package) }),
	}
}
