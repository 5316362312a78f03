package export

import (
	"fmt"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/infer/advisory"
	"changesite/internal/text/english"
	"changesite/internal/upgrade"
)

// Standing says which known issues a version has: "v1.2.0 has 12 known security issues, 3 of them rated high."
func Standing(a upgrade.Advice) string {
	name, open := a.Target.Version.String(), a.Open()
	regressions := english.Count(len(a.Regressions), "known regression")
	switch {
	case len(open) == 0 && len(a.Regressions) == 0:
		return "No known security issue is listed for " + name + "."
	case len(open) == 0:
		return name + " has " + regressions + "."
	}
	security := name + " has " + english.Count(len(open), "known security issue") + worstRatings(open) + "."
	if len(a.Regressions) > 0 {
		return security + " It also has " + regressions + "."
	}
	return security
}

// worstRatings returns ", 1 of them rated critical and 3 high", or "" if none is rated so.
func worstRatings(advisories []*changelog.Advisory) string {
	count := map[string]int{}
	for _, a := range advisories {
		count[strings.ToLower(a.Severity)]++
	}
	critical, high := count["critical"], count["high"]
	n, rating := high, "high"
	switch {
	case critical > 0 && high > 0:
		return fmt.Sprintf(", %d of them rated critical and %d high", critical, high)
	case critical > 0:
		n, rating = critical, "critical"
	case high == 0:
		return ""
	}
	if n == len(advisories) {
		return ", rated " + rating
	}
	return fmt.Sprintf(", %d of them rated %s", n, rating)
}

// Recommendation names the smallest upgrade that fixes the issues that [Standing] counts. It is empty if there are none.
func Recommendation(a upgrade.Advice) string {
	n := len(a.Open()) + len(a.Regressions)
	switch {
	case n == 0:
		return ""
	case a.Recommended != nil:
		return fmt.Sprintf("Upgrade to %s to fix %s.", a.Recommended.Version, allOf(n))
	case a.Beyond != nil && a.Best != nil:
		return fmt.Sprintf("Upgrade to %s to fix %s. If you must stay on this series, %s has the fewest known issues.",
			a.Beyond.Version, allOf(n), a.Best.Version)
	case a.Beyond != nil:
		return fmt.Sprintf("Upgrade to %s to fix %s. No later release of this series is free of known issues.", a.Beyond.Version, allOf(n))
	case a.Best != nil:
		return fmt.Sprintf("Upgrade to %s, which has the fewest known issues in this series. No later release is free of them.", a.Best.Version)
	}
	return "There is no later release without known issues."
}

func allOf(n int) string {
	switch n {
	case 1:
		return "it"
	case 2:
		return "both"
	}
	return fmt.Sprint("all ", n)
}

// Doubts has the caveats that follow [Standing] and [Recommendation], or is empty.
func Doubts(a upgrade.Advice) string {
	var sentences []string
	for _, target := range []*advisory.Target{a.Recommended, a.Beyond, a.Best} {
		if target != nil && !target.Listed {
			sentences = append(sentences, unlisted(*target))
		}
	}
	more := "more "
	if len(a.Open()) == 0 {
		more = ""
	}
	switch n := len(a.NotStated); {
	case n == 1:
		sentences = append(sentences, "1 "+more+"advisory doesn't say whether it affects this version.")
	case n > 1:
		sentences = append(sentences, english.Count(n, more+"advisory")+" don't say whether they affect this version.")
	}
	return strings.Join(sentences, " ")
}

func unlisted(t advisory.Target) string {
	return t.Version.String() + " is named in an advisory, but has no release notes here."
}
