package catalog

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"changesite/internal/changelog"
	"changesite/internal/config"
	"changesite/internal/dedupe"
	"changesite/internal/history"
	"changesite/internal/testkit"
	"changesite/internal/testkit/fixture"
)

func catalogOf(product *changelog.Product) *Catalog {
	h := history.Of(product, "")
	return New(product, h, dedupe.Group(product, h, &config.Config{}))
}

const branching = `
# v1.1.0
## Changelog since v1.0.0
## Known Issues
Slow start.
## Features
- A new console (#7)
- ACTION REQUIRED: rename the config (#8)
## Deprecations
- The old console (#9)
## Fixed
- The broker no longer leaks sockets after handshakes (#3)
- Closed CVE-2099-0002 in the token parser (#10)
## Dependencies
### Changed
- example.org/a: v1.0.0 → v3.0.0
### Added
- example.org/new: v0.1.0
# v1.1.0-rc.1
- An experiment that was taken back (#6)
- Closed CVE-2099-0002 in the token parser (#10)
## Dependencies
### Changed
- example.org/tried: v1.0.0 → v2.0.0
# v1.0.1
### CVE-2099-0002: Tokens never expire
**CVSS Rating:** High (7.5)
## Fixed
- The broker no longer leaks sockets after handshakes (#4)
- Only on this branch (#5)
## Dependencies
### Changed
- example.org/a: v1.0.0 → v2.0.0
- example.org/b: v1.0.0 → v1.0.1
# v1.0.0
- First (#1)
`

func numbers(changes []*Change) (prs []int) {
	for _, change := range changes {
		prs = append(prs, change.PR)
	}
	return prs
}

func TestUpgrade(t *testing.T) {
	c := catalogOf(fixture.Product(t, branching))
	u, err := c.Upgrade("1.0.1", "v1.1")
	if err != nil {
		t.Fatal(err)
	}
	early := slices.DeleteFunc(slices.Clone(u.New), func(change *Change) bool { return !u.PrereleaseOnly[change] })
	got := fmt.Sprintln(numbers(u.New), numbers(u.AlreadyHad), numbers(u.Missing), numbers(early), len(u.KnownIssues), u.Dependencies)
	want := "[8 10 9 7 6] [3] [5] [6] 1 [{example.org/a v2.0.0 v3.0.0 } {example.org/b v1.0.1 v1.0.0 } {example.org/new  v0.1.0 }]\n"
	if got != want {
		t.Errorf("got  %swant %s", got, want)
	}
}

func TestUpgradeNamesTheNearestChoice(t *testing.T) {
	c := catalogOf(fixture.Product(t, branching))
	for versions, want := range map[[2]string]string{
		{"1.0.7", "1.1.0"}:      "The nearest is v1.0.1.",
		{"0.1", "1.1.0"}:        "The nearest is v1.0.0.",
		{"1.0.0", "1.1.0-beta"}: "The nearest is v1.1.0-rc.1.",
		{"1.1.0", "1.0.0"}:      "v1.1.0 is newer than v1.0.0",
	} {
		if _, err := c.Upgrade(versions[0], versions[1]); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", versions, err, want)
		}
	}
}

func TestUpgradeListsAreDisjointAndEmptyForOneVersion(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		c := catalogOf(fixture.Product(t, fixture.RandomFiles(t)...))
		to := rapid.IntRange(0, len(c.Releases)-1).Draw(t, "to")
		for from := to; from < len(c.Releases); from++ {
			u, err := c.Upgrade(c.Releases[from].Version.String(), c.Releases[to].Version.String())
			if err != nil {
				t.Fatal(err)
			}
			all := slices.Concat(u.New, u.AlreadyHad, u.Missing)
			slices.SortFunc(all, func(a, b *Change) int { return a.Index - b.Index })
			if n := len(all); from == to && n > 0 || len(slices.Compact(all)) != n {
				t.Fatalf("%s to %s: %v %v %v", u.From.Version, u.To.Version, numbers(u.New), numbers(u.AlreadyHad), numbers(u.Missing))
			}
		}
	})
}

func TestCVEsAndModules(t *testing.T) {
	c := catalogOf(fixture.Product(t, branching))
	cve := c.CVE("CVE-2099-0002")
	if got := fmt.Sprintln(cve.Title, cve.Rating, cve.Fixed[0].Version, cve.Fixed[1].Version); got != "Tokens never expire High (7.5) v1.1.0 v1.0.1\n" {
		t.Errorf("CVE: got %s", got)
	}
	var spans []string
	for _, span := range c.Spans(c.Modules[0]) {
		spans = append(spans, span.First.Version.String()+"="+span.Version)
	}
	if got := strings.Join(spans, " "); got != "v1.1.0=v3.0.0 v1.0.1=v2.0.0" {
		t.Errorf("spans: got %s", got)
	}
}

func TestTerms(t *testing.T) {
	lines := []string{"# 1.0.0", "- The `FastPath` feature gate exists (#1)", "- Used once: `--rare` (#2)"}
	for pr := 3; pr < 6; pr++ {
		lines = append(lines, fmt.Sprintf("- Note %d: FastPath, a StatefulSet, `--queue-size=%[1]d`, `true` and jobs_waiting_total. (#%[1]d)", pr))
	}
	c := catalogOf(fixture.Product(t, strings.Join(lines, "\n")))
	var got []string
	for _, term := range c.Terms {
		got = append(got, fmt.Sprint(term.Slug, "/", term.Name, "/", len(term.Changes)))
	}
	want := []string{"fastpath/FastPath/4", "jobs_waiting_total/jobs_waiting_total/3", "queue-size/--queue-size/3"}
	if !slices.Equal(got, want) || c.Term("--queue-size=9") == nil || c.Term("true") != nil {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestKubernetesUpgrades(t *testing.T) {
	c := catalogOf(fixture.Corpus(t))
	for _, test := range []struct {
		pr             int
		from, to, want string
	}{
		{88678, "v1.17.4", "v1.18.0", "new"},
		{88678, "v1.17.5", "v1.18.0", "already_had"},
		{97740, "v1.17.17", "v1.18.0", "missing"},
	} {
		u, err := c.Upgrade(test.from, test.to)
		if err != nil {
			t.Fatal(err)
		}
		for name, list := range map[string][]*Change{"new": u.New, "already_had": u.AlreadyHad, "missing": u.Missing} {
			if in := slices.Contains(list, c.PR(test.pr).Changes[0]); in != (name == test.want) {
				t.Errorf("%+v: in %s is %t", test, name, in)
			}
		}
	}
}

func BenchmarkNew(b *testing.B) {
	product := fixture.Corpus(b)
	h := history.Of(product, "")
	changes := dedupe.Group(product, h, &config.Config{})
	for b.Loop() {
		New(product, h, changes)
	}
}
