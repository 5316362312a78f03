package upgrade

import (
	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/infer/advisory"
)

// Better is the advice for someone who plans to upgrade to a release that has security issues.
type Better struct {
	First     version.Version // what an audit recommends first
	HasIssues bool            // First has known issues too
	Clean     version.Version // if so, the lowest later version that has none, or the zero version
}

// BetterThan returns the zero Better if the release has no security issues, or if no later version is better.
func (a *Adviser) BetterThan(release *changelog.Release) (better Better) {
	target := advisory.TargetOf(release)
	advice := a.Advise(target, target)
	first := advice.First()
	if first == nil || len(advice.Open()) == 0 {
		return better
	}
	better.First, better.HasIssues = first.Version, first == advice.Best || first == advice.Fewest
	if better.HasIssues && advice.Beyond != nil {
		better.Clean = advice.Beyond.Version
	}
	return better
}
