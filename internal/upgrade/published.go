package upgrade

import (
	"maps"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
)

// Attach makes Names that were read from a built site's JSON ready for use. versions
// are the releases' own names, the newest first. It returns false if the two do not fit.
func (n *Names) Attach(versions []string) bool {
	var releases []*changelog.Release
	for i, name := range versions {
		v, ok := version.Parse(name)
		if !ok {
			return false
		}
		releases = append(releases, &changelog.Release{Version: v, Index: i})
	}
	n.setReleases(releases)
	used := []int{n.Latest}
	for _, stretch := range n.Nearest {
		used = append(used, stretch.Release)
	}
	used = slices.AppendSeq(slices.AppendSeq(used, maps.Values(n.Spellings)), maps.Values(n.Aliases))
	return len(n.Nearest) > 0 && slices.Min(used) >= 0 && slices.Max(used) < len(versions)
}

// Suggest returns the release that is nearest to a name that [Names.Find] does not know.
func (n *Names) Suggest(name string) *changelog.Release {
	return n.nearest(split(strings.TrimSpace(name)))
}
