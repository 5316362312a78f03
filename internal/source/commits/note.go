package commits

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/collect"
	"changesite/internal/format"
	"changesite/internal/format/credit"
)

// fill gives a release a note for each entry, under the heading of its group.
func (l *Log) fill(release *changelog.Release, entries []*entry, context *format.Context) {
	var groups [groupCount][]*entry
	for _, e := range entries {
		g := e.group
		if e.breaking {
			g = breaking
		}
		groups[g] = append(groups[g], e)
	}
	for g, members := range groups {
		if len(members) == 0 {
			continue
		}
		section := release.Body
		// A heading such as "Other" makes no sense as the first one.
		if group(g) != unsorted || len(release.Body.Blocks) > 0 {
			section = &changelog.Section{Origin: release.Origin, Title: context.Parse(headings[g]), Parent: release.Body}
			release.Body.Blocks = append(release.Body.Blocks, changelog.Block{Section: section})
		}
		if group(g) == breaking {
			section.Role = changelog.RoleAction
		}
		byText := map[string]*changelog.Note{}
		for _, e := range members {
			note := l.note(e, section, context.Repository)
			if first := byText[note.Text]; first != nil && !e.isPressing() && e.reverts == "" && readsAlike(first, note) {
				first.Commits = collect.AppendNew(first.Commits, note.Commits...)
				continue
			}
			byText[note.Text], section.Blocks = note, append(section.Blocks, changelog.Block{Note: note})
		}
	}
	release.Reindex()
}

// readsAlike reports whether only their commits tell two notes of one text apart, as with a bot's repeated "Sync settings".
func readsAlike(a, b *changelog.Note) bool {
	return slices.Equal(a.PRs, b.PRs) && slices.Equal(a.Issues, b.Issues) && slices.Equal(a.Authors, b.Authors)
}

func (l *Log) note(e *entry, section *changelog.Section, repository changelog.Repository) *changelog.Note {
	note := &changelog.Note{Origin: section.Origin, Section: section, Chore: e.group.isChore()}
	if e.breaking && e.group != unsorted {
		note.Kinds = []string{headings[e.group]}
	}
	credits := func(n number) {
		if n.isPR || !repository.Forge.NumbersApart() {
			note.PRs = collect.AppendNew(note.PRs, repository.Reference(changelog.ToPR, n.number))
		} else {
			note.Issues = collect.AppendNew(note.Issues, repository.Reference(changelog.ToIssue, n.number))
		}
	}
	if e.pr.number != 0 {
		credits(e.pr)
	}
	t := e.title
	// A backport keeps the number of its original before its own: "Fix it (#12) (#34)".
	if rest, original := cutNumber(t.summary); original.number != 0 && l.prs[original.number] {
		t.summary = rest
		credits(original)
	}
	note.Commits = []changelog.Reference{repository.CommitReference(e.Hash)}
	if original := e.work().pickedFrom(); original != "" && len(e.parts) < 2 {
		note.Commits = append(note.Commits, repository.CommitReference(original))
	}
	if handle := handleOf(e.work().Email, repository); handle != "" {
		note.Authors = []string{handle}
	}
	text := l.headline(e, t)
	for _, detail := range e.details {
		if text += "\n\n"; isBullet(detail) {
			text, detail = text+"- ", detail[len("- "):]
		}
		text += asText(detail, maxDetail)
	}
	format.SetText(note, text)
	note.ActionRequired = note.ActionRequired && e.group != undone && e.reverts == ""
	return note
}

// headline returns the first line of a note. A revert quotes the note that it takes back, and names its PR.
func (l *Log) headline(e *entry, t title) string {
	if t.reverts == "" {
		return t.markdown()
	}
	quoted, pr := cutNumber(t.reverts)
	if reverted := l.byHash[e.work().revertedCommit()]; reverted != nil && pr.number == 0 {
		pr = reverted.pr
	}
	text := readTitle(quoted).markdown()
	if pr.number != 0 {
		text += " (#" + strconv.Itoa(pr.number) + ")"
	}
	return `Revert "` + text + `"`
}

func (t title) markdown() string {
	text := asText(t.summary, maxTitle)
	if scope := asText(t.scope, maxTitle); scope != "" {
		return "**" + scope + ":** " + text
	}
	return text
}

// hiddenAddress matches what a forge gives its users in place of an e-mail address.
var hiddenAddress = regexp.MustCompile(`^(?:\d+[+-])?([^@]+)@(?:users\.)?noreply\.(.+)$`)

// handleOf returns the author's name on the repository's forge, if the commit tells it.
func handleOf(email string, repository changelog.Repository) string {
	parts := hiddenAddress.FindStringSubmatch(email)
	if parts == nil || !strings.Contains(repository.URL, "://"+parts[2]+"/") || !credit.IsHandle("@"+parts[1]) {
		return ""
	}
	return parts[1]
}
