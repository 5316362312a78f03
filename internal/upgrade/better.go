package upgrade

import (
	"changesite/internal/changelog"
	"changesite/internal/infer/advisory"
)

// BetterThan names the version that an audit recommends first, for someone who plans to upgrade to a release
// that has security issues. It is empty if the release has none, or if no later version is better.
func (a *Adviser) BetterThan(release *changelog.Release) string {
	target := advisory.TargetOf(release)
	advice := a.Advise(target, target)
	if better := advice.First(); better != nil && len(advice.Open()) > 0 {
		return better.Version.String()
	}
	return ""
}
