package site

import (
	"cmp"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/dedupe"
)

// PRView is what pr.html is given.
type PRView struct {
	Number   string
	Upstream string // the PR itself
	Original *Link  // set on a backport's page
	Reason   dedupe.Reason
	Texts    []template.HTML
	Facts    template.HTML // labels, authors, SIGs and documents
	Branches template.HTML
	Landings *LandingsView

	Backports []BackportView
	Wordings  []WordingView
	Shared    template.HTML // other changes whose notes credit or bundle this PR
	Related   template.HTML
}

// BackportView is another PR of the same change.
type BackportView struct {
	PR       template.HTML
	Original bool
	Authors  template.HTML
	Release  Link
	Reason   dedupe.Reason
}

// WordingView is another way that a release puts the change.
type WordingView struct {
	Text    template.HTML
	Release Link
	Reason  dedupe.Reason
}

func (p *productPages) planPRs() {
	for _, pr := range p.PRs {
		change := pr.Changes[0]
		view := func() Page {
			name := "#" + strconv.Itoa(pr.Number)
			first := p.firstNoteOf(pr.Number, change)
			return Page{
				template: "pr", Main: p.prView(pr), canonical: p.prURL(cmp.Or(change.PR, pr.Number)),
				Title:       name + ": " + excerpt(change.Main.Body.Plain, 70),
				Description: name + " in " + p.label() + first.Release.Version.String() + ": " + excerpt(change.Main.Body.Plain, 150),
			}
		}
		if change.PR == pr.Number {
			p.addPage(p.prURL(pr.Number), view)
		} else {
			p.addUnlistedPage(p.prURL(pr.Number), view)
		}
	}
}

// firstNoteOf returns the oldest note of a change that credits a PR, preferring a final release.
func (p *productPages) firstNoteOf(number int, change *catalog.Change) *changelog.Note {
	var first *changelog.Note
	for _, member := range change.Members {
		if member.Credits(number) && (first == nil || first.Release.Version.IsPrerelease() && !member.Release.Version.IsPrerelease()) {
			first = member.Note
		}
	}
	return cmp.Or(first, change.Main)
}

func (p *productPages) prView(pr *catalog.PR) *PRView {
	change := pr.Changes[0]
	view := &PRView{Number: strconv.Itoa(pr.Number), Upstream: pr.URL}
	view.Branches, view.Landings = p.landings(change)
	shown := slices.Clip(change.Wordings)
	for _, note := range shown {
		view.Texts = append(view.Texts, p.noteText(note))
	}
	view.Facts = p.prFacts(change, p.firstNoteOf(pr.Number, change))
	listed := map[int]bool{0: true}
	for _, member := range change.Members {
		if len(member.PRs) == 1 && !listed[member.PRs[0].Number] {
			listed[member.PRs[0].Number] = true
			p.addBackport(view, change, member)
		}
		if !slices.ContainsFunc(shown, func(note *changelog.Note) bool { return sameWords(note, member.Note) }) {
			shown = append(shown, member.Note)
			view.Wordings = append(view.Wordings, WordingView{p.noteText(member.Note), p.noteLink(member.Note), cmp.Or(member.Reason, dedupe.SamePR)})
		}
	}
	shared := slices.Clone(pr.Changes[1:])
	for _, note := range change.Shared {
		if !slices.Contains(shared, p.ChangeOf(note)) {
			view.Wordings = append(view.Wordings, WordingView{p.noteText(note), p.noteLink(note), "bundled with another change"})
		}
	}
	view.Shared = p.rowList(shared)
	var related []*catalog.Change
	for _, other := range change.Related {
		related = append(related, p.ChangeOf(other.Main))
	}
	view.Related = p.rowList(related)
	return view
}

func sameWords(a, b *changelog.Note) bool {
	bare := func(note *changelog.Note) string {
		return strings.TrimRight(strings.ReplaceAll(note.Body.Plain, "`", ""), ".")
	}
	return a.Text == b.Text || strings.EqualFold(bare(a), bare(b))
}

func (p *productPages) addBackport(view *PRView, change *catalog.Change, member dedupe.Member) {
	number := member.PRs[0].Number
	if strconv.Itoa(number) == view.Number {
		if number != change.PR {
			view.Original, view.Reason = &Link{URL: p.href(p.prURL(change.PR)), Text: "#" + strconv.Itoa(change.PR)}, member.Reason
		}
		return
	}
	view.Backports = append(view.Backports, BackportView{
		PR: p.prFact(number), Original: number == change.PR, Authors: joinHTML(p.authorFacts(nil, member.Authors)),
		Release: p.noteLink(p.firstNoteOf(number, change)), Reason: member.Reason,
	})
}

func (p *productPages) prFacts(change *catalog.Change, own *changelog.Note) template.HTML {
	facts := append(p.authorFacts(p.labels(change), own.Authors), p.facts.sigs[change.Index].whole)
	for _, id := range change.CVEs {
		facts = append(facts, p.fragment("link", Link{URL: p.href(p.cveURL(id)), Text: id}))
	}
	for _, link := range slices.Concat(own.Links, change.Docs) {
		facts = append(facts, p.fragment("link", Link{URL: link.URL, Text: link.Text}))
	}
	if len(change.Areas) > 0 {
		facts = append(facts, p.fragment("link", Link{Text: "area " + strings.Join(change.Areas, ", ")}))
	}
	if change.Main.Corrected {
		facts = append(facts, p.fragment("link", Link{Text: "text corrected by this site"}))
	}
	return joinHTML(facts)
}
