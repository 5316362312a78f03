package site

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/manifest"
	"changesite/internal/markdown"
	"changesite/internal/version"
)

// assignAnchors gives "pr-N" to the first note of a page that credits each PR,
// and an anchor made from its text to each note that has none of those.
func (p *product) assignAnchors() {
	p.anchors = make([][]string, p.NoteCount)
	for _, release := range p.Releases {
		taken := make(markdown.Anchors, len(release.Notes))
		for _, alone := range []bool{true, false} {
			for _, note := range release.Notes {
				for _, pr := range note.PRs {
					if alone != (len(note.PRs) == 1) {
						break
					}
					if anchor := "pr-" + strconv.Itoa(pr.Number); taken[anchor] == 0 {
						taken[anchor] = 1
						p.anchors[note.Index] = append(p.anchors[note.Index], anchor)
					}
				}
			}
		}
		for _, note := range release.Notes {
			if p.anchors[note.Index] == nil {
				sum := sha256.Sum256([]byte(changelog.Words(note.Body.Plain)))
				p.anchors[note.Index] = []string{taken.Add("note-" + hex.EncodeToString(sum[:4]))}
			}
		}
	}
}

// carryAnchors finds a place for every anchor that a release page has ever had.
func (s *Site) carryAnchors() {
	var listings []manifest.Listing
	index := map[string]int{}
	for _, p := range s.products {
		for _, release := range p.Releases {
			listing := manifest.Listing{URL: p.releaseURL(release), Changing: !release.IsPublished(), Notes: make([]manifest.Listed, len(release.Notes))}
			for i, note := range release.Notes {
				listing.Notes[i] = manifest.Listed{Anchors: p.anchors[note.Index], Text: note.Body.Plain}
			}
			index[listing.URL], listings = len(listings), append(listings, listing)
		}
	}
	for _, url := range slices.Sorted(maps.Keys(s.Previous.Releases)) {
		i, live := index[url]
		if !live && s.isForgotten(url) {
			continue
		}
		former := s.Previous.Releases[url]
		if live {
			listings[i].Former = append(listings[i].Former, former)
			continue
		}
		// The old address keeps its anchors, and the release's new one learns them.
		listings = append(listings, manifest.Listing{URL: url, Former: []*manifest.Page{former}, Changing: path.Base(url) == version.Unreleased.String()})
		if moved, ok := index[s.movedRelease(url)]; ok {
			listings[moved].Former = append(listings[moved].Former, &manifest.Page{Notes: former.Notes, Headings: former.Headings})
		}
	}
	s.releaseRecords = map[string]*manifest.Page{}
	for i, record := range manifest.Carry(listings) {
		maps.DeleteFunc(record.Gone, func(anchor, _ string) bool { return s.isForgotten(listings[i].URL + "#" + anchor) })
		s.releaseRecords[listings[i].URL] = record
	}
	for _, p := range s.products {
		for _, release := range p.Releases {
			p.records = append(p.records, s.releaseRecords[p.releaseURL(release)])
		}
	}
}

// The ids that the release page has itself.
const (
	securityID = "security-first"
	actionID   = "action-first"
)

// takenIDs returns the ids that no heading of a release page may have.
func takenIDs(record *manifest.Page) markdown.Anchors {
	ids := make(markdown.Anchors, len(record.Notes)+len(record.Headings))
	for _, id := range []string{"main", "site-search", securityID, actionID} {
		ids[id] = 1
	}
	for _, note := range record.Notes {
		for _, anchor := range note.Anchors {
			ids[anchor] = 1
		}
	}
	for anchor := range record.Gone {
		ids[anchor] = 1
	}
	return ids
}

// sourceAnchor is a heading's id in a changelog. With no file it stands for any file.
type sourceAnchor struct{ file, id string }

// indexSections gives each section its id on the release page, and notes where
// the changelogs' own anchors now lead.
func (p *product) indexSections() {
	p.sectionIDs, p.sourceAnchors = map[*changelog.Section]string{}, map[sourceAnchor]string{}
	lead := func(file, id, url string) {
		if key := (sourceAnchor{file, id}); p.sourceAnchors[key] == "" {
			p.sourceAnchors[key] = url
		}
	}
	for _, release := range p.Releases {
		file, url, record := path.Base(release.File.Path), p.releaseURL(release), p.records[release.Index]
		for _, id := range []string{release.Anchor, markdown.Anchor(release.Version.String()), strings.ToLower(release.Version.String())} {
			if id != "" {
				lead("", id, url)
			}
		}
		ids := takenIDs(record)
		for section := range release.Body.All() {
			if section.Title != nil && !section.Label {
				p.sectionIDs[section] = ids.Add(section.Name())
				record.Headings = append(record.Headings, p.sectionIDs[section])
				if section.Anchor != "" {
					lead(file, section.Anchor, url+"#"+p.sectionIDs[section])
				}
			}
		}
		slices.Sort(record.Headings)
		record.Headings = slices.Compact(record.Headings)
	}
}

// indexFiles has a link to a whole changelog lead to its series, or to all
// releases if it has several.
func (p *product) indexFiles() {
	for _, release := range p.Releases {
		series, whole := p.seriesURL(p.SeriesOf(release)), sourceAnchor{path.Base(release.File.Path), ""}
		if cmp.Or(p.sourceAnchors[whole], series) == series {
			p.sourceAnchors[whole] = series
		} else {
			p.sourceAnchors[whole] = p.prefix + "releases/"
		}
	}
}
