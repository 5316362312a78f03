package review

import (
	"regexp"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/diag"
	"changesite/internal/format/phrase"
	"changesite/internal/links/linked"
)

// usualKinds are the names that most projects use, for one that has not used them yet.
var usualKinds = []string{
	"Added", "Changed", "Deprecated", "Removed", "Fixed", "Security",
	"Features", "Bug Fixes", "Breaking Changes", "Improvements", "Performance", "Documentation", "Dependencies",
}

// spellings is the headings and tags that a product has had.
type spellings struct {
	used  map[string]bool // as phrases
	kinds []string        // those that name a kind or a role, as they are written
}

func spellingsOf(product *linked.Product) *spellings {
	s := &spellings{used: map[string]bool{}}
	if product != nil {
		for note := range product.Notes() {
			for _, label := range labelsOf(note) {
				s.add(label.name)
			}
			s.add(note.Tag)
		}
	}
	for _, name := range usualKinds {
		s.add(name)
	}
	return s
}

func (s *spellings) add(name string) {
	if p := phrase.Of(name); !s.used[p] {
		if s.used[p] = true; isUnderstood(p) {
			s.kinds = append(s.kinds, name)
		}
	}
}

func isUnderstood(p string) bool {
	return phrase.Kind(p) != "" || phrase.Role(p) != changelog.RoleNotes
}

// label is a heading above a note, or the word in brackets that opens it.
type label struct {
	changelog.Origin
	name string
}

var leadingTag = regexp.MustCompile(`^\[([A-Za-z ]+)\]`)

func labelsOf(note *changelog.Note) (labels []label) {
	if tag := leadingTag.FindStringSubmatch(note.Body.Plain); tag != nil {
		labels = append(labels, label{note.Origin, tag[1]})
	}
	for section := note.Section; section.Parent != nil; section = section.Parent {
		labels = append(labels, label{section.Origin, section.Name()})
	}
	return labels
}

// checkSpelling warns once of each new label that means nothing, and is a slip away from one that does.
func (r reviewer) checkSpelling(note *changelog.Note, s *spellings) {
	for _, label := range labelsOf(note) {
		p := phrase.Of(label.name)
		if s.used[p] || isUnderstood(p) || phrase.IsNeutral(p) {
			continue
		}
		s.used[p] = true
		if i := slices.IndexFunc(s.kinds, func(kind string) bool { return diag.IsSlip(p, phrase.Of(kind)) }); i >= 0 {
			r.warn(label.Origin, "Correct it, or list it under `kinds` in changesite.yaml if it is meant.",
				"%q looks like a misspelling of %q, so its notes lose their kind", label.name, strings.TrimSpace(s.kinds[i]))
		}
	}
}
