package site

import (
	"cmp"
	"slices"
	"strconv"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/infer/dedupe"
	"changesite/internal/site/view"
)

// bundled is why a note of another change tells of this one too.
const bundled dedupe.Reason = "bundled with another change"

// otherPRs lists, on one PR's page, every other PR that the notes of its changes credit.
type otherPRs struct {
	prPages
	own    int
	page   *view.PR
	listed []int
}

func (p prPages) addOtherPRs(page *view.PR, pr *catalog.PR) {
	page.AreBackports = page.OriginalIsKnown
	list := otherPRs{prPages: p, own: pr.Number, page: page}
	list.addChange(pr.Changes[0])
	for _, change := range pr.Changes[1:] {
		if change.PR == pr.Number { // one of the PR's several notes may have been backported alone
			list.addChange(change)
		}
	}
}

func (l *otherPRs) addChange(change *catalog.Change) {
	// A note that credits a PR alone says most about it, so those go first.
	for _, alone := range []bool{true, false} {
		for _, member := range change.Members {
			if alone == (len(member.PRs) == 1) {
				l.addNote(change, member)
			}
		}
	}
	for _, note := range change.Shared {
		l.addNote(change, dedupe.Member{Note: note, Reason: bundled})
	}
}

func (l *otherPRs) addNote(change *catalog.Change, member dedupe.Member) {
	for _, credit := range member.PRs {
		if slices.Contains(l.listed, credit.Number) {
			continue
		}
		l.listed = append(l.listed, credit.Number)
		switch {
		case credit.Number != l.own:
			l.add(change, member, credit.Number)
		case !member.Credits(change.PR):
			l.page.Original = &view.Link{URL: href(l.URLs.PR(change.PR)), Text: "#" + strconv.Itoa(change.PR)}
			l.page.Reason, l.page.Evidence = string(member.Reason), l.evidence(member)
		}
	}
}

func (l *otherPRs) add(change *catalog.Change, member dedupe.Member, number int) {
	other := view.Backport{
		PR: l.prFact(number), Authors: joinHTML(l.authorFacts(nil, member.Authors)),
		Release: l.noteLink(firstNoteOf(number, change, member.Note)), Reason: string(member.Reason), Evidence: l.evidence(member),
	}
	// PRs that share a note may be a backport, a follow-up or two halves of the work.
	if member.Credits(l.own) || number != change.PR && member.Credits(change.PR) {
		other.Reason, other.Evidence, l.page.AreBackports = "credited in the same note", nil, false
	} else {
		other.Original = number == change.PR && l.page.OriginalIsKnown
	}
	l.page.Backports = append(l.page.Backports, other)
}

// firstNoteOf returns the oldest note of a change that credits a PR, preferring a final release, or else fallback.
func firstNoteOf(number int, change *catalog.Change, fallback *changelog.Note) *changelog.Note {
	var first *changelog.Note
	for _, member := range change.Members {
		if member.Credits(number) && (first == nil || first.Release.Version.IsPrerelease() && !member.Release.Version.IsPrerelease()) {
			first = member.Note
		}
	}
	return cmp.Or(first, fallback)
}

func (p prPages) evidence(member dedupe.Member) *view.Link {
	if member.Evidence == "" {
		return nil
	}
	commit := p.Repository.CommitReference(member.Evidence)
	return &view.Link{URL: p.Repository.Address(commit), Text: commit.Label()}
}
