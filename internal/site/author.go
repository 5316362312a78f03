package site

import (
	"html/template"
	"slices"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/site/view"
)

// list returns changes as a [view.Group] has them. A row credits the author of the
// original, so on another author's page it also says what their part was.
func (p topicPages) list(changes []*catalog.Change) []template.HTML {
	list := make([]template.HTML, 0, piecesOfItem*len(changes))
	for _, change := range changes {
		if p.term != nil {
			list = appendItem(list, p.termRow(p.term, change))
		} else if credits := p.otherCredits(change); len(credits) > 0 {
			list = append(list, p.fragment("credited-change", &view.Credited{Row: p.row(change), Author: p.author.Name, Credits: credits}))
		} else {
			list = appendItem(list, p.row(change))
		}
	}
	return list
}

// otherCredits returns the author's credits that a change's row does not show, one for each PR.
func (p topicPages) otherCredits(change *catalog.Change) []view.Credit {
	if p.author == nil {
		return nil
	}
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
