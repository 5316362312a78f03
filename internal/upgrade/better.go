package upgrade

import (
	"cmp"

	"changesite/internal/changelog"
	"changesite/internal/infer/advisory"
)

// BetterThan names the lowest later version with no known issues, for someone who plans to upgrade to a release
// that has security issues. It is empty if the release has none, or if there is no such version.
func (a *Adviser) BetterThan(release *changelog.Release) string {
	target := advisory.TargetOf(release)
	advice := a.Advise(target, target)
	if better := cmp.Or(advice.Recommended, advice.Beyond); better != nil && len(advice.Open()) > 0 {
		return better.Version.String()
	}
	return ""
}
