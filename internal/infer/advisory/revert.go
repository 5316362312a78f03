package advisory

import (
	"slices"

	"changesite/internal/changelog"
	"changesite/internal/infer/history"
)

// Turns returns the notes that take a note's change back, as reverts of a fix,
// and those that bring it back again, as fixes.
type Turns func(*changelog.Note) []changelog.Statement

// withTurns adds the reverts of an advisory's fixes to its findings. A revert need not
// name the advisory: "Revert #4" is enough. It is left out if its own text already makes
// a claim, or if its release contains a later fix that replaces the reverted one.
func withTurns(h history.History, findings []finding, turnsOf Turns) []finding {
	claims := map[*changelog.Note]bool{}
	for _, f := range findings {
		claims[f.Note] = claims[f.Note] || f.Claim != changelog.Mentions
	}
	all := slices.Clone(findings)
	var standing *changelog.Release // the oldest so far with a fix that nothing reverts; the findings are newest first
	for i, f := range findings {
		if f.Claim != changelog.Fixes || f.Note == nil {
			continue
		}
		turns := turnsOf(f.Note)
		if len(turns) == 0 {
			standing = f.Release
		}
		if isUndoneIn(f.Release, turns) {
			all[i].Claim = changelog.Mentions
		}
		for _, turn := range turns {
			replaced := standing != nil && standing != f.Release && h.Contains(turn.Release, standing)
			if !claims[turn.Note] && !replaced {
				claims[turn.Note], all = true, append(all, finding{Statement: turn, id: f.id})
			}
		}
	}
	// Within a release, the first claim counts, and a fix outweighs the revert of another.
	slices.SortStableFunc(all[len(findings):], func(a, b finding) int { return b.weight() - a.weight() })
	sortByRelease(all)
	return all
}

// isUndoneIn reports whether a release ends up reverting the fix, after any relands in it.
func isUndoneIn(release *changelog.Release, turns []changelog.Statement) bool {
	for _, turn := range slices.Backward(turns) {
		if turn.Release == release {
			return turn.Claim == changelog.RevertsFix
		}
	}
	return false
}
