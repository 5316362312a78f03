package export

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"time"

	"changesite/internal/changelog"
	"changesite/internal/infer/advisory"
	"changesite/internal/links/linked"
	"changesite/internal/text/markdown"
)

// The parts of a record in the Open Source Vulnerability format that changelogs can fill.
type (
	osvRecord struct {
		SchemaVersion string         `json:"schema_version"`
		ID            string         `json:"id"`
		Modified      string         `json:"modified"`
		Aliases       []string       `json:"aliases,omitempty"`
		Summary       string         `json:"summary,omitempty"`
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
		SchemaVersion: "1.6.0", ID: a.ID, Modified: lastStated(a).Format(time.RFC3339), Aliases: a.Aliases, Summary: a.Title,
		Affected: osvAffectedOf(p, a), Specific: advisoriesJSON(p, []*changelog.Advisory{a})[0],
	}
	switch {
	case cvss3.MatchString(a.Vector):
		record.Severity = []osvSeverity{{"CVSS_V3", a.Vector}}
	case cvss4.MatchString(a.Vector):
		record.Severity = []osvSeverity{{"CVSS_V4", a.Vector}}
	}
	record.References = []osvReference{{"ADVISORY", RecordAddress(a.ID)}}
	if address := sourceAddress(p, a.Source); markdown.Scheme(address) != "" {
		record.References = append(record.References, osvReference{"WEB", address})
	}
	return record
}

// RecordAddress returns where the issuer of an id publishes it.
func RecordAddress(id string) string {
	if changelog.IsCVE(id) {
		return "https://www.cve.org/CVERecord?id=" + id
	}
	return "https://github.com/advisories/" + id
}

// lastStated returns the date of the last release that describes an advisory. The
// format demands one, so without any it is the start of 1970.
func lastStated(a *changelog.Advisory) time.Time {
	last := time.Unix(0, 0).UTC()
	for _, s := range a.Statements {
		if s.Release.Date.After(last) {
			last = s.Release.Date
		}
	}
	return last
}

// osvAffectedOf has a range for each run of affected versions. The format cannot
// give a fix alone, so an advisory that states no affected versions has none.
func osvAffectedOf(p *linked.Product, a *changelog.Advisory) []osvAffected {
	if len(a.Affected) == 0 {
		return []osvAffected{}
	}
	var affected osvAffected
	var run []advisory.Target
	finish := func(end ...osvEvent) {
		sinceEver := len(affected.Ranges) == 0 && slices.ContainsFunc(a.Affected, func(r changelog.Range) bool { return r.From.IsOpen() })
		affected.Ranges, run = append(affected.Ranges, osvRangeOf(run, sinceEver, end)), nil
	}
	for place, t := range slices.Backward(p.Targets) {
		switch exposure := p.Exposures(place)[a.Index]; {
		case t.Listed && !t.Release.IsPublished(), exposure == advisory.Unstated:
		case exposure == advisory.Affected:
			run, affected.Versions = append(run, t), append(affected.Versions, t.Version.String())
		case run != nil && exposure == advisory.Fixed:
			finish(osvEvent{Fixed: osvVersion(t)})
		case run != nil:
			finish(osvEvent{LastAffected: osvVersion(run[len(run)-1])})
		}
	}
	if run != nil && slices.ContainsFunc(a.Affected, func(r changelog.Range) bool { return r.To.IsOpen() }) {
		finish()
	} else if run != nil {
		finish(osvEvent{LastAffected: osvVersion(run[len(run)-1])})
	}
	if affected.Versions == nil {
		return []osvAffected{}
	}
	return []osvAffected{affected}
}

// osvRangeOf returns the range of some affected versions in a row. sinceEver adds all versions before them.
func osvRangeOf(run []advisory.Target, sinceEver bool, end []osvEvent) osvRange {
	start := osvVersion(run[0])
	if sinceEver {
		start = "0"
	}
	r := osvRange{Type: "SEMVER", Events: append([]osvEvent{{Introduced: start}}, end...)}
	if slices.ContainsFunc(run, func(t advisory.Target) bool { return !semVer.MatchString(osvVersion(t)) }) {
		r.Type = "ECOSYSTEM"
	}
	return r
}

var semVer = regexp.MustCompile(`^\d+\.\d+\.\d+(-[0-9A-Za-z.-]+)?(\+[0-9A-Za-z.-]+)?$`)

func osvVersion(t advisory.Target) string { return strings.TrimPrefix(t.Version.String(), "v") }
