package facts

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/collect"
	"changesite/internal/diag"
	"changesite/internal/text/markdown"
)

// osvFormat is the Open Source Vulnerability format, in JSON or YAML: https://ossf.github.io/osv-schema/.
var osvFormat = format{
	recognises: func(has func(string) bool) bool {
		return has("id") && (has("modified") || has("affected")) || has("modified") && has("affected") || has("vulns")
	},
	read: readOSV,
}

// The parts of a record that are read. Both decoders match a field by its name in lower case.
type (
	osvRecord struct {
		ID, Modified, Published, Withdrawn, Summary, Details string

		Aliases    []string
		Severity   []osvSeverity
		Affected   []osvAffected
		References []struct{ Type, URL string }
		Specific   map[string]any `json:"database_specific" yaml:"database_specific"`
	}
	osvAffected struct {
		Package   changelog.Package
		Severity  []osvSeverity
		Ranges    []osvRange
		Versions  []string
		Ecosystem map[string]any `json:"ecosystem_specific" yaml:"ecosystem_specific"`
		Specific  map[string]any `json:"database_specific" yaml:"database_specific"`
	}
)

// osvReader reads one record of a file, which starts at an offset.
type osvReader struct {
	File
	start    int
	problems diag.List
}

func readOSV(f File) (set Set, problems diag.List) {
	records, err := decodeOSV(f)
	if err != nil {
		return set, diag.ListOf(err)
	}
	r := osvReader{File: f}
	for _, record := range records {
		if len(records) > 1 {
			r.start += max(0, strings.Index(f.Text[r.start:], record.ID))
		}
		set.Advisories = append(set.Advisories, r.read(record)...)
	}
	return set, r.problems
}

// decodeOSV takes a record, a JSON list of them, or what osv.dev's API answers to a query.
func decodeOSV(f File) (records []osvRecord, err error) {
	if !f.isJSON() {
		records = make([]osvRecord, 1)
		return records, f.decodeYAML(&records[0])
	}
	if strings.TrimSpace(f.Text)[0] == '[' {
		err = f.decodeJSON(&records)
		return records, err
	}
	var answer struct {
		Vulns    []osvRecord
		NextPage string `json:"next_page_token"`
	}
	switch err := f.decodeJSON(&answer); {
	case answer.NextPage != "":
		return nil, diag.Errorf(f.at(1), "this is only one page of osv.dev's answer").
			WithHint("Save the other pages too, and remove `next_page_token` from each.")
	case err != nil || answer.Vulns != nil:
		return answer.Vulns, err
	}
	records = make([]osvRecord, 1)
	return records, f.decodeJSON(&records[0])
}

// lineOf returns the line of the last of some words, each of which is sought after the one before it.
func (r *osvReader) lineOf(words ...string) int {
	at := r.start
	for _, word := range words {
		at += max(0, strings.Index(r.Text[at:], word))
	}
	return r.lineAt(int64(at) + 1)
}

func (r *osvReader) fail(line int, format string, args ...any) {
	r.problems = append(r.problems, diag.Errorf(r.at(line), format, args...).
		WithHint("Correct the record as https://ossf.github.io/osv-schema/ describes, or fetch it again."))
}

// read returns a fact for each package of a record, or one without a package if it names none.
func (r *osvReader) read(record osvRecord) []Advisory {
	common := r.readCommon(record)
	var packages []changelog.Package
	for _, affected := range record.Affected {
		packages = collect.AppendNew(packages, affected.name())
	}
	if packages == nil {
		packages = []changelog.Package{{}}
	}
	var all []Advisory
	for _, p := range packages {
		a, severities, word := common, slices.Clone(record.Severity), record.Specific["severity"]
		a.Package = p
		for _, affected := range record.Affected {
			if affected.name() == p {
				r.readVersions(&a, affected)
				severities = append(severities, affected.Severity...)
				if word == nil {
					word = affected.Ecosystem["severity"]
				}
			}
		}
		r.readSeverity(&a, severities, fmt.Sprint(word))
		all = append(all, a)
	}
	r.problems = collect.Distinct(r.problems)
	return all
}

// osvID is DATABASE-ENTRY. It names a page, so it has nothing that a path could not.
var osvID = regexp.MustCompile(`^\w{1,30}-\w([\w.:-]{0,80}\w)?$`)

func (r *osvReader) readCommon(record osvRecord) Advisory {
	if !osvID.MatchString(record.ID) {
		r.fail(r.lineOf(record.ID), "the record needs an id such as GHSA-2222-3333-4444, and has %q", record.ID)
	}
	a := Advisory{
		Fact: Fact{Origin: r.origin(r.lineOf(record.ID))}, ID: usualCase(record.ID), Summary: record.Summary,
		Modified: r.readTime("modified", record.Modified), Withdrawn: r.readTime("withdrawn", record.Withdrawn),
		IsDuplicate: strings.HasPrefix(record.Summary, "Duplicate Advisory"), // as GitHub marks one
		Details:     markdown.StripComments(strings.ReplaceAll(record.Details, "\r\n", "\n")),
	}
	if problem := markdown.CheckLimits(r.at(1), a.Details); problem != nil {
		r.fail(r.lineOf("details"), "cannot show the details: %s", problem.Message)
	}
	if a.Modified.IsZero() {
		a.Modified = r.readTime("published", record.Published)
	}
	for _, link := range record.References {
		a.Links = append(a.Links, link.URL)
	}
	for _, alias := range record.Aliases {
		if osvID.MatchString(alias) {
			a.Aliases = append(a.Aliases, usualCase(alias))
		}
	}
	a.Origin.URL = cmp.Or(a.Origin.URL, record.page())
	return a
}

// usualCase spells a CVE or a GHSA as the notes' ids are spelled.
func usualCase(id string) string {
	for _, usual := range changelog.AdvisoryIDs(id) {
		if strings.EqualFold(usual, id) {
			return usual
		}
	}
	return id
}

// page returns where a record is published. A CVE's own page is not this record, so the record's links go first.
func (record osvRecord) page() string {
	own := changelog.AdvisoryAddress(usualCase(record.ID))
	if own != "" && !changelog.IsCVE(usualCase(record.ID)) {
		return own
	}
	for _, link := range record.References {
		if link.Type == "ADVISORY" && strings.HasPrefix(markdown.Scheme(link.URL), "http") {
			return link.URL
		}
	}
	return own
}

func (r *osvReader) readTime(key, text string) time.Time {
	t, err := time.Parse(time.RFC3339, text)
	if err != nil && text != "" {
		r.fail(r.lineOf(key, text), "%s must be a time such as 2030-01-31T12:00:00Z, not %q", key, text)
	}
	return t.UTC()
}

// name returns the package, or else the repository whose commits are affected.
func (a osvAffected) name() changelog.Package {
	for _, commits := range a.Ranges {
		if _, address, found := strings.Cut(commits.Repo, "://"); found && a.Package.Name == "" {
			return changelog.Package{Name: strings.TrimSuffix(strings.TrimSuffix(address, "/"), ".git")}
		}
	}
	return a.Package
}

func (r *osvReader) readVersions(a *Advisory, affected osvAffected) {
	for _, stated := range affected.Ranges {
		ranges, unread := r.readRange(stated)
		endAtLastKnown(ranges, affected.Specific["last_known_affected_version_range"])
		if a.Affected = append(a.Affected, ranges...); len(affected.Versions) == 0 {
			a.Unread = cmp.Or(a.Unread, unread)
		}
	}
	for _, text := range affected.Versions {
		if v, ok := version.Parse(text); ok {
			a.Affected = append(a.Affected, changelog.Range{From: changelog.Bound{Version: v}, To: changelog.Bound{Version: v}})
		} else {
			a.Tags = append(a.Tags, text)
		}
	}
}
