package export

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"time"
	"unicode/utf8"

	"changesite/internal/changelog"
	"changesite/internal/changelog/cvss"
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
		Package  *osvPackage     `json:"package,omitempty"`
		Ranges   []osvRange      `json:"ranges"`
		Versions []string        `json:"versions"`
		Specific map[string]bool `json:"database_specific,omitempty"`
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

// advisoryFiles returns the list of advisories, and an OSV record for each of their ids.
// An alias has one too, since the advisory may have been published under it.
func advisoryFiles(p *linked.Product) []linked.File {
	files := []linked.File{{Path: p.URLs.AdvisoriesJSON(), Make: func(out *bytes.Buffer) error {
		return writeIndented(out, struct {
			Schema     int            `json:"schema"`
			Advisories []advisoryJSON `json:"advisories"`
		}{schema, advisoriesJSON(p, p.Advisories)})
	}}}
	pkg := packageOf(p)
	for _, a := range p.Advisories {
		for _, id := range a.IDs() {
			files = append(files, linked.File{Path: p.URLs.OSV(id), Make: func(out *bytes.Buffer) error {
				return writeIndented(out, osvRecordOf(p, pkg, a, id))
			}})
		}
	}
	return files
}

func osvRecordOf(p *linked.Product, pkg changelog.Package, a *changelog.Advisory, id string) osvRecord {
	record := osvRecord{
		SchemaVersion: osvSchema, ID: id, Modified: lastStated(p, a).Format(time.RFC3339), Summary: a.Title,
		Aliases:  slices.DeleteFunc(a.IDs(), func(other string) bool { return other == id }),
		Affected: osvAffectedOf(p, pkg, a), Specific: advisoriesJSON(p, []*changelog.Advisory{a})[0],
	}
	if a.Withdrawn != nil {
		record.Withdrawn = record.Modified
	}
	if utf8.RuneCountInString(a.Title) > maxOSVSummary {
		record.Summary, record.Details = english.Excerpt(a.Title, maxOSVSummary-1), markdown.Escape(a.Title)
	}
	if rating, err := cvss.Rate(a.Vector); err == nil {
		record.Severity = []osvSeverity{{"CVSS_V" + strconv.Itoa(rating.Version), a.Vector}}
	}
	if address := changelog.AdvisoryAddress(id); address != "" {
		record.References = []osvReference{{"ADVISORY", address}}
	}
	if address := sourceAddress(p, a.Source); markdown.Scheme(address) != "" && address != changelog.AdvisoryAddress(id) {
		record.References = append(record.References, osvReference{"WEB", address})
	}
	return record
}

// lastStated returns when a record or a release last described an advisory. An undated release counts as the changelog's
// last commit. The format demands a time, so without any it is the zero time, as in the files of Go's own database.
func lastStated(p *linked.Product, a *changelog.Advisory) time.Time {
	times := []time.Time{{}}
	for _, r := range a.Records {
		times = append(times, r.Modified, r.Withdrawn)
	}
	for _, s := range a.Statements {
		date, _ := s.Release.Period()
		times = append(times, cmp.Or(date, p.Edited))
	}
	return slices.MaxFunc(times, time.Time.Compare).UTC()
}
