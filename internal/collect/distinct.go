// Package collect has the generic operations on slices and maps that the
// standard library lacks.
package collect

import "slices"

// AppendNew appends the values that list does not have yet.
func AppendNew[T comparable](list []T, values ...T) []T {
	for _, value := range values {
		if !slices.Contains(list, value) {
			list = append(list, value)
		}
	}
	return list
}

// Distinct removes the repeats from a list in place, and keeps the first of each.
func Distinct[T comparable](list []T) []T {
	const short = 16 // up to here, searching is quicker than making a map
	if len(list) <= short {
		return AppendNew(list[:0], list...)
	}
	seen := map[T]bool{}
	return slices.DeleteFunc(list, func(value T) bool {
		repeat := seen[value]
		seen[value] = true
		return repeat
	})
}
