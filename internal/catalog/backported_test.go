package catalog

import (
	"testing"

	"changesite/internal/infer/advisory"
	"changesite/internal/testkit/fixture"
)

func TestFixesOfOtherSeriesAreJudgedByDate(t *testing.T) {
	c := catalogOf(fixture.Product(t, `
## 2.1.1 - 2031-09-01
- Fix CVE-2099-0005 in the wick trimmer
## 2.1.0 - 2031-07-01
- Add a dimmer
## 2.1.0-rc.1 - 2031-02-15
- Add a shade
## 2.0.2 - 2031-05-01
- Fix CVE-2099-0003 in the oil gauge
- Fix CVE-2099-0004 in the lighter
## 2.0.1 - 2031-03-01
- Fix CVE-2099-0002 in the chimney
## 2.0.0 - 2031-01-01
- Fix CVE-2099-0001 in the handle
## 1.9.1 - 2031-05-01
- Fix CVE-2099-0003 in the oil gauge
## 1.9.0 - 2030-06-01
- Add a hook
## 1.8.0 - 2030-01-01
- Add a base
`))
	for _, test := range []struct {
		why, id, release string
		want             advisory.Exposure
	}{
		{"its series got a later backport", "CVE-2099-0002", "1.9.1", advisory.Unstated},
		{"its series got a backport that day", "CVE-2099-0004", "1.9.0", advisory.Unstated},
		{"its series has the fix", "CVE-2099-0003", "1.9.0", advisory.Unfixed},
		{"the fix is a feature release's", "CVE-2099-0001", "1.9.1", advisory.Unfixed},
		{"the backports had ended", "CVE-2099-0005", "1.9.1", advisory.Unfixed},
		{"its series never got backports", "CVE-2099-0002", "1.8.0", advisory.Unfixed},
	} {
		for _, release := range c.Releases {
			if got := c.Exposure(c.Advisory(test.id), release); release.Version.String() == test.release && got != test.want {
				t.Errorf("%s has exposure %d to %s, want %d, as %s", test.release, got, test.id, test.want, test.why)
			}
		}
	}
	// Git leaves a release unrelated to a patch whose commits were cherry-picked.
	for name, want := range map[string]advisory.Exposure{"2.1.1": advisory.Fixed, "2.1.0": advisory.Fixed, "2.1.0-rc.1": advisory.Unrelated} {
		for _, release := range c.Releases {
			got := c.byDates(c.Advisory("CVE-2099-0002"), advisory.TargetOf(release), advisory.Unrelated)
			if release.Version.String() == name && got != want {
				t.Errorf("%s has exposure %d to an earlier series' fix, want %d", name, got, want)
			}
		}
	}
}
