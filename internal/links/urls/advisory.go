package urls

import (
	"cmp"
	"slices"
	"strings"

	"changesite/internal/changelog"
)

// Advisory returns an advisory's page. One without an id has only its note or section.
func (p *Product) Advisory(a *changelog.Advisory) string {
	if a.ID == "" {
		return p.Statement(a.Source)
	}
	return p.CVE(a.ID)
}

// CVE returns the page of an advisory's id.
func (p *Product) CVE(id string) string { return p.Folder(CVEs) + idSegment(id) + "/" }

// idSegment replaces the colon of an id such as RHSA-2099:1234, which no folder may have on Windows.
func idSegment(id string) string { return strings.ReplaceAll(id, ":", "-") }

// Statement returns the place where a release tells of an advisory. A record is shown on the advisory's page.
func (p *Product) Statement(s changelog.Statement) string {
	if s.Record != nil {
		return p.CVE(s.Record.Advisory)
	}
	if s.Note != nil {
		return p.Note(s.Note)
	}
	return p.Section(s.Release, s.Section)
}

// formerAliases returns the pages that the last build had for the same advisory as a page, the main one first.
// An id goes when its record does, while the notes may still name the advisory by another.
func (s *Site) formerAliases(url string) (pages []string) {
	aliases := s.options.Previous.Aliases
	main := cmp.Or(aliases[url], url)
	for alias, page := range aliases {
		if page == main {
			pages = append(pages, alias)
		}
	}
	if slices.Sort(pages); pages == nil {
		return nil
	}
	return slices.Insert(pages, 0, main)
}

// AdvisoriesJSON returns the API's list of advisories.
func (p *Product) AdvisoriesJSON() string { return p.Folder(API) + "advisories.json" }

// OSV returns the API's record of an advisory.
func (p *Product) OSV(id string) string { return p.Folder(API) + "osv/" + idSegment(id) + ".json" }

// SecurityBadge returns the picture of how many advisories affect the newest version.
func (p *Product) SecurityBadge() string { return p.root + "badge/advisories.svg" }
