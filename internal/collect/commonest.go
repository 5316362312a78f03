package collect

import (
	"cmp"
	"maps"
	"slices"
)

// Commonest returns the key with the highest count, or the lowest key of equals.
func Commonest[K cmp.Ordered](counts map[K]int) K {
	var best K
	most := 0
	for _, key := range slices.Sorted(maps.Keys(counts)) {
		if counts[key] > most {
			best, most = key, counts[key]
		}
	}
	return best
}
