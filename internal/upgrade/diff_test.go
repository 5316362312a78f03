package upgrade

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/config"
	"changesite/internal/testkit"
	"changesite/internal/testkit/fixture"
	"changesite/internal/testkit/inferred"
)

func catalogOf(product *changelog.Product) *catalog.Catalog {
	return inferred.Catalog(product, &config.Config{})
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

func numbers(changes []*catalog.Change) (prs []int) {
	for _, change := range changes {
		prs = append(prs, change.PR)
	}
	return prs
}

func TestUpgrade(t *testing.T) {
	c := catalogOf(fixture.Product(t, branching))
	u, err := Compare(c, "1.0.1", "v1.1")
	if err != nil {
		t.Fatal(err)
	}
	early := slices.DeleteFunc(slices.Clone(u.New), func(change *catalog.Change) bool { return !u.PrereleaseOnly[change] })
	got := fmt.Sprintln(numbers(u.New), numbers(u.AlreadyHad), numbers(u.Missing), numbers(early), len(u.KnownIssues), u.Dependencies)
	want := "[8 10 9 7 6] [3] [5] [6] 1 [{example.org/a v2.0.0 v3.0.0 } {example.org/b v1.0.1 v1.0.0 } {example.org/new  v0.1.0 }]\n"
	if got != want {
		t.Errorf("got  %swant %s", got, want)
	}
}

func TestUpgradeListsAreDisjointAndEmptyForOneVersion(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		c := catalogOf(fixture.Product(t, fixture.RandomFiles(t)...))
		to := rapid.IntRange(0, len(c.Releases)-1).Draw(t, "to")
		for from := to; from < len(c.Releases); from++ {
			u, err := Compare(c, c.Releases[from].Version.String(), c.Releases[to].Version.String())
			if err != nil {
				t.Fatal(err)
			}
			all := slices.Concat(u.New, u.AlreadyHad, u.Missing)
			slices.SortFunc(all, func(a, b *catalog.Change) int { return a.Index - b.Index })
			if n := len(all); from == to && n > 0 || len(slices.Compact(all)) != n {
				t.Fatalf("%s to %s: %v %v %v", u.From.Version, u.To.Version, numbers(u.New), numbers(u.AlreadyHad), numbers(u.Missing))
			}
		}
	})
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
		u, err := Compare(c, test.from, test.to)
		if err != nil {
			t.Fatal(err)
		}
		for name, list := range map[string][]*catalog.Change{"new": u.New, "already_had": u.AlreadyHad, "missing": u.Missing} {
			if in := slices.Contains(list, c.PR(test.pr).Changes[0]); in != (name == test.want) {
				t.Errorf("%+v: in %s is %t", test, name, in)
			}
		}
	}
}
