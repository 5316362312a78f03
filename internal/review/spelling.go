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
	"Features", "Bug Fixes", "Breaking Changes", "Improvements", "Performance", "Documentation", "Dependencies", "feat",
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

// label is a heading above a note, or the word that opens it.
type label struct {
	changelog.Origin
	name string
	// mayBeScope is set for the word before a colon, where "fixer" is no slip for "fixed".
	mayBeScope bool
}

var (
	leadingTag = regexp.MustCompile(`^(?:\[([A-Za-z ]+)\]|([A-Za-z]+)(?:\([^()]*\))?!?: )`)
	// labelLine matches a paragraph that serves as a heading.
	labelLine = regexp.MustCompile(`(?m)^([A-Za-z]+(?: [A-Za-z]+){0,2}):?\z`)
)

func labelsOf(note *changelog.Note) (labels []label) {
	if tag := leadingTag.FindStringSubmatch(note.Body.Plain); tag != nil {
		labels = append(labels, label{note.Origin, tag[1] + tag[2], tag[2] != ""})
	}
	blocks := note.Section.Blocks
	if i := slices.IndexFunc(blocks, func(b changelog.Block) bool { return b.Note == note }); i > 0 && blocks[i-1].Prose != nil {
		if line := labelLine.FindStringSubmatch(blocks[i-1].Prose.Body.Plain); line != nil {
			labels = append(labels, label{Origin: note.Origin, name: line[1]})
		}
	}
	for section := note.Section; section.Parent != nil; section = section.Parent {
		labels = append(labels, label{Origin: section.Origin, name: section.Name()})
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
		isMeant := func(kind string) bool {
			k := phrase.Of(kind)
			return diag.IsSlip(p, k) && (!label.mayBeScope || diag.SameLetters(p, k))
		}
		if i := slices.IndexFunc(s.kinds, isMeant); i >= 0 {
			r.warn(label.Origin, "Correct it, or list it under `kinds` in changesite.yaml if it is meant.",
				"%q looks like a misspelling of %q, so its notes lose their kind", label.name, strings.TrimSpace(s.kinds[i]))
		}
	}
}
