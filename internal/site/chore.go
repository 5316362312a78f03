package site

import (
	"regexp"
	"slices"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/text/english"
)

// minFoldedChores is the fewest chores that are shorter as one line.
const minFoldedChores = 2

// isChore reports whether a change is a dependency bump or housekeeping that nobody must read.
func isChore(change *catalog.Change) bool {
	return change.Main.Chore && !isUrgent(change) && !change.Retires() &&
		!slices.Contains(change.Kinds, changelog.KindDeprecation) && !slices.Contains(change.Kinds, changelog.KindRemoval)
}

// splitChores returns the items to show, and those to fold.
func splitChores[T any](items []T, changeOf func(T) *catalog.Change) (shown, chores []T) {
	for _, item := range items {
		if isChore(changeOf(item)) {
			chores = append(chores, item)
		}
	}
	if len(chores) < minFoldedChores {
		return items, nil
	}
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return isChore(changeOf(item)) }), chores
}

// describeChores returns the line that stands for folded chores.
func describeChores[T any](chores []T, changeOf func(T) *catalog.Change) string {
	if slices.ContainsFunc(chores, func(item T) bool { return !isAboutDependencies(changeOf(item)) }) {
		return english.Count(len(chores), "routine change")
	}
	return english.Count(len(chores), "dependency update")
}

var dependencyWords = regexp.MustCompile(`(?i)\b(bump|deps\b|dependenc)`)

func isAboutDependencies(chore *catalog.Change) bool {
	return slices.Contains(chore.Kinds, changelog.KindDependency) || dependencyWords.MatchString(chore.Main.Body.Plain)
}

func itself(change *catalog.Change) *catalog.Change { return change }
