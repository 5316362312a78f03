package site

import (
	"bytes"
	"html/template"
	"slices"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/view"
)

// rowList returns changes as one list. A row credits the author of the original, so
// on another author's page it also says what their part was.
func (p topicPages) rowList(changes []*catalog.Change) template.HTML {
	if p.term != nil {
		return p.termRows(p.term, changes)
	}
	if p.author == nil {
		return p.parts.rowList(changes)
	}
	return collect(func(out *bytes.Buffer) {
		for _, change := range changes {
			if credits := p.otherCredits(change); len(credits) > 0 {
				out.WriteString(string(p.fragment("credited-change", &view.Credited{Row: p.row(change), Author: p.author.Name, Credits: credits})))
			} else {
				writeItem(out, p.row(change))
			}
			out.WriteByte(' ')
		}
	})
}

// otherCredits returns the author's credits that a change's row does not show, one for each PR.
func (p topicPages) otherCredits(change *catalog.Change) []view.Credit {
	isTheirs := func(note *changelog.Note) bool {
		return slices.ContainsFunc(note.Authors, func(handle string) bool { return catalog.AuthorSlug(handle) == p.author.Slug })
	}
	var credits []view.Credit
	shown := map[int]bool{change.PR: isTheirs(change.Main)}
	for _, member := range change.Members {
		number := change.PR
		if len(member.PRs) > 0 && !member.Credits(number) {
			number = member.PRs[0].Number
		}
		if shown[number] || !isTheirs(member.Note) {
			continue
		}
		shown[number] = true
		credit := view.Credit{Release: p.noteLink(member.Note), Backport: number != change.PR && isBackport(change, member.Note)}
		if number != 0 {
			credit.PR = p.prFact(number)
		}
		credits = append(credits, credit)
	}
	return credits
}

// isBackport reports whether a note of another PR brought the change to a patch, or to
// a lower series than the main note's.
func isBackport(change *catalog.Change, note *changelog.Note) bool {
	own, main := note.Release, change.Main.Release
	return own.Version.IsPatch() && !main.Version.IsPatch() || own.Index > main.Index && !own.Version.SameSeries(main.Version)
}
