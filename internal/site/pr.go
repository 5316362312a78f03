package site

import (
	"cmp"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/infer/dedupe"
	"changesite/internal/site/view"
	"changesite/internal/text/english"
)

// prPages is a page for each PR.
type prPages struct{ *parts }

func (p prPages) all() []page {
	pages := make([]page, len(p.PRs))
	for i, pr := range p.PRs {
		change := pr.Changes[0]
		pages[i] = page{url: p.URLs.PR(pr.Number), unlisted: change.PR != pr.Number, content: func() content {
			name, first := "#"+strconv.Itoa(pr.Number), firstNoteOf(pr.Number, change, change.Main)
			text := change.Main.Body.Plain
			return content{
				template: "pr", main: p.pr(pr, first), canonical: p.URLs.PR(cmp.Or(change.PR, pr.Number)),
				title:       name + ": " + english.Excerpt(text, 70),
				description: name + " in " + p.Label() + catalog.NameOf(first.Release) + ": " + english.Excerpt(text, 150),
			}
		}}
	}
	return pages
}

func (p prPages) pr(pr *catalog.PR, first *changelog.Note) *view.PR {
	change := pr.Changes[0]
	v := &view.PR{Number: strconv.Itoa(pr.Number), Upstream: pr.URL, Reverts: p.revertNotices(change)}
	v.MayBeIssue = !slices.ContainsFunc(change.Members, func(m dedupe.Member) bool { return linksToPR(m.Note, pr.Number) })
	v.Branches, v.Landings = p.landings(withAllNotesOf(pr))
	v.OriginalIsKnown = slices.ContainsFunc(change.Members, func(m dedupe.Member) bool {
		return m.Credits(change.PR) && !m.Release.Version.IsPatch()
	})
	shown := change.MainWordings()
	for _, note := range shown {
		v.Texts = append(v.Texts, p.noteText(note))
	}
	v.Facts = p.prFacts(change, first)
	p.addOtherPRs(v, pr)
	for _, member := range change.Members {
		if !slices.ContainsFunc(shown, func(note *changelog.Note) bool { return sameWords(note, member.Note) }) {
			shown = append(shown, member.Note)
			v.Wordings = append(v.Wordings, p.wording(member.Note, cmp.Or(member.Reason, dedupe.SamePR)))
		}
	}
	shared := slices.Clone(pr.Changes[1:])
	for _, note := range change.Shared {
		if !slices.Contains(shared, p.ChangeOf(note)) {
			v.Wordings = append(v.Wordings, p.wording(note, bundled))
		}
	}
	v.Shared = p.rowList(shared)
	v.RelatedList = make([]template.HTML, 0, piecesOfItem*len(change.Related))
	for _, other := range change.Related {
		v.RelatedList = appendItem(v.RelatedList, p.row(other))
	}
	return v
}

// withAllNotesOf returns a PR's own change, listed also wherever another note credits the PR.
// One of its changes may have been backported alone.
func withAllNotesOf(pr *catalog.PR) *catalog.Change {
	if len(pr.Changes) == 1 {
		return pr.Changes[0]
	}
	whole := *pr.Changes[0]
	whole.Listings = slices.Clone(whole.Listings)
	for _, other := range pr.Changes[1:] {
		for _, member := range other.Members {
			if member.Credits(pr.Number) {
				whole.Listings = append(whole.Listings, member.Note)
			}
		}
	}
	slices.SortStableFunc(whole.Listings, func(a, b *changelog.Note) int { return a.Release.Index - b.Release.Index })
	whole.Listings = slices.CompactFunc(whole.Listings, func(a, b *changelog.Note) bool { return a.Release == b.Release })
	return &whole
}

func linksToPR(note *changelog.Note, number int) bool {
	return slices.ContainsFunc(note.PRs, func(pr changelog.Reference) bool {
		return pr.Number == number && pr.URL != "" && !strings.Contains(pr.URL, "/issues/")
	})
}

func (p prPages) wording(note *changelog.Note, reason dedupe.Reason) view.Wording {
	return view.Wording{Text: p.noteText(note), Release: p.noteLink(note), Reason: string(reason)}
}

func sameWords(a, b *changelog.Note) bool {
	bare := func(note *changelog.Note) string {
		return strings.TrimRight(strings.ReplaceAll(note.Body.Plain, "`", ""), ".")
	}
	return a.Body == b.Body || a.Text == b.Text || strings.EqualFold(bare(a), bare(b))
}

func (p prPages) prFacts(change *catalog.Change, own *changelog.Note) template.HTML {
	facts := p.labelFacts(make([]template.HTML, 0, usualFacts), change)
	facts = append(p.authorFacts(facts, own.Authors), p.sigFacts(change).whole)
	for _, id := range change.CVEs {
		facts = append(facts, p.fragment("link", view.Link{URL: href(p.URLs.CVE(id)), Text: id}))
	}
	for _, link := range p.creditLinks(own, change.Docs) {
		facts = append(facts, p.fragment("link", link))
	}
	if len(change.Areas) > 0 {
		facts = append(facts, p.fragment("link", view.Link{Text: "area " + strings.Join(change.Areas, ", ")}))
	}
	if change.Main.Corrected {
		facts = append(facts, p.fragment("link", view.Link{Text: "text corrected by this site"}))
	}
	return joinHTML(facts)
}
