package format

import (
	"slices"
	"sync"

	"changesite/internal/changelog"
	"changesite/internal/format/phrase"
	"changesite/internal/text/markdown"
)

// text is a piece of Markdown, with what can be derived from it.
type text struct {
	source string
	body   *markdown.Text

	asNote         sync.Once // prose and titles need none of the rest
	cves           []string
	actionRequired bool
}

func newText(source string) *text { return &text{source: source, body: markdown.Parse(source)} }

// SetText sets the text of a note, and the fields that are derived from it.
func SetText(note *changelog.Note, source string) { newText(source).giveTo(note) }

func (t *text) giveTo(note *changelog.Note) {
	t.asNote.Do(func() { t.cves, t.actionRequired = changelog.FindCVEs(t.body.Plain), phrase.RequiresAction(t.source) })
	note.Text, note.Body, note.CVEs = t.source, t.body, slices.Clone(t.cves)
	note.ActionRequired = note.ActionRequired || t.actionRequired
}
