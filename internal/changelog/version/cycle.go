package version

import "strings"

// ParseCycle reads the numbers that the versions of one line start with: "20", "v1.27" or "1.27.x".
func ParseCycle(text string) (Version, bool) {
	v, ok := Parse(strings.TrimSuffix(text, ".x"))
	return v, ok && v.tail == "" && !v.IsUnreleased()
}

// IsIn reports whether v starts with all the numbers that cycle spells out. 20.1.0 is in 20, but not in 20.0.
func (v Version) IsIn(cycle Version) bool {
	for i, n := range cycle.numbers {
		if v.number(i) != n {
			return false
		}
	}
	return v.epoch == cycle.epoch && len(v.numbers) > 0
}
