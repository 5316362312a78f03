package export

import (
	"testing"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/infer/advisory"
	"changesite/internal/upgrade"
)

func TestAdviceInWords(t *testing.T) {
	target := func(name string, listed bool) *advisory.Target {
		v, _ := version.Parse(name)
		return &advisory.Target{Version: v, Listed: listed}
	}
	some := func(n int) []*changelog.Advisory { return make([]*changelog.Advisory, n) }
	for want, advice := range map[string]upgrade.Advice{
		"The changelogs state no advisory that affects v1.0.0. 1 other advisory doesn't say whether it affects this version. ": {
			Advisories: upgrade.Advisories{NotStated: some(1)},
		},
		"v1.0.0 is affected by 3 advisories. 6 other advisories don't say whether they affect this version. " +
			"Upgrade to v1.0.4 to fix all 3 known security issues.": {
			Advisories: upgrade.Advisories{Affects: some(3), NotStated: some(6)}, Recommended: target("v1.0.4", true),
		},
		"v1.0.0 lacks 1 later security fix, and has 1 known regression. " +
			"Upgrade to v1.0.4 (named by an advisory, but not in the changelogs) to fix both known issues.": {
			Advisories: upgrade.Advisories{LacksFix: some(1)}, Regressions: make([]*catalog.Regression, 1), Recommended: target("v1.0.4", false),
		},
		"v1.0.0 is affected by 2 advisories. No later release of this series is free of known issues. " +
			"In this series, v1.0.4 has the fewest. Upgrade to v1.1.2 to fix both known security issues.": {
			Advisories: upgrade.Advisories{Affects: some(2)}, Best: target("v1.0.4", true), Beyond: target("v1.1.2", true),
		},
		"v1.0.0 is affected by 1 advisory. No later release is known to be free of issues.": {
			Advisories: upgrade.Advisories{Affects: some(1)},
		},
	} {
		advice.Target = *target("v1.0.0", true)
		if got := Standing(advice) + " " + Recommendation(advice); got != want {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}
