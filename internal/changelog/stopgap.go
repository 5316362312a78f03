package changelog

import (
	"slices"
	"strings"
)

// CommitsPrefix starts the name of a source that is a repository's commits.
const CommitsPrefix = "commits:"

// IsStopgap reports whether a release's notes are made from commits, only because the product's changelog lacks it.
func (p *Product) IsStopgap(release *Release) bool {
	isWritten := func(r *Release) bool { return !strings.HasPrefix(r.File.Name, CommitsPrefix) }
	return release.IsPublished() && !isWritten(release) &&
		slices.ContainsFunc(p.Releases, func(r *Release) bool { return isWritten(r) && r.IsPublished() })
}
