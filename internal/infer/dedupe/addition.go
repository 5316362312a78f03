package dedupe

import (
	"slices"

	"changesite/internal/changelog"
	"changesite/internal/infer/history"
	"changesite/internal/text/english"
)

// additionsTo finds a change's [Change.Additions]. A shared number joins notes whatever
// they say, so a list that showed only the main release's words could hide one.
func (v *vocabulary) additionsTo(c *Change, h history.History) (additions []*changelog.Note) {
	main := v.byNote[c.Main.Index]
	if !slices.ContainsFunc(c.Members, func(m Member) bool { return v.byNote[m.Index] != main }) {
		return nil
	}
	var shown []*wording
	for _, m := range c.Members {
		if m.Release == c.Main.Release {
			shown = append(shown, v.byNote[m.Index])
		}
	}
	for _, m := range c.Members {
		// Where each PR has one note, a pre-release has only an earlier edit of it, which may be wrong.
		isDraft := hasOneNote(h, m.Note) && m.Release.Version.IsPrerelease() && !c.Main.Release.Version.IsPrerelease()
		if w := v.byNote[m.Index]; !isDraft && !slices.Contains(shown, w) && v.saysMore(m.Note, shown) {
			shown, additions = append(shown, w), append(additions, m.Note)
		}
	}
	return additions
}

// saysMore reports whether the wordings lack half of a note's words, or a name or version in it.
func (v *vocabulary) saysMore(note *changelog.Note, shown []*wording) bool {
	isNew := func(n word) bool { return !slices.ContainsFunc(shown, func(w *wording) bool { return w.has(n) }) }
	w, lacking := v.byNote[note.Index], 0
	for _, n := range w.words {
		if isNew(n) {
			lacking++
		}
	}
	if lacking == 0 {
		return false
	}
	names := slices.Concat(w.identifiers, w.versions)
	for _, code := range english.CodeSpans(note.Body.Plain) {
		for field := range english.Fields(code) {
			if s := v.spellings[field]; s != nil && w.has(s.word) {
				names = append(names, s.word)
			}
		}
	}
	return 2*lacking >= len(w.words) || slices.ContainsFunc(names, isNew)
}
