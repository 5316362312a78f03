package version

import "maps"

// Stages returns the words that mark a pre-release, each with its rank.
func Stages() map[string]int { return maps.Clone(stages) }
