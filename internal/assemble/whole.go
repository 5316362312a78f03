package assemble

import (
	"slices"
	"strings"
)

// isWhole reports whether the other products are parts of b: they share its
// repository, and it has the repository's name or a changelog above all theirs.
func (b *bundle) isWhole(all []*bundle) bool {
	namesake := b.repository.URL != "" && b.repository.IsNamesake(b.name)
	return !slices.ContainsFunc(all, func(other *bundle) bool {
		if other == b || !other.hasReleases() {
			return false
		}
		elsewhere := other.repository.URL != "" && !b.repository.Owns(other.repository.URL)
		return elsewhere || !namesake && !b.inputs[0].isAbove(other.inputs[0])
	})
}

func (in *input) isAbove(other *input) bool {
	return in.isFile() && strings.HasPrefix(other.home(), in.home()+"/")
}
