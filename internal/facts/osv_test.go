package facts

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/diag"
)

func readRecord(name, text string) ([]Advisory, diag.List) {
	set, problems := Read([]File{{File: &changelog.File{Name: name, Path: name}, Text: text, Named: true}})
	return set.Advisories, problems
}

func TestOSVRanges(t *testing.T) {
	probes := strings.Fields("0.0.0-1 0.9 1.0.0-rc.1 1.0.0 1.1.0 1.1.0+7 1.2.0 1.10.0 2.0.0 3.0.0")
	for _, c := range []struct{ name, affected, want string }{
		{"from the start", `ranges: [{type: SEMVER, events: [introduced: "0", fixed: 1.0.0]}]`, "0.0.0-1 0.9 1.0.0-rc.1"},
		{"no fix", `ranges: [{type: SEMVER, events: [introduced: 2.0.0]}]`, "2.0.0 3.0.0"},
		{"last affected", `ranges: [{type: SEMVER, events: [introduced: 1.0.0, last_affected: 1.1.0]}]`, "1.0.0 1.1.0 1.1.0+7"},
		{"one version", `ranges: [{type: SEMVER, events: [last_affected: 1.2.0, introduced: 1.2.0]}]`, "1.2.0"},
		{"unsorted", `ranges: [{type: SEMVER, events: [introduced: 2.0.0, fixed: 3.0.0, introduced: 1.0.0, fixed: 1.1.0]}]`, "1.0.0 2.0.0"},
		{"touching", `ranges: [{type: SEMVER, events: [introduced: 1.10.0, fixed: 2.0.0, introduced: 1.2.0, fixed: 1.10.0]}]`, "1.2.0 1.10.0"},
		{"empty", `ranges: [{type: SEMVER, events: [introduced: 1.2.0, fixed: 1.2.0]}]`, ""},
		{"the highest limit", `ranges: [{type: SEMVER, events: [introduced: 1.2.0, limit: 2.0.0, limit: 1.10.0]}]`, "1.2.0 1.10.0"},
		{"a range past the limit", `ranges: [{type: SEMVER, events: [introduced: 2.0.0, limit: 2.0.0]}]`, ""},
		{"no limit", `ranges: [{type: SEMVER, events: [introduced: 2.0.0, limit: "*", limit: 3.0.0]}]`, "2.0.0 3.0.0"},
		{"numbers that YAML would round", `ranges: [{type: ECOSYSTEM, events: [introduced: 1.10, fixed: 2]}]`, "1.10.0"},
		{"PEP 440", `ranges: [{type: ECOSYSTEM, events: [introduced: 1.0a1, fixed: 1.0.post1]}]`, "1.0.0-rc.1 1.0.0"},
		{"commits", `ranges: [{type: GIT, events: [introduced: "0", fixed: 1234567890]}], versions: [v1.2.0, widget-2_0]`, "1.2.0"},
		{
			"GitHub's last known version",
			`ranges: [{type: ECOSYSTEM, events: [introduced: 1.2.0]}], database_specific: {last_known_affected_version_range: "<= 1.10.0"}`, "1.2.0 1.10.0",
		},
		{
			"the same beside a fix",
			`ranges: [{type: SEMVER, events: [introduced: 1.2.0, fixed: 2.0.0]}], database_specific: {last_known_affected_version_range: "< 1.3"}`, "1.2.0 1.10.0",
		},
		{"a list beside a range", `ranges: [{type: SEMVER, events: [introduced: 3.0.0]}], versions: ["0.9"]`, "0.9 3.0.0"},
	} {
		read, problems := readRecord("a.yaml", "id: ACME-1\naffected: [{"+c.affected+"}]")
		if len(problems) > 0 {
			t.Fatal(c.name, problems)
		}
		a := changelog.Advisory{Affected: read[0].Affected}
		got := slices.DeleteFunc(slices.Clone(probes), func(probe string) bool {
			v, _ := version.Parse(probe)
			return !a.Lists(v)
		})
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %v, want %s", c.name, got, c.want)
		}
	}
}

func TestOSVSeverity(t *testing.T) {
	const (
		v2 = `{type: CVSS_V2, score: "AV:N/AC:L/Au:N/C:C/I:C/A:C"}`
		v3 = `{type: CVSS_V3, score: "CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:N/A:N"}`
		v4 = `{type: CVSS_V4, score: "CVSS:4.0/AV:N/AC:L/AT:N/PR:N/UI:N/VC:H/VI:H/VA:H/SC:N/SI:N/SA:N"}`
	)
	for text, want := range map[string]string{
		"severity: [" + v2 + "]":                                                  "High 10",
		"severity: [" + v3 + ", " + v4 + "]":                                      "Critical 9.3",
		"affected: [{severity: [" + v3 + "]}]":                                    "High 7.5",
		"severity: [" + v3 + ", " + v4 + "]\ndatabase_specific: {severity: HIGH}": "High 7.5",
		"severity: [" + v3 + "]\ndatabase_specific: {severity: MODERATE}":         "Moderate 0",
		"database_specific: {severity: {of: its own}}":                            " 0",
	} {
		read, problems := readRecord("a.yaml", "id: ACME-1\nmodified: 2099-01-01T00:00:00Z\n"+text)
		if got := fmt.Sprint(read[0].Severity, " ", read[0].Score); got != want || len(problems) > 0 {
			t.Errorf("%s: got %q, want %q; %v", text, got, want, problems)
		}
	}
}

func TestOSVGivesAFactForEachPackage(t *testing.T) {
	read, problems := readRecord("all.json", `[{"id": "ghsa-2222-3333-4444", "aliases": ["cve-2099-0001", "../x"], "affected": [
		{"package": {"ecosystem": "npm", "name": "widget"}, "versions": ["1.0.0"]},
		{"package": {"ecosystem": "PyPI", "name": "widget"}, "ranges": [{"type": "ECOSYSTEM", "events": [{"introduced": "91f2bd090"}]}]},
		{"package": {"ecosystem": "npm", "name": "widget"}, "versions": ["2.0.0"]},
		{"ranges": [{"type": "GIT", "repo": "https://example.org/acme/widget.git", "events": [{"introduced": "0"}]}]}]},
		{"id": "ACME-2", "withdrawn": "2099-01-01T00:00:00Z"}]`)
	var got []string
	for _, a := range read {
		got = append(got, fmt.Sprint(a.ID, a.Aliases, a.Package, len(a.Affected), a.Unread, ":", a.Origin.Line, !a.Withdrawn.IsZero()))
	}
	want := []string{
		"GHSA-2222-3333-4444[CVE-2099-0001] {npm widget} 2:1 false",
		"GHSA-2222-3333-4444[CVE-2099-0001] {PyPI widget} 091f2bd090:1 false",
		"GHSA-2222-3333-4444[CVE-2099-0001] { example.org/acme/widget} 0:1 false",
		"ACME-2[] { } 0:6 true",
	}
	if !slices.Equal(got, want) || len(problems) > 0 {
		t.Errorf("got %q, want %q; %v", got, want, problems)
	}
}

func TestMalformedOSVIsAnErrorWithItsLine(t *testing.T) {
	const start = "id: ACME-1\naffected:\n- ranges:\n  - type: "
	for text, want := range map[string]string{
		"id: ../../x\naffected: []":                                           "a.yaml:1: the record needs an id",
		"id: ACME-1\naffected: []\nwithdrawn: soon":                           "a.yaml:3: withdrawn must be a time",
		"id: ACME-1\naffected: []\nseverity:\n- {type: CVSS_V3, score: high}": `a.yaml:4: "high" is no CVSS vector`,
		"id: ACME-1\nmodified: 2099-01-01T00:00:00Z\naffected: all":           "a.yaml:3: cannot read",
		start + "semver": "a.yaml:4: a range's type",
		start + "SEMVER\n    events: [fixed: 1.0.0]":                              "a.yaml:4: a range needs an event `introduced`",
		start + "SEMVER\n    events:\n    - introduced: 1.0.0\n    - fixed: next": `a.yaml:7: "next" is no version`,
		start + "SEMVER\n    events:\n    - {introduced: 1.0.0, fixed: 1.0.2}":    "a.yaml:6: an event needs exactly one",
		start + "SEMVER\n    events:\n    - introduced: 1.0.0\n    - fixd: 1.0.2": "a.yaml:7: an event needs exactly one",
	} {
		if _, problems := readRecord("a.yaml", text); problems.Err() == nil || !strings.HasPrefix(problems.Error(), want) {
			t.Errorf("%s:\ngot  %v\nwant %s", text, problems, want)
		}
	}
}

func TestAnAnswerOfOSVDev(t *testing.T) {
	const vulns = `{"vulns": [{"id": "ACME-1"}, {"id": "ACME-2"}]`
	if read, problems := readRecord("a.json", vulns+"}"); len(read) != 2 || len(problems) > 0 {
		t.Errorf("got %v, %v", read, problems)
	}
	if _, problems := readRecord("a.json", vulns+`, "next_page_token": "x"}`); problems.Err() == nil {
		t.Error("one page passes for the whole answer")
	}
}
