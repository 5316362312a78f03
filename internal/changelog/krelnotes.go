package changelog

import (
	"cmp"
	"slices"
	"strings"

	"changesite/internal/distinct"
	"changesite/internal/markdown"
	"changesite/internal/version"
)

// makeKrelReleases builds the releases that the file supplies if no changelog has them.
func (f *fileReader) makeKrelReleases() {
	if len(f.krel) == 0 {
		f.reject("the file has no notes", krelHint)
	}
	slices.SortStableFunc(f.krel, func(a, b krelEntry) int { return cmp.Compare(a.Number, b.Number) })
	named, isNamed := f.namedVersion()
	byKey := map[string]*Release{}
	for _, entry := range f.krel {
		v, ok := version.Parse(strings.TrimSpace(entry.Release))
		if ok && !strings.HasPrefix(v.String(), "v") {
			v, ok = version.Parse("v" + v.String()) // krel leaves it out
		}
		if !ok || f.from.Release != "" {
			v, ok = named, isNamed
		}
		if !ok {
			continue // it can still add to the notes of a changelog
		}
		if byKey[v.Key()] == nil {
			at := Origin{File: f.file, Line: 1}
			byKey[v.Key()] = &Release{Origin: at, Version: v, Body: &Section{Origin: at}}
			f.releases = append(f.releases, byKey[v.Key()])
		}
		if body := byKey[v.Key()].Body; !entry.DoNotPublish && entry.Text != "" {
			body.Blocks = append(body.Blocks, Block{Note: f.krelNote(entry, body)})
		}
	}
}

// krelNote leaves the text unparsed, as most such notes are never shown.
func (f *fileReader) krelNote(entry krelEntry, section *Section) *Note {
	pr := PR{Number: int(entry.Number)}
	if _, ok := parseForgeLink(entry.URL); ok {
		pr.URL = entry.URL
	}
	note := &Note{Origin: Origin{File: f.file, Line: entry.line}, Section: section, Text: entry.Text, PRs: []PR{pr}}
	if author := strings.TrimPrefix(strings.TrimSpace(entry.Author), "@"); isHandle("@" + author) {
		note.Authors = []string{author}
	}
	return note
}

// arrangeKrelRelease parses the notes, and puts each under a heading for its first kind.
func arrangeKrelRelease(release *Release, entries map[int]krelEntry) {
	blocks := release.Body.Blocks
	sections := make([]*Section, len(kindRules))
	for _, block := range blocks {
		block.Note.setText(block.Note.Text, markdown.Parse(block.Note.Text))
		rank := len(kindRules) - 1
		for _, kind := range entries[block.Note.PRs[0].Number].Kinds {
			rank = min(rank, KindRank(kindOf(phrase(kind))))
		}
		if sections[rank] == nil {
			sections[rank] = &Section{Origin: release.Origin, Title: markdown.Parse(kindRules[rank].name), Parent: release.Body}
		}
		// The note stays in the body as far as kinds go: the heading is ours, not a fact.
		sections[rank].Blocks = append(sections[rank].Blocks, block)
	}
	release.Body.Blocks = nil
	for _, section := range sections {
		if section != nil {
			release.Body.Blocks = append(release.Body.Blocks, Block{Section: section})
		}
	}
	release.index()
}

// enrich adds what krel knows of a PR to a note that credits it.
func (e krelEntry) enrich(note *Note) {
	_, spelled := cutSIGTag(e.Markdown)
	note.SIGs = distinct.Append(distinct.Append(note.SIGs, spelled...), e.SIGs...)
	note.Kinds = distinct.Append(note.Kinds, e.Kinds...)
	for _, area := range e.Areas {
		if area = strings.ToLower(strings.TrimSpace(area)); area != "" {
			note.Areas = distinct.Append(note.Areas, area)
		}
	}
	for _, doc := range e.Documentation {
		if address := strings.TrimSpace(doc.URL); strings.HasPrefix(address, "http") && markdown.IsSafeURL(address) {
			note.Docs = distinct.Append(note.Docs, Link{Text: cmp.Or(strings.TrimSpace(doc.Type), "external"), URL: address})
		}
	}
	note.ActionRequired = note.ActionRequired || e.ActionRequired
}
