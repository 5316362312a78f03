package site

import (
	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/links/urls"
	"changesite/internal/site/view"
)

// inherited renders the changes that only a final release's pre-releases list, the most urgent first. Each note
// keeps its anchor on its pre-release's page.
func (b *body) inherited() {
	notes := b.Inherited(b.release)
	if len(notes) == 0 {
		return
	}
	changes, noteOf := make([]*catalog.Change, len(notes)), map[*catalog.Change]*changelog.Note{}
	for i, note := range notes {
		changes[i], noteOf[b.ChangeOf(note)] = b.ChangeOf(note), note
	}
	v := view.Inherited{ID: urls.InheritedID, Release: b.release.Version.String()}
	for _, run := range b.Grouped(changes) {
		group := view.Group{Title: run.Title}
		for _, change := range run.Changes {
			note := view.Note{Filter: b.filterWords(noteOf[change]), Text: b.row(change)}
			group.List = append(group.List, b.fragment("inherited-note", &note))
		}
		v.Groups = append(v.Groups, group)
	}
	b.contents = append(b.contents, view.Link{URL: "#" + v.ID, Text: "From its pre-releases"})
	b.writeFragment(b.out, "inherited", &v)
}
