package assemble

import (
	"cmp"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/collect"
	"changesite/internal/format/heading"
	"changesite/internal/format/phrase"
	"changesite/internal/text/english"
)

// changesetKinds reads the headings of Changesets, which name a semver step.
var changesetKinds = map[string]string{"major changes": "change", "minor changes": "feature", "patch changes": "bug"}

// kindReader gives a product's notes their kinds.
type kindReader struct {
	product   *changelog.Product
	mapped    map[string]string // the config's kinds, by phrase
	changeset bool
	uses      map[string]int                  // how many sections have a title
	known     func(string) string             // knownKind, memoized
	headings  func(*changelog.Section) string // kindOfHeadings, memoized
	slugs     func(string) string
}

func newKindReader(product *changelog.Product, configured map[string]string) *kindReader {
	r := &kindReader{product: product, mapped: map[string]string{}, uses: map[string]int{}}
	r.known, r.headings, r.slugs = collect.Memo(r.knownKind), collect.Memo(r.kindOfHeadings), collect.Memo(changelog.Slug)
	for name, kind := range configured {
		r.mapped[phrase.Of(name)] = kind
	}
	return r
}

func assignKinds(product *changelog.Product, configured map[string]string) {
	r := newKindReader(product, configured)
	product.KindNames = map[string]string{}
	for _, release := range product.Releases {
		for section := range release.Body.All() {
			r.uses[section.Name()]++
		}
	}
	for note := range product.Notes() {
		name := note.Section.Name()
		if strings.EqualFold(name, "patch changes") || strings.EqualFold(name, "minor changes") && len(note.Commits) > 0 {
			r.changeset = true
		}
	}
	for note := range product.Notes() {
		stated := note.Kinds
		note.Kinds = nil
		r.add(note, r.kindOfNote(note))
		for _, name := range stated {
			r.add(note, name)
		}
		if r.changeset && strings.EqualFold(note.Section.Name(), "major changes") {
			note.ActionRequired = true
		}
	}
}

// add gives note the kind that name maps to, or else a kind of that name.
func (r *kindReader) add(note *changelog.Note, name string) {
	if name == "" {
		return
	}
	if known := r.known(name); known != "" {
		name = known
	}
	slug := r.slugs(name)
	name = cmp.Or(changelog.KindName(slug), name)
	if slug != "" {
		note.Kinds = collect.AppendNew(note.Kinds, slug)
		if r.product.KindNames[slug] == "" {
			r.product.KindNames[slug] = kindName(name)
		}
	}
}

func (r *kindReader) knownKind(name string) string {
	p := phrase.Of(name)
	switch {
	case r.mapped[p] != "":
		return cmp.Or(phrase.Kind(phrase.Of(r.mapped[p])), r.mapped[p])
	case r.changeset && changesetKinds[p] != "":
		return changesetKinds[p]
	}
	if bare := phrase.WithoutScope(name); bare != name && phrase.Kind(p) == "" {
		return r.knownKind(bare)
	}
	return phrase.Kind(p)
}

// kindOfNote returns the name of the kind that a note's tag or headings give.
func (r *kindReader) kindOfNote(note *changelog.Note) string {
	if note.Tag != "" {
		return note.Tag
	}
	name := r.headings(note.Section)
	if note.Release.PostIsNotes() && r.known(name) == "" {
		name = "" // a post's headings name its subjects
	}
	// Changesets' headings, such as "Patch Changes", say less than a label in the note does.
	isStep := r.changeset && changesetKinds[strings.ToLower(name)] != ""
	switch {
	case r.product.HasSIGs || name != "" && !isStep:
		return name
	case phrase.IsBookkeeping(note.Text) || isStep && bump.MatchString(note.Body.Plain):
		return changelog.KindDependency
	}
	return cmp.Or(phrase.LabelledKind(note.Text), name)
}

func (r *kindReader) kindOfHeadings(s *changelog.Section) string {
	unknown := ""
	for ; s.Parent != nil; s = s.Parent {
		if s.Role == changelog.RoleDependencies {
			return changelog.KindDependency
		}
		if s.Label && r.known(s.Name()) == changelog.KindSecurity && r.known(s.Parent.Name()) == changelog.KindFeature {
			continue // the scope of a feature
		}
		// Where there are SIGs, "Security" and unknown headings name subjects, not kinds.
		if kind := r.known(s.Name()); kind != "" && (kind != changelog.KindSecurity || !r.product.HasSIGs) {
			return s.Name()
		}
		// A nested heading that no other release has is a subject too.
		if !r.product.HasSIGs && (s.Parent.Parent == nil || r.uses[s.Name()] > 1) && isKindName(s) {
			unknown = s.Name()
		}
	}
	return unknown
}

func isKindName(s *changelog.Section) bool {
	p := phrase.Of(s.Name())
	return s.Role == changelog.RoleNotes && !s.Label && strings.Count(p, " ") < 4 &&
		!heading.HasVersionOrYear(s.Name()) && !phrase.IsNeutral(p)
}

// kindName returns a title from its first word to its last, or to the bracket that closes it.
func kindName(title string) string {
	name := english.TrimToWords(strings.ReplaceAll(title, "`", ""))
	if strings.Count(name, "(") > strings.Count(name, ")") && strings.Count(title, "(") == strings.Count(title, ")") {
		name += ")"
	}
	return name
}
