package krel

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/format"
	"changesite/internal/format/credit"
	"changesite/internal/format/phrase"
	"changesite/internal/text/markdown"
)

// listReleases returns the releases that the records name. A record that names
// none can still add to the notes of a changelog.
func listReleases(records []record, doc format.Document, context *format.Context) []format.Listing {
	var listings []format.Listing
	byKey := map[string]*changelog.Release{}
	notes := map[*changelog.Release]map[string][]*changelog.Note{} // by kind
	for _, r := range records {
		v := r.version(doc.Head)
		if v.IsZero() {
			continue
		}
		release := byKey[v.Key()]
		if release == nil {
			release = format.NewRelease(changelog.Origin{File: doc.File, Line: 1}, v)
			byKey[v.Key()], notes[release] = release, map[string][]*changelog.Note{}
			listings = append(listings, format.Listing{Release: release})
		}
		if kind := r.firstKind(); !r.isWithheld() && r.Text != "" {
			notes[release][kind] = append(notes[release][kind], r.note(release, context))
		}
	}
	for _, listing := range listings {
		arrange(listing.Release, notes[listing.Release], context)
	}
	return listings
}

// arrange puts the notes of each kind under a heading.
func arrange(release *changelog.Release, byKind map[string][]*changelog.Note, context *format.Context) {
	byRank := func(a, b string) int { return changelog.KindRank(a) - changelog.KindRank(b) }
	for _, kind := range slices.SortedFunc(maps.Keys(byKind), byRank) {
		section := &changelog.Section{Origin: release.Origin, Title: context.Parse(changelog.KindName(kind)), Parent: release.Body}
		for _, note := range byKind[kind] {
			section.Blocks = append(section.Blocks, changelog.Block{Note: note})
		}
		release.Body.Blocks = append(release.Body.Blocks, changelog.Block{Section: section})
	}
	release.Reindex()
}

func (r *record) version(head format.Head) version.Version {
	v, ok := version.Parse(strings.TrimSpace(r.Release))
	if ok && !strings.HasPrefix(v.String(), "v") {
		v, ok = version.Parse("v" + v.String()) // krel leaves it out
	}
	if !ok || head.FromUser {
		return head.Version
	}
	return v
}

// firstKind returns the most pressing of the record's kinds.
func (r *record) firstKind() string {
	first := changelog.KindOther
	for _, name := range r.Kinds {
		if kind := phrase.Kind(phrase.Of(name)); changelog.KindRank(kind) < changelog.KindRank(first) {
			first = kind
		}
	}
	return first
}

func (r *record) note(release *changelog.Release, context *format.Context) *changelog.Note {
	pr := context.Repository.Reference(changelog.ToPR, int(r.Number))
	if _, ok := changelog.ParseForgeLink(r.URL); ok {
		pr.URL = r.URL
	}
	at := changelog.Origin{File: release.File, Line: r.line}
	// We made the heading up, so the note's section is the body, which gives it no kind.
	note := &changelog.Note{Origin: at, Section: release.Body, PRs: []changelog.Reference{pr}}
	context.SetText(note, r.Text)
	if author := strings.TrimPrefix(strings.TrimSpace(r.Author), "@"); credit.IsHandle("@" + author) {
		note.Authors = []string{author}
	}
	return note
}

func (r *record) facts() format.Facts {
	_, spelled := credit.CutSIGTag(r.Markdown)
	facts := format.Facts{
		PR: int(r.Number), SIGs: append(spelled, r.SIGs...), Kinds: r.Kinds,
		ActionRequired: r.ActionRequired, Withheld: r.isWithheld(),
	}
	for _, area := range r.Areas {
		if area = strings.ToLower(strings.TrimSpace(area)); area != "" {
			facts.Areas = append(facts.Areas, area)
		}
	}
	for _, doc := range r.Documentation {
		if address := strings.TrimSpace(doc.URL); strings.HasPrefix(address, "http") && markdown.IsSafeURL(address) {
			facts.Docs = append(facts.Docs, changelog.Link{Text: cmp.Or(strings.TrimSpace(doc.Type), "external"), URL: address})
		}
	}
	return facts
}
