package parser

import (
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/format/credit"
	"changesite/internal/format/phrase"
	"changesite/internal/text/markdown"
)

// readNote makes a note of a bullet's lines, or returns nil for an empty bullet.
func (r *releaseReader) readNote(lines []line) *changelog.Note {
	c := takeCredits(lines, r.Repository)
	text, lead := cutLeadingCredit(noteText(lines), r.Repository)
	lead.Add(c)
	text, c = credit.CutCommitLink(text, r.Repository)
	lead.Add(c)
	if text == "" && lead.IsEmpty() {
		return nil
	}
	note := &changelog.Note{Origin: r.origin(lines[0].Line)}
	lead.PutIssuesLast()
	lead.GiveTo(note)
	for i, pr := range lead.PRs {
		if pr.Stated != 0 {
			r.stated[creditPlace{note, i}] = pr.Stated
		}
	}
	text, tags := phrase.CutKindTags(text, r.Kinds)
	if len(tags) > 0 {
		note.Tag, note.Kinds = tags[0], tags[1:]
	}
	r.SetText(note, r.footnotes.AddTo(text, lines[0].Number))
	return note
}

// takeCredits decides which of the lines' credits are the note's own, and puts
// the others back into their lines.
func takeCredits(lines []line, repository changelog.Repository) credit.Credit {
	own := hasRegularCredit
	if !slices.ContainsFunc(lines, hasRegularCredit) {
		if c, ok := takeInnerCredit(lines, repository); ok {
			return c
		}
		number := looseCreditLine(lines)
		own = func(l line) bool { return l.Number == number }
	}
	var c credit.Credit
	for i := range lines {
		if own(lines[i]) || len(lines[i].credit.SIGs) > 0 && !hasPR(lines[i]) {
			keepSentenceWhole(lines[i:], repository)
			c.Add(lines[i].credit)
		} else {
			lines[i].bare = lines[i].Text
		}
	}
	return c
}

// keepSentenceWhole leaves the first line's credit in its text, if the next line goes on with
// that sentence. Those whom it thanks may then only have reported the fault.
func keepSentenceWhole(lines []line, repository changelog.Repository) {
	l := &lines[0]
	if len(lines) == 1 || lines[1].Kind != markdown.Continuation || lines[1].Code || strings.TrimSpace(lines[1].bare) == "" ||
		!credit.RunsOn(l.Text, lines[1].Text, repository) {
		return
	}
	if strings.Contains(strings.ToLower(l.Text[min(len(l.bare), len(l.Text)):]), "thanks") {
		l.credit.Authors = nil
	}
	l.bare = l.Text
}

// looseCreditLine returns the number of the line whose credit counts when none
// is regular: the first outside the sub-bullets, or else the only one of all.
func looseCreditLine(lines []line) int {
	var inSubBullets []int
	nested := false
	for i, l := range lines {
		nested = i > 0 && (l.Kind == markdown.Item || nested && !lines[i-1].IsBlank())
		endsText := i == 0 || i == len(lines)-1 || lines[i+1].IsBlank() || lines[i+1].Kind == markdown.Item
		switch {
		case l.credit.IsEmpty() || !endsText:
		case nested:
			inSubBullets = append(inSubBullets, l.Number)
		default:
			return l.Number
		}
	}
	if len(inSubBullets) == 1 {
		return inSubBullets[0]
	}
	return 0
}

// takeInnerCredit cuts a regular credit that more text follows on its line.
func takeInnerCredit(lines []line, repository changelog.Repository) (credit.Credit, bool) {
	for i, l := range lines {
		for from, tries := 0, 0; !l.Code && tries < 10; tries++ {
			offset := strings.Index(l.Text[from:], "))")
			if offset < 0 {
				break
			}
			from += offset + len("))")
			if rest, c := credit.Cut(l.Text[:from], repository); c.IsRegular() {
				for j := range lines {
					lines[j].bare = lines[j].Text
				}
				lines[i].bare = rest + l.Text[from:]
				return c, true
			}
		}
	}
	return credit.Credit{}, false
}
