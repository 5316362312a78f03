package urls

import "changesite/internal/changelog"

// Advisory returns an advisory's page. One without an id has only its note or section.
func (p *Product) Advisory(a *changelog.Advisory) string {
	if a.ID == "" {
		return p.Statement(a.Source)
	}
	return p.CVE(a.ID)
}

// Statement returns the place where a release tells of an advisory.
func (p *Product) Statement(s changelog.Statement) string {
	if s.Note != nil {
		return p.Note(s.Note)
	}
	return p.Section(s.Release, s.Section)
}

// AdvisoriesJSON returns the API's list of advisories.
func (p *Product) AdvisoriesJSON() string { return p.Folder(API) + "advisories.json" }

// OSV returns the API's record of an advisory.
func (p *Product) OSV(id string) string { return p.Folder(API) + "osv/" + id + ".json" }
