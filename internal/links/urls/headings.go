package urls

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/links/manifest"
	"changesite/internal/text/markdown"
)

// The ids that the release page has itself.
const (
	SecurityID  = "security-first"
	ActionID    = "action-first"
	InheritedID = "inherited-notes"
	ChangesID   = "release.changes"
	NotesID     = "release.notes" // under an announcement; no heading's id has a dot
)

// OwnIDs are those of the sections that the site adds to a release's page.
var OwnIDs = []string{SecurityID, ActionID, InheritedID, RetirementsID, ChangesID}

// takenIDs returns the ids that no heading of a release page may have.
func takenIDs(record *manifest.Page) markdown.Anchors {
	ids := make(markdown.Anchors, len(record.Notes)+len(record.Headings))
	for _, id := range append([]string{"main", "site-search"}, OwnIDs...) {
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

// SectionID returns the id of a section's heading on its release's page, or "" for a label.
func (p *Product) SectionID(section *changelog.Section) string { return p.sectionIDs[section] }

// RetiredIDs returns the ids of the headings that a release's page once had.
func (p *Product) RetiredIDs(release *changelog.Release) []string {
	record := p.records[release.Index]
	inUse := takenIDs(record)
	for section := range release.Sections() {
		inUse[p.sectionIDs[section]] = 1
	}
	return headingsBut(record, inUse)
}

func headingsBut(record *manifest.Page, inUse markdown.Anchors) []string {
	return slices.DeleteFunc(slices.Clone(record.Headings), func(id string) bool { return inUse[id] > 0 })
}

// sourceAnchor is a heading's id in a changelog. With no file it stands for any
// file, and with no id for the whole file.
type sourceAnchor struct{ file, id string }

// HasFile reports whether one of the product's changelogs has this base name.
func (p *Product) HasFile(name string) bool { return p.sourceAnchors[sourceAnchor{name, ""}] != "" }

// InChangelog returns where a link to a changelog, or to a heading in it, leads on the site, or "".
func (p *Product) InChangelog(name, id string) string {
	return cmp.Or(p.sourceAnchors[sourceAnchor{name, id}], p.sourceAnchors[sourceAnchor{"", id}])
}

// indexSections gives each section its id on the release page, and notes where
// the changelogs' own anchors now lead.
func (p *Product) indexSections() {
	p.sectionIDs, p.sourceAnchors = map[*changelog.Section]string{}, map[sourceAnchor]string{}
	lead := func(file, id, url string) {
		if key := (sourceAnchor{file, id}); id != "" && p.sourceAnchors[key] == "" {
			p.sourceAnchors[key] = url
		}
	}
	for _, release := range p.Changelog.Releases {
		for _, id := range []string{release.Anchor, markdown.Anchor(release.Version.String()), strings.ToLower(release.Version.String())} {
			lead("", id, p.Release(release))
		}
		record := p.records[release.Index]
		ids := takenIDs(record)
		for section := range release.Sections() {
			if section.Title != nil && !section.Label {
				p.sectionIDs[section] = ids.Add(section.Spelled())
				record.Headings = append(record.Headings, p.sectionIDs[section])
				lead(path.Base(release.File.Path), section.Anchor, p.Section(release, section))
			}
		}
		slices.Sort(record.Headings)
		record.Headings = slices.Compact(record.Headings)
	}
}

// indexFiles has a link to a whole changelog lead to its series, or to all
// releases if it has several.
func (p *Product) indexFiles() {
	for _, series := range catalog.SeriesOf(p.Changelog.Releases) {
		for _, release := range series.Releases {
			page, whole := p.Series(series), sourceAnchor{path.Base(release.File.Path), ""}
			if cmp.Or(p.sourceAnchors[whole], page) != page {
				page = p.Folder(Releases)
			}
			p.sourceAnchors[whole] = page
		}
	}
}
