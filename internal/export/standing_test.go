package export

import (
	"strings"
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
	some := func(severities ...string) (all []*changelog.Advisory) {
		for _, severity := range severities {
			all = append(all, &changelog.Advisory{Severity: severity})
		}
		return all
	}
	for want, advice := range map[string]upgrade.Advice{
		"No known security issue is listed for v1.0.0. 1 advisory may apply to this version.": {
			Advisories: upgrade.Advisories{NotStated: some("High")},
		},
		"v1.0.0 has 3 known security issues, 2 of them rated high. Upgrade to v1.0.4 to fix all 3. " +
			"2 more advisories may apply to this version.": {
			Advisories:  upgrade.Advisories{Affects: some("High", "Low"), LacksFix: some("High"), NotStated: some("", "")},
			Recommended: target("v1.0.4", true),
		},
		"v1.0.0 has 1 known security issue. It also has 1 known regression. Upgrade to v1.0.4 to fix both. " +
			"v1.0.4 is named in an advisory, but has no release notes here.": {
			Advisories: upgrade.Advisories{LacksFix: some("")}, Regressions: make([]*catalog.Regression, 1), Recommended: target("v1.0.4", false),
		},
		"v1.0.0 has 2 known security issues, 1 of them rated critical and 1 high. " +
			"Upgrade to v1.0.4 to fix 1 of them, or to v1.1.2 to fix both.": {
			Advisories: upgrade.Advisories{Affects: some("Critical", "High")}, Best: target("v1.0.4", true), Beyond: target("v1.1.2", true),
			BestFixes: 1,
		},
		"v1.0.0 has 2 known security issues. Upgrade to v1.1.2 to fix 1 of them. No later release is free of known issues.": {
			Advisories: upgrade.Advisories{Affects: some("", "")}, Fewest: target("v1.1.2", true), FewestFixes: 1,
		},
		"v1.0.0 has 3 known security issues, 2 of them rated high. Upgrade to v1.0.4 to fix 1 of them, or to v1.2.1 to fix all 3. " +
			"v1.0.4, v1.2.1 and v1.1.2 are named in advisories, but have no release notes here.": {
			Advisories: upgrade.Advisories{Affects: some("Important", "HIGH", "Moderate")}, BestFixes: 1,
			Best: target("v1.0.4", false), Beyond: target("v1.2.1", false), Fewest: target("v1.1.2", false),
		},
		"v1.0.0 has 1 known regression. Upgrade to v1.1.2 to fix it. An upgrade within v1.0 is not enough.": {
			Regressions: make([]*catalog.Regression, 1), Beyond: target("v1.1.2", true),
		},
		"v1.0.0 has 1 known security issue, rated critical. There is no later release without known issues.": {
			Advisories: upgrade.Advisories{Affects: some("Critical")},
		},
	} {
		advice.Target = *target("v1.0.0", true)
		if got := strings.Join(strings.Fields(Standing(advice)+" "+Recommendation(advice)+" "+Doubts(advice)), " "); got != want {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}
