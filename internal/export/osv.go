package export

import (
	"bytes"
	"regexp"
	"time"
	"unicode/utf8"

	"changesite/internal/changelog"
	"changesite/internal/links/linked"
	"changesite/internal/text/english"
	"changesite/internal/text/markdown"
)

const (
	osvSchema     = "1.7.5"
	maxOSVSummary = 120 // as the schema recommends
)

// The parts of a record in the Open Source Vulnerability format that changelogs can fill.
type (
	osvRecord struct {
		SchemaVersion string         `json:"schema_version"`
		ID            string         `json:"id"`
		Modified      string         `json:"modified"`
		Withdrawn     string         `json:"withdrawn,omitempty"`
		Aliases       []string       `json:"aliases,omitempty"`
		Summary       string         `json:"summary,omitempty"`
		Details       string         `json:"details,omitempty"`
		Severity      []osvSeverity  `json:"severity,omitempty"`
		Affected      []osvAffected  `json:"affected"`
		References    []osvReference `json:"references,omitempty"`
		Specific      advisoryJSON   `json:"database_specific"`
	}
	osvSeverity struct {
		Type  string `json:"type"`
		Score string `json:"score"`
	}
	osvAffected struct {
		Ranges   []osvRange `json:"ranges"`
		Versions []string   `json:"versions"`
	}
	osvRange struct {
		Type   string     `json:"type"`
		Events []osvEvent `json:"events"`
	}
	osvEvent struct {
		Introduced   string `json:"introduced,omitempty"`
		Fixed        string `json:"fixed,omitempty"`
		LastAffected string `json:"last_affected,omitempty"`
		Limit        string `json:"limit,omitempty"`
	}
	osvReference struct {
		Type string `json:"type"`
		URL  string `json:"url"`
	}
)

// advisoryFiles returns the list of advisories, and an OSV record for each that has an id.
func advisoryFiles(p *linked.Product) []linked.File {
	files := []linked.File{{Path: p.URLs.AdvisoriesJSON(), Make: func(out *bytes.Buffer) error {
		return writeIndented(out, struct {
			Schema     int            `json:"schema"`
			Advisories []advisoryJSON `json:"advisories"`
		}{schema, advisoriesJSON(p, p.Advisories)})
	}}}
	for _, a := range p.Advisories {
		if a.ID != "" {
			files = append(files, linked.File{Path: p.URLs.OSV(a.ID), Make: func(out *bytes.Buffer) error {
				return writeIndented(out, osvRecordOf(p, a))
			}})
		}
	}
	return files
}

// The vectors that have every metric that their version demands.
var (
	cvss3 = regexp.MustCompile(`^CVSS:3\.[01]/AV:[NALP]/AC:[LH]/PR:[NLH]/UI:[NR]/S:[UC]` +
		`/C:[NLH]/I:[NLH]/A:[NLH](/E:[XUPFH])?(/RL:[XOTWU])?(/RC:[XURC])?$`)
	cvss4 = regexp.MustCompile(`^CVSS:4\.0/AV:[NALP]/AC:[LH]/AT:[NP]/PR:[NLH]/UI:[NPA]` +
		`/VC:[HLN]/VI:[HLN]/VA:[HLN]/SC:[HLN]/SI:[HLN]/SA:[HLN](/E:[XAPU])?$`)
)

func osvRecordOf(p *linked.Product, a *changelog.Advisory) osvRecord {
	record := osvRecord{
		SchemaVersion: osvSchema, ID: a.ID, Modified: lastStated(a).Format(time.RFC3339), Aliases: a.Aliases, Summary: a.Title,
		Affected: osvAffectedOf(p, a), Specific: advisoriesJSON(p, []*changelog.Advisory{a})[0],
	}
	if a.Withdrawn != nil {
		record.Withdrawn = record.Modified
	}
	if utf8.RuneCountInString(a.Title) > maxOSVSummary {
		record.Summary, record.Details = english.Excerpt(a.Title, maxOSVSummary-1), markdown.Escape(a.Title)
	}
	switch {
	case cvss3.MatchString(a.Vector):
		record.Severity = []osvSeverity{{"CVSS_V3", a.Vector}}
	case cvss4.MatchString(a.Vector):
		record.Severity = []osvSeverity{{"CVSS_V4", a.Vector}}
	}
	record.References = []osvReference{{"ADVISORY", changelog.AdvisoryAddress(a.ID)}}
	if address := sourceAddress(p, a.Source); markdown.Scheme(address) != "" {
		record.References = append(record.References, osvReference{"WEB", address})
	}
	return record
}

// lastStated returns the date of the last release that describes an advisory. The
// format demands one, so without any it is the start of 1970.
func lastStated(a *changelog.Advisory) time.Time {
	last := time.Unix(0, 0).UTC()
	for _, s := range a.Statements {
		if date, _ := s.Release.Period(); date.After(last) {
			last = date
		}
	}
	return last
}
