package advisory

import (
	"fmt"
	"strings"
	"testing"

	"changesite/internal/changelog"
	"changesite/internal/config"
	"changesite/internal/facts"
	"changesite/internal/infer/dedupe"
	"changesite/internal/infer/effect"
	"changesite/internal/infer/history"
	"changesite/internal/testkit/fixture"
)

// record returns one in YAML, with a range if it is given events.
func record(fields, events string) string {
	if events != "" {
		fields += ", affected: [{package: {name: widget}, ranges: [{type: SEMVER, events: [" + events + "]}]}]"
	}
	return "---\n{modified: 2099-01-01T00:00:00Z, " + fields + "}"
}

// stated describes the advisories of a changelog in which v1.1.2 has some notes. Each
// ends with a letter for each of v1.0.0, v1.1.0-rc.1, v1.1.0, v1.1.1, v1.1.2 and v1.2.0.
func stated(t *testing.T, notes string, records []string) string {
	t.Helper()
	product := fixture.Product(t, "# v1.2.0\n- Tilt\n# v1.1.2\n"+notes+"\n# v1.1.1\n- Spin\n# v1.1.0\n- Turn\n# v1.1.0-rc.1\n- Try\n# v1.0.0\n- Hum")
	var files []facts.File
	for _, text := range records {
		files = append(files, facts.File{File: &changelog.File{Name: "a.yaml", Path: "a.yaml"}, Text: text, Named: true})
	}
	set, problems := facts.Read(files)
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	h := history.Of(product, "")
	changes := dedupe.Read(product).Changes(effect.Read(product), h, &config.Config{})
	var all []string
	for _, a := range Find(product, changes).Advisories(h, func(*changelog.Note) []changelog.Statement { return nil }, set.Advisories) {
		letters := ""
		for _, release := range product.Releases {
			letters = string("-oF?uA"[ExposureOf(h, a, TargetOf(release))]) + letters
		}
		parts := strings.Split(describe(a), "|")
		all = append(all, strings.Join(append([]string{fmt.Sprint(a.IDs()), parts[4], parts[5], letters}, a.Disagreements...), "|"))
	}
	return strings.Join(all, "\n")
}

func TestRecordsOutrankNotes(t *testing.T) {
	const (
		cve, ghsa = "id: CVE-2099-0001", "id: GHSA-2222-3333-4444, aliases: [CVE-2099-0001]"
		withdrawn = ", withdrawn: 2099-02-02T00:00:00Z"
		section   = "### CVE-2099-0001: Leak\nAffected versions: v1.1.0 - v1.1.1\n\nFixed versions: v1.1.2"
	)
	for _, c := range []struct {
		name, notes string
		records     []string
		want        string
	}{
		{
			"a record alone, and a pre-release of its first version", "- Mend", []string{record(cve, "introduced: 1.1.0, fixed: 1.1.2")},
			"[CVE-2099-0001]|>= v1.1.0, < v1.1.2|v1.1.2|o?AAFF",
		},
		{
			"a range narrows what a fix suggests", "- Fix CVE-2099-0001", []string{record(cve, "introduced: 1.1.1, fixed: 1.1.2")},
			"[CVE-2099-0001]|>= v1.1.1, < v1.1.2|v1.1.2|oooAFF",
		},
		{
			"a later fix than the notes'", section, []string{record(cve, "introduced: 1.1.0, fixed: 1.2.0")},
			"[CVE-2099-0001]|>= v1.1.0, < v1.2.0|v1.2.0|o?AAAF|The record says that it affects v1.1.2, but by the notes it is fixed there.",
		},
		{
			"an earlier fix than the notes list", section, []string{record(cve, "introduced: 1.1.0, fixed: 1.1.1")},
			"[CVE-2099-0001]|>= v1.1.0, < v1.1.1|v1.1.1|o?A?FF|The notes say that it affects v1.1.1, but the record does not.",
		},
		{
			"an earlier fix than the notes claim", "- Fix CVE-2099-0001", []string{record(cve, `introduced: "0", fixed: 1.1.1`)},
			"[CVE-2099-0001]|< v1.1.1|v1.1.1|AAA?FF|The record says that it is fixed in v1.1.1, but the notes put the fix later.",
		},
		{
			"the notes give the fix that a record lacks", "- Fix CVE-2099-0001", []string{record(cve, `introduced: "0", last_affected: 1.1.1`)},
			"[CVE-2099-0001]|<= v1.1.1|v1.1.2|AAAAFF",
		},
		{
			"aliases join notes and records, and any record's range counts", "- Fix GHSA-2222-3333-4444\n- Stop the leak of CVE-2099-0001",
			[]string{record("id: PYSEC-2099-1, aliases: [CVE-2099-0001]", "introduced: 1.1.0, fixed: 1.1.2"), record(ghsa, `introduced: "0", fixed: 1.1.1`)},
			"[CVE-2099-0001 GHSA-2222-3333-4444 PYSEC-2099-1]|>= v1.1.0, < v1.1.2;< v1.1.1|v1.1.2|AAAAFF" +
				"|GHSA-2222-3333-4444 leaves out v1.1.1, which another record lists as affected." +
				"|PYSEC-2099-1 leaves out v1.0.0, which another record lists as affected.",
		},
		{
			"a note that names another database's id", "## Security\n- Stop a leak (RUSTSEC-2099-0001)",
			[]string{record("id: RUSTSEC-2099-0001", "introduced: 1.1.1, fixed: 1.1.2")}, "[RUSTSEC-2099-0001]|>= v1.1.1, < v1.1.2|v1.1.2|oooAFF",
		},
		{
			"withdrawn", section, []string{record(cve+withdrawn, `introduced: "0"`)},
			"[CVE-2099-0001]|||------|The record is withdrawn, but the notes treat it as a real flaw.",
		},
		{
			"one of two records is withdrawn", "- Mend", []string{record(ghsa+withdrawn, `introduced: "0"`), record(cve, "introduced: 1.2.0")},
			"[CVE-2099-0001 GHSA-2222-3333-4444]|>= v1.2.0||oooooA",
		},
		{
			"a duplicate withdraws nothing", "- Fix CVE-2099-0001", []string{record(ghsa+withdrawn+", summary: 'Duplicate Advisory: Leak'", "")},
			"[CVE-2099-0001 GHSA-2222-3333-4444]||v1.1.2|uuuuFF",
		},
		{
			"tags, with no repository to look them up in", "- Mend",
			[]string{record(cve+", affected: [{package: {name: widget}, versions: [v1.0.0, widget-1_1_1, plugin-1.2.0, nightly]}]", "")},
			"[CVE-2099-0001]|v1.1.1;v1.0.0||AooAoo",
		},
		{"no versions", "- Mend", []string{record(cve, "")}, "[CVE-2099-0001]|||??????"},
		{"no versions but the notes'", section, []string{record(cve, "")}, "[CVE-2099-0001]|v1.1.0 - v1.1.1|v1.1.2|o?AAFF"},
		{
			"a record without a package among those that have one", "- Mend", []string{record("id: ACME-1", ""), record(cve, "introduced: 1.2.0")},
			"[CVE-2099-0001]|>= v1.2.0||oooooA",
		},
	} {
		if got := stated(t, c.notes, c.records); got != c.want {
			t.Errorf("%s:\ngot  %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestANoteWithoutAnIDJoinsItsRecord(t *testing.T) {
	const (
		fixed   = `introduced: "0", fixed: 1.1.2`
		statics = "id: ACME-1, summary: Path traversal in static files"
		long    = "id: ACME-1, summary: Crafted input runs scripts, details: 'XSS in a traceback page of the debugger.'"
		linked  = "id: ACME-1, summary: Leak, references: [{url: 'https://example.org/acme/widget/pull/7'}]"
	)
	for _, c := range []struct {
		name, notes string
		records     []string
		want        int // advisories
	}{
		{"the same words", "- Stop a path traversal in the static file handler", []string{record(statics, fixed)}, 1},
		{"the record links to its PR", "- Escape names (#7)", []string{record(linked, fixed)}, 1},
		{"another PR", "- Escape names (#77)", []string{record(linked, fixed)}, 2},
		{"only the same kind of flaw", "- Stop a path traversal in archives", []string{record(statics, fixed)}, 2},
		{"another release", "- Check static files", []string{record(statics, `introduced: "0", fixed: 1.2.0`)}, 2},
		{"another note names the record", "- Check static files\n- Stop a leak (CVE-2099-0001)", []string{record(statics+", aliases: [CVE-2099-0001]", fixed)}, 2},
		{"two records fit", "- Check static files", []string{record(statics, fixed), record("id: ACME-2, summary: Static files leak", fixed)}, 3},
		{"a withdrawn record", "- Check static files", []string{record(statics+", withdrawn: 2099-02-02T00:00:00Z", fixed)}, 2},
		{"the only note and the only record", "- Escape the page's title, against XSS", []string{record(long, fixed)}, 1},
		{"words from all of the record", "- The debugger's traceback is escaped in every theme and language", []string{record(long, fixed)}, 1},
		{"one shared word", "- The debugger asks for a password", []string{record(long, fixed)}, 2},
		{"another kind of flaw", "- Stop an overflow in the debugger's traceback view", []string{record(long, fixed)}, 2},
		{"a second note", "- Escape the page's title, against XSS\n- Tokens expire", []string{record(long, fixed)}, 3},
		{"a second record", "- Escape the page's title, against XSS", []string{record(long, fixed), record("id: ACME-2, summary: Leak", fixed)}, 3},
		{"a note with no subject", "- Fix several security issues", []string{record(long, fixed), record("id: ACME-2, summary: Leak", fixed)}, 2},
		{"no subject, and another kind of flaw", "- Fix XSS", []string{record(statics, fixed)}, 2},
		{"a template is no advisory", "- TODO", []string{record(statics, fixed)}, 1},
		{"nor is one of prose", "TODO\n### CVE-YYYY-XXXX: TODO\nTBD.", []string{record(statics, fixed)}, 1},
	} {
		if got := stated(t, "## Security\n"+c.notes, c.records); strings.Count(got, "\n")+1 != c.want {
			t.Errorf("%s: want %d advisories, got\n%s", c.name, c.want, got)
		}
	}
}
