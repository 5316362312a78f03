// Package distinct keeps short lists free of repeats, in the order of first appearance.
package distinct

import "slices"

// Append appends the values that list does not have yet.
func Append[T comparable](list []T, values ...T) []T {
	for _, value := range values {
		if !slices.Contains(list, value) {
			list = append(list, value)
		}
	}
	return list
}
