package urls

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/links/manifest"
)

const prAnchor = "pr-"

// listings returns the product's release pages. The caller fills in their URLs.
func (p *Product) listings() []manifest.Listing {
	listings := make([]manifest.Listing, len(p.Changelog.Releases))
	for i, release := range p.Changelog.Releases {
		notes := make([]manifest.Listed, len(release.Notes))
		for j, note := range release.Notes {
			notes[j].Text = note.Body.Spelled()
			for _, pr := range note.PRs {
				notes[j].Credits = append(notes[j].Credits, prAnchor+strconv.Itoa(pr.Number))
			}
		}
		listings[i] = manifest.Listing{Product: p.Changelog.Name, Changing: !release.IsPublished(), Notes: notes}
	}
	return listings
}

// assignAnchors gives each note its anchors, and finds a place for every one
// that a release page has ever had.
func (s *Site) assignAnchors() {
	var listings []manifest.Listing
	for _, p := range s.Products {
		for i, listing := range p.listings() {
			listing.URL = p.releases[i]
			listings = append(listings, listing)
		}
	}
	var formers []manifest.Former
	for _, url := range slices.Sorted(maps.Keys(s.options.Previous.Releases)) {
		former := manifest.Former{Page: s.options.Previous.Releases[url], URL: url}
		if heir, rest := s.locate(url); heir != nil {
			former.Product = heir.Changelog.Name
			if release := heir.releaseAt(rest); release != nil {
				former.Now = heir.Release(release)
			}
		}
		if s.releasePages[url] || !s.isForgotten(url) {
			formers = append(formers, former)
		}
	}
	s.records = manifest.Carry(listings, formers, s.isForgotten)
	for _, p := range s.Products {
		p.notes = make([]string, p.Changelog.NoteCount)
		for _, page := range p.releases {
			p.records = append(p.records, s.records[page])
		}
		for note := range p.Changelog.Notes() {
			p.notes[note.Index] = p.Release(note.Release) + "#" + p.recordOf(note).Anchors[0]
		}
	}
}

func (p *Product) recordOf(note *changelog.Note) manifest.Note {
	return p.records[note.Release.Index].Notes[note.Index-note.Release.Notes[0].Index]
}

// Anchors returns a note's own anchor and then any others that surely lead to
// it, and apart from them those that do so by a guess.
func (p *Product) Anchors(note *changelog.Note) (sure, guessed []string) {
	page, all := p.records[note.Release.Index], p.recordOf(note).Anchors
	if len(page.Guessed) == 0 {
		return all, nil
	}
	for _, anchor := range all {
		if page.IsGuessed(anchor) {
			guessed = append(guessed, anchor)
		} else {
			sure = append(sure, anchor)
		}
	}
	return sure, guessed
}

// GoneAnchor is the anchor of a note that has left a page.
type GoneAnchor struct {
	ID      string
	PR      int    // the number in the anchor, if it is one of the page's product; or 0
	Now     string // the note's URL today, or ""
	Guessed bool   // Now is only the likeliest note
}

// GoneAnchors says what became of each note that has left a page.
func (s *Site) GoneAnchors(page string) []GoneAnchor {
	record := s.records[page]
	if record == nil {
		return nil
	}
	heir, _ := s.locate(page)
	_, reused := s.reused[page]
	var gone []GoneAnchor
	for _, id := range slices.Sorted(maps.Keys(record.Gone)) {
		anchor := GoneAnchor{ID: id, Now: record.Gone[id], Guessed: record.IsGuessed(id)}
		if heir != nil && !reused {
			anchor.PR, _ = strconv.Atoi(strings.TrimPrefix(id, prAnchor))
		}
		gone = append(gone, anchor)
	}
	return gone
}
