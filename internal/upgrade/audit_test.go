package upgrade

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"changesite/internal/changelog"
	"changesite/internal/infer/advisory"
	"changesite/internal/testkit"
	"changesite/internal/testkit/fixture"
)

func idsOf(advisories []*changelog.Advisory) []string {
	var ids []string
	for _, a := range advisories {
		ids = append(ids, a.ID)
	}
	slices.Sort(ids)
	return ids
}

func nameOf(t *advisory.Target) string {
	if t == nil {
		return "none"
	}
	return t.Version.String()
}

const advised = `
# Unreleased
- Tidy the docs
# v2.0.1
## Changelog since v2.0.0
### CVE-2099-0002: Second
Affected versions: >= v1.0.0

Fixed versions: v2.0.1, v1.1.5
# v2.0.0
## Changelog since v1.1.0
- Fix CVE-2099-0001
# v1.1.2
- Fix CVE-2099-0001
# v1.1.1
- Tidy the logs
# v1.1.0
## Changelog since v1.0.0
- Add queues
# v1.0.1
- Fix CVE-2099-0001
# v1.0.0
- First
`

func TestAudit(t *testing.T) {
	c := catalogOf(fixture.Product(t, advised))
	for _, test := range []struct{ from, to, want string }{
		{"v1.1.1", "", "v1.1.1 [CVE-2099-0001 CVE-2099-0002] [] v1.1.5 none none"},
		{"v1.1.5-eks-4f9", "", "v1.1.5 [] [] none none none"},
		{"v1.0.0+k3s1", "", "v1.0.0 [CVE-2099-0001 CVE-2099-0002] [] none v1.0.1 v1.1.5"},
		{"latest", "", "v2.0.1 [] [] none none none"},
		{"v1.1.1", "v2.0.0", "v1.1.1 [CVE-2099-0002] [CVE-2099-0001] v2.0.1 none none"},
	} {
		a, err := NewAudit(c, test.from, test.to)
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(a.From.Version, " ", idsOf(a.Open()), idsOf(a.Mended), " ", nameOf(a.Recommended), " ", nameOf(a.Best), " ", nameOf(a.Beyond)); got != test.want {
			t.Errorf("%s to %q:\ngot  %s\nwant %s", test.from, test.to, got, test.want)
		}
	}
	for _, ends := range [][2]string{{"v1.1.4", ""}, {"v2.0.0", "v1.1.1"}} {
		if _, err := NewAudit(c, ends[0], ends[1]); err == nil {
			t.Errorf("%q is not refused", ends)
		}
	}
}

// fixedPatches reads the advisories in the plainest way: for each CVE, the fixed patch of each minor.
func fixedPatches(t *testing.T) map[string]map[int]int {
	files, _ := filepath.Glob(filepath.Join(testkit.Shared(t, "corpus/kubernetes"), "*.md"))
	list := regexp.MustCompile(`(?s)\n### (CVE-\d+-\d+).*?Fixed Versions\W+((?:[\w-]+ v1\.\d+\.\d+\W+)+)`)
	fixed := map[string]map[int]int{}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, found := range list.FindAllStringSubmatch(string(text), -1) {
			fixed[found[1]] = map[int]int{}
			for name := range strings.FieldsSeq(found[2]) {
				var minor, patch int
				if _, err := fmt.Sscanf(name, "v1.%d.%d", &minor, &patch); err == nil {
					fixed[found[1]][minor] = patch
				}
			}
		}
	}
	return fixed
}

func TestKubernetesAudits(t *testing.T) {
	c, fixed := catalogOf(fixture.Corpus(t)), fixedPatches(t)
	if len(fixed) != 10 {
		t.Fatalf("found %d advisories, want 10", len(fixed))
	}
	for _, release := range c.Releases {
		var minor, patch int
		if _, _ = fmt.Sscanf(release.Version.String(), "v1.%d.%d", &minor, &patch); minor < 24 || release.Version.IsPrerelease() {
			continue
		}
		// From v1.24 on, a release is affected if it is before its series' fix, or only later series have one.
		var want []string
		for id, patches := range fixed {
			fix, has := patches[minor]
			if _, next := patches[minor+1]; has && patch < fix || !has && next {
				want = append(want, id)
			}
		}
		slices.Sort(want)
		target := advisory.TargetOf(release)
		if got := idsOf(AdvisoriesBetween(c, target, target).Affects); !slices.Equal(got, want) {
			t.Errorf("%s: affected by %q, want %q", release.Version, got, want)
		}
	}
	if a, err := NewAudit(c, "v1.25.3", ""); err != nil || nameOf(a.Recommended) != "v1.25.16" {
		t.Errorf("v1.25.3: got %+v and %v, want v1.25.16", a, err)
	}
	for _, id := range []string{"CVE-2021-29923", "CVE-2020-8558"} {
		if fixes := c.Advisory(id).Fixed; fixes != nil {
			t.Errorf("%s is only mentioned, but is fixed in %s", id, fixes[0].Version)
		}
	}
}
