// Package byteset has sets of bytes that are quick to test.
package byteset

// The members of common sets.
const (
	Alphanumeric = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	Unreserved   = Alphanumeric + "-._~" // in a URL
)

// Set tells for each byte whether it is a member.
type Set [256]bool

// Of returns the set of the bytes in members.
func Of(members string) *Set {
	var set Set
	for i := range len(members) {
		set[members[i]] = true
	}
	return &set
}

// Span returns how many bytes at the start of s are in the set.
func (set *Set) Span(s string) int {
	for i := range len(s) {
		if !set[s[i]] {
			return i
		}
	}
	return len(s)
}

// Before returns how many bytes of s come before the first that is in the set.
func (set *Set) Before(s string) int {
	for i := range len(s) {
		if set[s[i]] {
			return i
		}
	}
	return len(s)
}

// HasAll reports whether every byte of s is in the set.
func (set *Set) HasAll(s string) bool { return set.Span(s) == len(s) }
