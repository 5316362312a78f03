package export

import (
	"fmt"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/collect"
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
	count := map[changelog.Level]int{}
	for _, a := range advisories {
		count[a.Level()]++
	}
	critical, high := count[changelog.Critical], count[changelog.High]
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

// Recommendation names the smallest upgrade that fixes the issues that [Standing] counts, after the
// best that their own series offers. It is empty if there are none.
func Recommendation(a upgrade.Advice) string {
	n := len(a.Open()) + len(a.Regressions)
	step := func(to *advisory.Target, fixed int) string {
		if fixed < n {
			return fmt.Sprintf("to %s to fix %d of them", to.Version, fixed)
		}
		return fmt.Sprintf("to %s to fix %s", to.Version, allOf(n))
	}
	const noneIsClear = " No later release is free of known issues."
	switch {
	case n == 0:
		return ""
	case a.Recommended != nil:
		return "Upgrade " + step(a.Recommended, n) + "."
	case a.Beyond != nil && a.Best != nil && a.BestFixes == n:
		return fmt.Sprintf("Upgrade %s. That has issues of its own, and %s has none known.", step(a.Best, n), a.Beyond.Version)
	case a.Beyond != nil && a.Best != nil:
		return "Upgrade " + step(a.Best, a.BestFixes) + ", or " + step(a.Beyond, n) + "."
	case a.Beyond != nil:
		return "Upgrade " + step(a.Beyond, n) + ". An upgrade within " + SeriesName(a.Target.Version) + " is not enough."
	case a.Best != nil && a.Fewest != nil:
		return "Upgrade " + step(a.Best, a.BestFixes) + ", or " + step(a.Fewest, a.FewestFixes) + "." + noneIsClear
	case a.First() != nil:
		return "Upgrade " + step(a.First(), a.BestFixes+a.FewestFixes) + "." + noneIsClear
	}
	return "There is no later release without known issues."
}

// SeriesName returns "v1.2" for v1.2.3.
func SeriesName(v version.Version) string { return version.SpelledLike(v.String(), v.Series()) }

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
	more := "more "
	if len(a.Open()) == 0 {
		more = ""
	}
	if n := len(a.NotStated); n > 0 {
		return strings.TrimSpace(WithoutNotes(a) + " " + english.Count(n, more+"advisory") + " may apply to this version.")
	}
	return WithoutNotes(a)
}

// WithoutNotes says which of the advised versions the changelogs lack, or is empty.
func WithoutNotes(a upgrade.Advice) string {
	var names []string
	for _, t := range a.Named() {
		if !t.Listed {
			names = collect.AppendNew(names, t.Version.String())
		}
	}
	switch len(names) {
	case 0:
		return ""
	case 1:
		return unlisted(names[0])
	}
	return english.List(names) + " are named in advisories, but have no release notes here."
}

func unlisted(name string) string {
	return name + " is named in an advisory, but has no release notes here."
}
